// Pictures and commands that leave the page.

import { expect, test } from "vitest";
import { commandLine } from "../src/state/command.ts";
import { QUESTION_KEYS, type Question } from "../src/state/keys.ts";
import { button, colourAt, expectText, open, pointOf, saved, settled } from "./browser.ts";
import { leapers, wordsOf } from "./command.ts";

const WHITE = "255,255,255,255";

test("the view is saved as a PNG and as an SVG", async () => {
  const page = await open("piece=zebra&from=a1&to=h8");
  const png = await saved(page, "Save PNG");
  const { width } = (await page.locator("#canvas").boundingBox())!;
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 2 * width]);
  expect((await saved(page, "Save SVG")).toString()).toMatch(
    /<svg.*<title>[^<]*zebra from a1 to h8/s,
  );
});

test("the copied command gives the page's answer", async () => {
  const hash = "piece=fsW+(1,4)&board=12&wrap=y&from=a1&to=k7&block=a2 b1";
  const page = await open(hash, { permissions: ["clipboard-read", "clipboard-write"] });
  await settled(page);
  await page.getByRole("button", { name: "Copy command" }).click();
  await expectText(page, "#share-note").toBe("The command is copied.");
  const [, ...args] = wordsOf(await page.evaluate(() => navigator.clipboard.readText()));
  await expectText(page, "#headline").toBe(`${leapers(...args)} moves`);
});

test("a grid's name stays one word of the command", () => {
  const blank = Object.fromEntries(QUESTION_KEYS.map((key) => [key, ""])) as Question;
  const line = commandLine("map", ["S"], { ...blank, board: "Ann's $HOME; *\n.txt" });
  expect(wordsOf(line)).toEqual(["leapers", "map", "S", "--board", "Ann's $HOME; * .txt"]);
  expect(commandLine("map", ["S"], { ...blank, board: "8", grid: "H4" })).toContain("--board ./8");
});

test("with an error showing, there is nothing to take away but the link", async () => {
  const page = await open("board=8&from=a1&to=h9");
  await expectText(page, "#headline").toBe("No answer");
  for (const name of ["Save PNG", "Save SVG", "Copy command", "Go to the target"])
    expect(await button(page, name).isDisabled(), name).toBe(true);
  await button(page, "Copy command").click({ force: true });
  expect(await page.locator("#share-note").textContent()).toBe("");
  expect(await button(page, "Copy link").isDisabled()).toBe(false);
});

test("a ride round a torus is drawn whole", async () => {
  const page = await open("piece=bishop&board=8x5&wrap=xy&from=a1&to=c1&view=4.5,3,60");
  await expectText(page, "#headline").toBe("1 move");
  await settled(page);
  const { runs } = JSON.parse(
    leapers("route", "a1", "c1", "--piece=B", "--board=8x5", "--wrap=xy", "--json"),
  );
  const [x, y] = runs[0].moves[0];
  expect(Math.abs(x)).toBeGreaterThan(8);
  for (let n = 1; n < Math.abs(x); n++) {
    const [column, row] = [(n * Math.sign(x) + 40) % 8, (n * Math.sign(y) + 40) % 5];
    expect(await colourAt(page, await pointOf(page, column + 1, row + 1)), `${n}`).toBe(WHITE);
  }
});

test("an SVG shows a target that is cut off, and a route of any length", async () => {
  const page = await open("piece=rook&board=8&from=a1&to=h8&block=g8 h7");
  const cutOff = (await saved(page, "Save SVG")).toString();
  expect(cutOff).toContain("to h8 on the 8x8 board: no route");
  expect(cutOff).toContain(">target<");
  await page.getByRole("link", { name: "10¹⁸ away" }).click();
  expect((await saved(page, "Save SVG")).toString()).toContain("<line");
});
