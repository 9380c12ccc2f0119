// The page's answers beside the command's.

import { statSync } from "node:fs";
import { expect, test } from "vitest";
import { button, expectText, open, pointOf, settled } from "./browser.ts";
import { headlineOf, leapers, leapersReading, PAGE_FILE } from "./command.ts";

const QUESTIONS = [
  "piece=zebra&board=8&from=a1&to=h8",
  "piece=gnu&from=0,0&to=-40,17",
  "piece=0,5+3,4&board=30x20&from=1,1&to=30,19",
  "piece=horse&board=9x10&from=e1&to=e8&block=e2 d4",
  "piece=nightrider&board=12&wrap=x&from=1,1&to=7,12",
  "piece=only 1,2 2,1&board=quadrant&base=0&from=0,0&to=30,33",
  "piece=3,8&board=plane&method=formula&from=0,0&to=1000,7",
];

/** The command's arguments for the question in an address. */
function argumentsOf(hash: string): string[] {
  const {
    from = "",
    to = "",
    ...options
  } = Object.fromEntries(hash.split("&").map((part) => part.split("=")));
  return [from, to, ...Object.entries(options).map(([key, value]) => `--${key}=${value}`)];
}

test("the page is one file of less than 1.5 MB", () => {
  expect(statSync(PAGE_FILE).size).toBeLessThan(1_500_000);
});

test("the page holds the licences of its parts", async () => {
  await expectText(await open(""), "#licences").toMatch(
    /signals-core.*Permission is hereby granted/s,
  );
});

test.each(QUESTIONS)("the distance, the count and the route of %s", async (hash) => {
  const [page, args] = [await open(hash), argumentsOf(hash)];
  await settled(page);
  const status = await page.getByRole("status").innerText();
  expect(status.match(/\d+/g)).toEqual([leapers("distance", ...args), leapers("count", ...args)]);
  await expectText(page, "#route-text").toBe(leapers("route", ...args).replaceAll("\n", " → "));
});

test.each([
  "piece=zebra&from=0,0&to=1e18,7",
  "piece=gnu&from=-1e18,-1e18&to=1e18,999999999999999999",
  "piece=knight&board=3xinf&from=1,1&to=3,1e18",
  "piece=wazir&from=0,0&to=1e18,0&block=5e17,-1 5e17,0 5e17,1",
  "piece=3,8&method=gaussian&from=0,0&to=1e100,7",
])("every digit of %s", async (hash) => {
  await expectText(await open(hash), "#headline").toBe(
    `${leapers("distance", ...argumentsOf(hash))} moves`,
  );
});

test("the field near 10^18 has every digit", async () => {
  const page = await open("piece=zebra&from=0,0&to=1e18,7&view=999999999999999990,3,40");
  await settled(page);
  for (const [x, y] of [
    [999999999999999987n, 5n],
    [999999999999999999n, -2n],
  ] as const) {
    const point = await pointOf(page, x, y);
    await page.mouse.move(point.x, point.y);
    const distance = leapers("distance", "0,0", `${x},${y}`, "--piece=zebra");
    await expectText(page, "#readout").toBe(`${x},${y}: ${distance} moves`);
  }
});

test("a rider may have infinitely many shortest routes", async () => {
  const page = await open("piece=nightrider&board=quadrant&from=1,1&to=4,6");
  await expectText(page, "#detail").toBe("Infinitely many shortest routes");
  expect(await button(page, "Next route").isDisabled()).toBe(true);
});

test.each(["from=b1&to=h8", "piece=zebra&from=0,0&to=1e18,7"])(
  "the command checks the route as it is shown: %s",
  async (hash) => {
    const page = await open(hash);
    await settled(page);
    const route = await page.locator("#route-text").innerText();
    expect(leapersReading(route, "check", ...argumentsOf(hash))).toMatch(/^shortest/);
  },
);

test("an unreachable target says why", async () => {
  const page = await open("piece=camel&from=a1&to=a2");
  await expectText(page, "[role=status]").toMatch(/No route.*colour/s);
});

test("stepping shows each shortest route once", async () => {
  const page = await open("piece=zebra+knight&from=a1&to=e4");
  const all = leapers("route", "a1", "e4", "--piece=zebra+knight", "--all").split("\n");
  expect(all.length).toBeGreaterThan(3);
  const seen = [];
  for (let number = 1; number <= all.length; number++) {
    await expectText(page, "#route-number").toBe(`Route ${number} of ${all.length}`);
    await settled(page);
    seen.push((await page.locator("#route-text").innerText()).replaceAll(" → ", " "));
    await page.getByRole("button", { name: "Next route" }).click({ force: true });
  }
  expect(seen.toSorted()).toEqual(all.toSorted());
  await expectText(page, "#route-number").toBe(`Route ${all.length} of ${all.length}`);
});

test("the arrows offer only routes that exist and can be listed", async () => {
  const page = await open("from=a1&to=h8&route=999");
  await expectText(page, "#route-fault").toContain("no route number 999");
  await settled(page);
  expect(await page.locator("#route-number").textContent()).toBe("");
  await button(page, "Previous route").click();
  await expectText(page, "#route-number").toBe("Route 108 of 108");
  expect(await button(page, "Next route").isDisabled()).toBe(true);
  await page.getByRole("link", { name: "10¹⁸ away" }).click();
  await expectText(page, "#detail").toContain("not counted");
  expect(await button(page, "Next route").isDisabled()).toBe(true);
});

test("the page opens on an answer, and every example has that of its command", async () => {
  const page = await open("");
  await expectText(page, "#headline").toMatch(/^\d+ moves$/);
  const examples = await page.getByRole("link").all();
  expect(examples.length).toBeGreaterThan(5);
  for (const example of examples) {
    await example.click();
    await settled(page);
    await expectText(page, "#headline").toBe(
      headlineOf(await page.locator("#command").innerText()),
    );
    await expectText(page, "#field-fault").toBe("");
  }
});

test("a newer question cancels a slow one", async () => {
  const page = await open("piece=knight&board=quadrant&from=1,1&to=6000,6000");
  await expectText(page, "#headline").toBe("4000 moves");
  await expectText(page, "#detail").toBe("Counting the routes…");
  await page.getByLabel("To", { exact: true }).fill("4,4");
  await expectText(page, "[role=status]").toMatch(/^\s*2 moves\s*2 shortest routes\s*$/);
});
