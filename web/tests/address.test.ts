// The address as the page's state, and what a bad one does.

import { expect, test } from "vitest";
import { expectAddress, expectText, open, settled } from "./browser.ts";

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
  ["board", "board=0x8", /at least 1/],
  ["board", "board=maze.txt&grid=H4sIAAAA", /damaged/],
  ["wrap", "board=plane&wrap=x", /wrap/],
  ["base", "board=8&base=2", /0 or 1/],
  ["method", "method=guess", /unknown method/],
  ["from", "board=8&from=9,9&to=1,1", /off the board/],
  ["to", "from=a1&to=b3&block=b3", /b3 is blocked/],
  ["block", "from=a1&to=b3&block=a2 zz", /zz/],
])("a fault in %s is a message beside it: %s", async (key, hash, message) => {
  const page = await open(hash);
  await expectText(page, `#${key}-fault`).toMatch(message);
  expect(await page.locator(`#${key}-fault`).isVisible()).toBe(true);
  expect(await page.locator("[aria-invalid=true]").getAttribute("id")).toBe(key);
  await expectText(page, "#headline").toBe("No answer");
});

test("a job past a limit is a message", async () => {
  const page = await open("board=30000&method=search&from=1,1&to=30000,30000");
  await expectText(page, "[role=status]").toMatch(/No answer.*squares/s);
});

test("the damaged parts of an address are named, and the rest is used", async () => {
  const page = await open("piece=%E0%A4&from=a1&to=h8&colour=red&view=1,2,NaN&to=a2");
  await expectText(page, "#damage").toMatch(/piece=%E0%A4.*colour=red.*view=1,2,NaN.*to=a2/);
  await expectText(page, "#headline").toBe("6 moves");
});

test("text from the address stays text", async () => {
  const markup = "<b id=planted>bold</b>";
  const page = await open(`piece=${encodeURIComponent(markup)}&${markup}`);
  await expectText(page, "#piece-fault").toContain("<b");
  await expectText(page, "#damage").toContain("planted");
  expect(await page.locator("#planted").count()).toBe(0);
});
