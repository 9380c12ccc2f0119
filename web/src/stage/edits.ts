// What a pointer or a key can do to a square.

import { signal } from "@preact/signals-core";
import { layout } from "../answers.ts";
import { BLOCKED, type End, type Layout } from "../engine/types.ts";
import { contains, includes, type Square } from "../geometry.ts";
import type { Values } from "../state/keys.ts";
import { change, notice, state, type Gesture } from "../state/store.ts";
import { squareName } from "../words.ts";
import { field, levelAt } from "./field.ts";
import { heldView } from "./view.ts";

/** What a click does: it places that end, or blocks and frees. */
export type Tool = End | "block";

export const tool = signal<Tool>("to");

/** The square under the mouse, or the one that the arrow keys have reached. */
export const cursor = signal<Square | undefined>(undefined);

/** With `addsEnd`, an end joins those that there are, or leaves them if it is one of them. */
export function useTool(chosen: Tool, square: Square, addsEnd = false): void {
  const laid = layout.result.value;
  if (!laid || !contains(laid.bounds, square)) return;
  const refuse = (reason: string): void => {
    notice.value = { text: `${squareName(laid, square)} ${reason}.` };
  };
  if (chosen === "block") {
    if (isEnd(laid, square)) refuse("is an end, and cannot be blocked");
    else if (isGridWall(laid, square)) refuse("is a wall of the grid; change it in the file");
    else setBlocked([square], !isListed(square));
  } else if (isBlocked(square)) refuse("is blocked, and cannot be an end");
  else if (!addsEnd) setEnds(chosen, [square]);
  else if (!includes(laid[chosen], square)) setEnds(chosen, [...laid[chosen], square]);
  else if (laid[chosen].length > 1) setEnds(chosen, allBut(laid[chosen], square));
}

export function setEnds(end: End, squares: Square[], gesture?: Gesture): void {
  const laid = layout.result.value;
  if (!laid) return;
  edit(laid, { [end]: squares.map((square) => squareName(laid, square)).join(" ") }, gesture);
}

/** Blocking adds to the list as it was written. Freeing spells it out, square by square. */
export function setBlocked(squares: Square[], blocked: boolean, gesture?: Gesture): void {
  const laid = layout.result.value;
  if (!laid) return;
  const name = (square: Square): string => squareName(laid, square);
  const names = new Set(
    squares.filter((square) => contains(laid.bounds, square) && !isEnd(laid, square)).map(name),
  );
  if (blocked) {
    for (const listed of writtenBlocks()) names.delete(listed);
    edit(laid, { block: [state.block.value, ...names].join(" ").trim() }, gesture);
  } else {
    const listed = hasCurrentBlocks(laid) ? laid.blocks.map(name) : writtenBlocks();
    edit(laid, { block: listed.filter((other) => !names.has(other)).join(" ") }, gesture);
  }
}

/** Whether the question blocks the square, as opposed to a grid. */
export function isListed(square: Square): boolean {
  const laid = layout.result.value;
  if (!laid) return false;
  return hasCurrentBlocks(laid)
    ? includes(laid.blocks, square)
    : writtenBlocks().includes(squareName(laid, square));
}

export function isBlocked(square: Square): boolean {
  const laid = layout.result.value;
  return isListed(square) || (laid !== undefined && isGridWall(laid, square));
}

export function allBut(squares: Square[], square: Square): Square[] {
  return squares.filter((other) => !includes([square], other));
}

function isGridWall(laid: Layout, square: Square): boolean {
  const shown = field.result.value;
  if (!laid.question.grid || !shown || levelAt(shown, square) !== BLOCKED) return false;
  return shown.question.block === laid.question.block && !includes(laid.blocks, square);
}

function isEnd({ from, to }: Layout, square: Square): boolean {
  return includes(from, square) || includes(to, square);
}

/** The layout lags behind a quick stroke, whose squares are then only in the state. */
function hasCurrentBlocks(laid: Layout): boolean {
  return laid.question.block === state.block.value;
}

function writtenBlocks(): string[] {
  return state.block.value.match(/\S+/g) ?? [];
}

/** Holds the view still, and the board too if only the form of the squares implied it. */
function edit(laid: Layout, values: Values, gesture: Gesture | undefined): void {
  if (Object.entries(values).every(([key, value]) => state[key as Tool].value === value)) return;
  change({ board: state.board.value || laid.shape, held: heldView(), ...values }, gesture);
}
