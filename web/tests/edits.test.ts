// Random edits. After each, the page must answer as its own command does, and a reload and Back
// must bring the same question.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, chooseTool, drag, dropFile, enter, expectText, open, settled } from "./browser.ts";
import { headlineOf, ROOT } from "./command.ts";
import { readFileSync } from "node:fs";
import { join } from "node:path";

const SEED = Number(process.env.SEED ?? 1);
const EDITS = Number(process.env.EDITS ?? 36);

const PIECES = [
  "rook",
  "horse",
  "crab",
  "2,3",
  "nightrider",
  "moa",
  "8-way-no-corners",
  "R2+fN",
  "knihgt",
  "",
];
const BOARDS = ["8", "12x5", "20", "plane", "quadrant", "5xinf", "8y"];
const SQUARES = ["a1", "c2", "e4", "2,3", "4,1", "b3 d1", "1,4:5,4", "z0"];
const FIELDS = ["piece", "board", "wrap", "from", "to", "block"];

/** Park and Miller's generator: a number from 0 up to 1 at each call. */
function generator(seed: number): () => number {
  let state = seed * 7919;
  return () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
}

function editsOf(page: Page, random: () => number): Record<string, () => Promise<unknown>> {
  const pick = <T>(items: T[]): T => items[Math.floor(random() * items.length)]!;
  const point = async () => {
    const { x, y, width, height } = (await page.locator("#canvas").boundingBox())!;
    return { x: x + width * (0.25 + random() / 2), y: y + height * (0.3 + random() * 0.4) };
  };
  const useTool = async (stroke: boolean) => {
    await chooseTool(page, stroke ? "Block" : pick(["Target", "Start", "Block"]));
    const start = await point();
    await drag(page, start, stroke ? await point() : start);
  };
  const press = (...names: string[]) => button(page, pick(names)).click({ force: true });
  return {
    piece: () => enter(page, "piece", pick(PIECES)),
    leap: () => press("Leap 1,1", "Leap 1,2", "Leap 0,-2", "Leap -3,1"),
    mirror: () => page.getByLabel("Mirror each leap").click(),
    board: () => enter(page, "board", pick(BOARDS)),
    button: () => press("Plane", "8 × 8", "Swap the ends", "Free all", "Next route", "Zoom in"),
    wrap: () => page.locator("#wrap").selectOption(pick(["", "", "x", "xy"])),
    end: () => enter(page, pick(["from", "to"]), pick(SQUARES)),
    click: () => useTool(false),
    stroke: () => useTool(true),
    grid: async () => {
      await dropFile(page, "maze.txt", readFileSync(join(ROOT, "examples/maze.txt"), "utf8"));
      await expectText(page, "#notice-text").not.toContain("Reading");
    },
  };
}

/** The question as the form shows it, with its answer. */
async function onScreen(page: Page): Promise<string[]> {
  await page.locator("#form").waitFor();
  await settled(page);
  const fields = FIELDS.map((id) => page.locator(`#${id}`).inputValue());
  const texts = ["#command", "#headline", "#route-text"].map((id) =>
    page.locator(id).textContent(),
  );
  return (await Promise.all([...texts, ...fields])).map(String);
}

test(`${EDITS} random edits from the seed ${SEED}`, { timeout: EDITS * 15_000 }, async () => {
  const page = await open("board=8&from=a1&to=h8");
  const random = generator(SEED);
  const edits = Object.entries(editsOf(page, random));
  let [before, answered] = [await onScreen(page), 0];
  expect(before).toContain("6 moves");
  for (let number = 1; number <= EDITS; number++) {
    const [name, edit] = edits[Math.floor(random() * edits.length)]!;
    await edit();
    const after = await onScreen(page);
    const [command = "", headline] = after;
    const step = `edit ${number} (${name}) at ${page.url()}`;
    if (headline !== "No answer") {
      expect(headline, step).toBe(headlineOf(command));
      answered++;
    }
    await page.reload();
    expect(await onScreen(page), `a reload after ${step}`).toEqual(after);
    if (after.slice(3).join() === before.slice(3).join()) {
      before = after;
      continue;
    }
    await page.goBack();
    expect(await onScreen(page), `Back after ${step}`).toEqual(before);
    // A refused question stays undone, or most of the later ones would be refused too.
    if (headline === "No answer") continue;
    await page.goForward();
    before = await onScreen(page);
    expect(before, `Forward after ${step}`).toEqual(after);
  }
  expect(answered).toBeGreaterThan(EDITS / 2);
});
