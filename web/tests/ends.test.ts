// Several starts and targets, distances to the targets, and leaps with `via`.

import { expect, test } from "vitest";
import {
  button,
  clickSquare,
  drag,
  dropFile,
  expectAddress,
  expectText,
  open,
  pointOf,
  settled,
} from "./browser.ts";
import { headlineOf, leapers, PAGE } from "./command.ts";

test("lists, rectangles and the new pieces are answered as the command answers them", async () => {
  const page = await open("board=1");
  for (const [from, to, ...options] of [
    ["b2", "h8 g1 a7"],
    ["e2", "a8:h8", "piece=gold", "block=c4:f4"],
    ["0,0 1e15,0", "1e15,7 -9,1e12", "piece=zebra"],
    ["a1", "h8", "piece=1,2 via 1,1", "block=b3"],
    ["a1:a3", "h8", "piece=8-way-no-corners", "block=c1:c6 e3:e8"],
  ] as const) {
    await page.goto(`${PAGE}#from=${from}&to=${to}&${options.join("&")}`);
    const route = leapers("route", from, to, ...options.map((option) => `--${option}`));
    await expectText(page, "#route-text").toBe(route.replaceAll("\n", " → "));
    const command = await page.locator("#command").innerText();
    await expectText(page, "#headline").toBe(headlineOf(command));
    await settled(page);
    await expectText(page, "#field-fault").toBe("");
  }
});

test("a dropped maze with several G leads to the nearest", async () => {
  const page = await open("piece=4-way");
  await dropFile(page, "exits.txt", "G.#....\n..#.S#G\n.......\n");
  await expectText(page, "#command").toContain("distance S G");
  await expectText(page, "#headline").toBe("4 moves");
  await expectText(page, "#detail").toBe("To the nearest of 2 targets.");
  expect(await button(page, "Next route").isDisabled()).toBe(true);
});

test("Shift adds an end or takes it away, and a drag moves one of several", async () => {
  const page = await open("board=8&from=a1&to=h8&view=4.5,4.5,40");
  await page.keyboard.down("Shift");
  await clickSquare(page, 4, 4);
  await clickSquare(page, 8, 1);
  await expectAddress(page).toContain("to=h8 d4 h1&");
  await expectText(page, "#headline").toBe("2 moves");
  await clickSquare(page, 8, 8);
  await page.keyboard.up("Shift");
  await settled(page);
  await drag(page, await pointOf(page, 4, 4), await pointOf(page, 2, 3));
  await expectAddress(page).toContain("to=h1 b3&");
  await expectText(page, "#headline").toBe("1 move");
});

test("the colours measure from the start, or to the target", async () => {
  const page = await open("piece=gold&board=9&from=e1&to=e9&view=5,5,40");
  await settled(page);
  const b4 = await pointOf(page, 2, 4);
  const moves = (from: string, to: string) =>
    leapers("distance", from, to, "--piece=gold", "--board=9");
  await page.mouse.move(b4.x, b4.y);
  await expectText(page, "#readout").toBe(`b4: ${moves("e1", "b4")} moves`);
  await page.getByLabel("What the colours measure").selectOption("To target");
  expect(moves("b4", "e9")).not.toBe(moves("e9", "b4"));
  await expectText(page, "#readout").toBe(`b4: ${moves("b4", "e9")} moves`);
  await page.reload();
  await expect.poll(() => page.locator("#map").inputValue()).toBe("to");
});
