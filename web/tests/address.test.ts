// The address as the page's state, and what a bad one does.

import { expect, test } from "vitest";
import {
  button,
  CHESS,
  chooseTool,
  clickSquare,
  drag,
  enter,
  expectAddress,
  expectText,
  open,
  pointOf,
  settled,
} from "./browser.ts";

test("a reload and Back bring the question back", async () => {
  const page = await open("piece=zebra&board=8&from=a1&to=h8");
  await settled(page);
  const before = await page.getByRole("status").textContent();
  await page.getByLabel("Piece", { exact: true }).fill("1,2+1,3");
  await expectAddress(page).toBe("#piece=1,2+1,3&board=8&from=a1&to=h8");
  await page.reload();
  await expectText(page, "#headline").toBe("4 moves");
  await page.goBack();
  await expectText(page, "[role=status]").toBe(before);
  expect(await page.locator("#piece").inputValue()).toBe("zebra");
});

test.each([
  ["piece", "piece=elephant&from=a1&to=h8", /xiangqi/],
  ["piece", "piece=rook+", /missing/],
  ["board", "board=0x8", /at least 1/],
  ["board", "board=maze.txt&grid=H4sIAAAA", /damaged/],
  ["wrap", "board=plane&wrap=x", /wrap/],
  ["base", "board=8&base=2", /0 or 1/],
  ["method", "method=guess", /unknown method/],
  ["from", "board=8&from=9,9&to=1,1", /off the board/],
  ["to", "from=a1&to=b3&block=b3", /b3 is blocked/],
  ["block", "from=a1&to=b3&block=a2 zz", /zz/],
])("a fault in %s is a message beside it, and in the answer: %s", async (key, hash, message) => {
  const page = await open(hash);
  await expectText(page, `#${key}-fault`).toMatch(message);
  expect(await page.locator(`#${key}-fault`).isVisible()).toBe(true);
  expect(await page.locator("[aria-invalid=true]").getAttribute("id")).toBe(key);
  await expectText(page, "#headline").toBe("No answer");
  await expectText(page, "#detail").toMatch(new RegExp(message, "i"));
});

test("a job past a limit is a message", async () => {
  const page = await open("board=30000&method=search&from=1,1&to=30000,30000");
  await expectText(page, "[role=status]").toMatch(/No answer.*squares/s);
});

test("the damaged parts of an address are named, and the rest is used", async () => {
  const page = await open("piece=%E0%A4&from=a1&to=h8&colour=red&view=1,2,NaN&to=a2");
  await expectText(page, "#notice-text").toMatch(/piece=%E0%A4.*colour=red.*view=1,2,NaN.*to=a2/);
  await expectText(page, "#headline").toBe("6 moves");
});

test("text from the address stays text", async () => {
  const markup = "<b id=planted>bold</b>";
  const page = await open(`piece=${encodeURIComponent(markup)}&${markup}`);
  await expectText(page, "#piece-fault").toContain("<b");
  await expectText(page, "#notice-text").toContain("planted");
  expect(await page.locator("#planted").count()).toBe(0);
});

test("a reload straight after a stroke keeps all of it", async () => {
  const page = await open(CHESS);
  await settled(page);
  await chooseTool(page, "Block");
  await drag(page, await pointOf(page, 2, 5), await pointOf(page, 7, 5));
  await page.reload();
  await expectText(page, "#command").toContain("'b5 c5 d5 e5 f5 g5'");
});

test("a question too long for the address says so, and is still answered", async () => {
  const page = await open(CHESS);
  await enter(page, "block", `b3${" ".repeat(400_000)}c2`);
  await expectText(page, "#address-fault").toContain("too long");
  await expectText(page, "#headline").toBe("No route");
  expect(await button(page, "Copy link").isDisabled()).toBe(true);
  await button(page, "Free all").click();
  await expectText(page, "#address-fault").toBe("");
});

test("the address changes fewer than 100 times in 30 seconds, and ends up right", async () => {
  const page = await open(CHESS);
  await page.clock.install();
  const writes = await page.evaluate(() => {
    let count = 0;
    for (const name of ["pushState", "replaceState"] as const) {
      const write = history[name].bind(history);
      history[name] = (...args) => {
        count++;
        write(...args);
      };
    }
    for (let i = 0; i < 151; i++) document.getElementById("swap")!.click();
    return count;
  });
  expect(writes).toBeLessThan(100);
  await page.clock.fastForward(31_000);
  await expectAddress(page).toContain("from=h8&to=a1");
});

test("an address that the browser refuses is written later, and nothing is lost", async () => {
  const page = await open(CHESS);
  await page.evaluate(() => {
    history.pushState = () => {
      throw new DOMException("too many changes", "SecurityError");
    };
  });
  await clickSquare(page, 2, 3);
  await expectText(page, "#headline").toBe("1 move");
  await expectText(page, "#address-fault").toContain("will not change the address");
  await page.evaluate(() => Reflect.deleteProperty(history, "pushState"));
  await expectAddress(page).toContain("to=b3");
  await expectText(page, "#address-fault").toBe("");
});
