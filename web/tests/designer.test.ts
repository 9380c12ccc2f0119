// The small board on which a piece is drawn.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { initSync, pieceNames, steps, toggleLeap } from "../generated/leapers_web.js";
import {
  button,
  CHESS,
  dropFile,
  enter,
  expectAddress,
  expectText,
  open,
  settled,
} from "./browser.ts";
import { ROOT } from "./command.ts";

initSync({ module: readFileSync(join(ROOT, "web/generated/leapers_web_bg.wasm")) });

function movesOf(piece: string, onGrid: boolean): string[] {
  return steps(piece, onGrid)
    .map(({ kind, x, y, most }) => `${kind} ${x},${y} ${most}`)
    .toSorted();
}

async function draw(page: Page, leap: string, piece: string): Promise<void> {
  await button(page, `Leap ${leap}`).click();
  await expectAddress(page).toContain(`#piece=${piece}&`);
}

test("a click changes the one leap that it names, and a second click undoes it", () => {
  const unnamed = ["", "0,0", "fR3bnNsW", "lfNNW+only 1,2 -7,9", "(1,6)D", "1e+1,+2+F"];
  for (const piece of [...pieceNames(), ...unnamed]) {
    for (const [x, y, onGrid] of [
      [0, 1, false],
      [-1, 0, true],
      [1, 1, true],
      [1, 2, false],
      [1, -2, true],
      [-2, 1, true],
      [0, -2, false],
      [3, 4, true],
    ] as const) {
      const [before, name] = [movesOf(piece, onGrid), `${piece} at ${x},${y}`];
      const clicked = toggleLeap(piece, onGrid, x, y, false);
      const others = (moves: string[]) => moves.filter((move) => !move.includes(` ${x},${y} `));
      expect(others(movesOf(clicked, onGrid)), name).toEqual(others(before));
      if (before.some((move) => move.startsWith(`ride ${x},${y} `))) continue;
      const leap = `leap ${x},${y} 1`;
      expect(movesOf(clicked, onGrid).includes(leap), name).toBe(!before.includes(leap));
      expect(movesOf(toggleLeap(clicked, onGrid, x, y, false), onGrid), name).toEqual(before);
    }
  }
});

test("a piece is picked by name, or drawn", async () => {
  const page = await open(CHESS);
  await draw(page, "3,-1", "knight+1,3");
  await draw(page, "-2,1", "1,3");
  await page.getByLabel("Mirror each leap").uncheck();
  await draw(page, "0,1", "1,3+forward 0,1");
  await page.getByLabel("Pick by name").selectOption("rook");
  await expectText(page, "#headline").toBe("2 moves");
});

test("rides, lame leaps and long leaps stay, and so does the form", async () => {
  const page = await open("piece=rook&board=8&from=a1&to=a8&block=a2%20b1");
  await expectText(page, "#headline").toBe("No route");
  const place = await page.locator("#designer").boundingBox();
  await draw(page, "1,1", "rook+1,1");
  await expectText(page, "#headline").toBe("3 moves");
  await settled(page);
  expect(await page.locator("#designer").boundingBox()).toEqual(place);
  await draw(page, "1,1", "rook");
  await expectText(page, "#headline").toBe("No route");
  for (const piece of ["horse", "flamingo"]) {
    await page.getByLabel("Pick by name").selectOption(piece);
    await draw(page, "1,1", `${piece}+1,1`);
    await draw(page, "1,1", piece);
  }
  await enter(page, "piece", "rok");
  await expectText(page, "#headline").toBe("No answer");
  expect(await page.locator("#designer").boundingBox()).toEqual(place);
  expect(await button(page, "Leap 1,1").isDisabled()).toBe(true);
});

test("the piece can be drawn while another setting is refused", async () => {
  const page = await open("piece=gnu&board=plane&wrap=xy&from=0,0&to=5,5");
  await expectText(page, "#headline").toBe("No answer");
  expect(await page.locator("#designer .leap").count()).toBe(16);
  await draw(page, "0,1", "gnu+0,1");
});

test("a one-way piece points the same way on a grid", async () => {
  const page = await open("piece=0,0&board=8&from=a1&to=a3");
  await page.getByLabel("Mirror each leap").uncheck();
  await button(page, "Leap 0,1").click();
  await expectText(page, "#headline").toBe("2 moves");
  await dropFile(page, "shaft.txt", "E#\n.#\n.#\nS#\n");
  await expectText(page, "#headline").toBe("3 moves");
  expect(await page.locator("#designer .leap").getAttribute("aria-label")).toBe("Leap 0,1");
});
