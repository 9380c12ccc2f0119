// Changing the board, and grid files.

import { join } from "node:path";
import { expect, test } from "vitest";
import {
  button,
  chooseTool,
  clickSquare,
  dropFile,
  enter,
  expectAddress,
  expectText,
  open,
  settled,
} from "./browser.ts";
import { leapers, ROOT } from "./command.ts";

const MAZE = "S.#.\n.##E\n....\n";

test("a new board keeps what fits it, and says what does not", async () => {
  const page = await open("");
  await page.getByRole("link", { name: "Round a wall" }).click();
  const example = page.url();
  await page.locator("#board").fill("8");
  await expectAddress(page).toBe("#piece=knight&board=8&from=a1&to=h8");
  await expectText(page, "#headline").toBe("6 moves");
  await expectText(page, "#notice-text").toContain("blocked squares");
  await enter(page, "block", "c2");
  await button(page, "Quadrant").click();
  await expectAddress(page).toBe("#piece=knight&board=quadrant&from=a1&to=h8&block=c2");
  for (let step = 0; step < 3; step++) await page.goBack();
  expect(page.url()).toBe(example);
});

test("what is typed on the way to a board loses nothing", async () => {
  const painted = "#board=12&wrap=x&from=b2&to=k9&block=c4 d3";
  const page = await open(painted.slice(1));
  for (const text of ["1", "12z", "", "plane"]) {
    await page.locator("#board").fill(text);
    await expect.poll(() => /board=([^&]*)/.exec(page.url())?.[1] ?? "").toBe(text);
  }
  await page.locator("#board").fill("12");
  await expectAddress(page).toBe(painted);

  await enter(page, "block", "c4 d3 zz");
  await enter(page, "board", "13");
  await expectAddress(page).toContain("board=13&wrap=x&from=b2&to=k9&block=c4 d3 zz");
});

test("a dropped grid becomes the board, and outlasts a reload and a typo", async () => {
  const page = await open("piece=wazir");
  await dropFile(page, "maze.txt", MAZE);
  await expectText(page, "#headline").toBe("6 moves");
  await page.reload();
  await expectText(page, "#command").toBe("leapers distance S E --piece wazir --board maze.txt");
  const address = page.url();
  await page.locator("#board").fill("8");
  await expectAddress(page).not.toContain("grid");
  await page.locator("#board").fill("maze.txtx");
  await expectText(page, "#board-fault").toContain("maze.txtx");
  expect(await page.locator("#board").inputValue()).toBe("maze.txtx");
  await page.locator("#board").blur();
  expect([page.url(), await page.locator("#board").inputValue()]).toEqual([address, "maze.txt"]);
  await expectText(page, "#headline").toBe("6 moves");
});

test("a chosen grid with no letters is answered from corner to corner", async () => {
  const page = await open("piece=knight");
  await page.locator("#grid-file").setInputFiles(join(ROOT, "examples/garden.txt"));
  await expectText(page, "#headline").toBe(
    `${leapers("distance", "1,1", "10,7", "--board=garden.txt")} moves`,
  );
});

test("a refused file changes nothing", async () => {
  const page = await open("board=8&from=a1&to=h8&block=c2");
  const address = page.url();
  await dropFile(page, "photo.png", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR");
  await expectText(page, "#notice-text").toContain("unchanged. photo.png");
  await dropFile(page, "ragged.txt", `${MAZE}..#\n`);
  await expectText(page, "#notice-text").toContain("line 4");
  await settled(page);
  expect([page.url(), await page.locator("#headline").textContent()]).toEqual([address, "6 moves"]);
});

test("a maze's G is its target, and a click on its wall says why nothing happens", async () => {
  const page = await open("piece=wazir");
  await dropFile(page, "goal.txt", "S#G.\n....\n");
  await expectAddress(page).toContain("from=S&to=G");
  await expectText(page, "#headline").toBe("4 moves");
  await button(page, "Zoom out").click();
  await chooseTool(page, "Block");
  await clickSquare(page, 2, 1);
  await expectText(page, "#notice-text").toContain("2,1 is a wall of the grid");
});

test("a grid that the command would refuse waits for the setting that it needs", async () => {
  const page = await open("");
  for (const [file, key, value, headline] of [
    ["Rook maze\nS..\n...\n.E.\n", "piece", "rook", "2 moves"],
    ["STE\n###\n", "wall", "#T", "No route"],
  ] as const) {
    await dropFile(page, "doubtful.txt", file);
    await button(page, "Open it and change the settings").click();
    await expectText(page, "#headline").toBe("No answer");
    await expectText(page, `#${key}-fault`).toContain("the setting");
    await enter(page, key, value);
    await expectText(page, "#headline").toBe(headline);
  }
});
