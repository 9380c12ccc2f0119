// Pictures and commands that leave the page.

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { commandLine } from "../src/state/command.ts";
import { QUESTION_KEYS, type Question } from "../src/state/keys.ts";
import { expectText, leapers, open, settled } from "./browser.ts";

async function saved(page: Page, button: string): Promise<Buffer> {
  await settled(page);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  return readFileSync(await (await download).path());
}

/** The words that a shell finds in a command line. */
function wordsOf(line: string): string[] {
  return execFileSync("sh", ["-c", `printf '%s\\n' ${line}`], { encoding: "utf8" })
    .trimEnd()
    .split("\n");
}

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
});
