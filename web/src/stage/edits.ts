// What a pointer or a key can do to a square.

import { signal } from "@preact/signals-core";
import { layout } from "../answers.ts";
import { BLOCKED, type Layout } from "../engine/types.ts";
import { contains, same, type Square } from "../geometry.ts";
import { squareName } from "../words.ts";
import type { Values } from "../state/keys.ts";
import { change, state } from "../state/store.ts";
import { field, levelAt } from "./field.ts";
import { heldView } from "./view.ts";

export type End = "from" | "to";

/** What a click does: it places that end, or blocks and frees. */
export type Tool = End | "block";

export const tool = signal<Tool>("to");

/** The square under the mouse, or the one that the arrow keys have reached. */
export const cursor = signal<Square | undefined>(undefined);

export function useTool(chosen: Tool, square: Square): void {
  if (chosen === "block") setBlocked([square], !isBlocked(square));
  else placeEnd(chosen, square);
}

export function placeEnd(end: End, square: Square, gesture?: unknown): void {
  const laid = layout.result.value;
  if (!laid || !contains(laid.bounds, square) || isBlocked(square)) return;
  if (!same(square, laid[end])) edit(laid, { [end]: squareName(laid, square) }, gesture);
}

export function setBlocked(squares: Square[], blocked: boolean, gesture?: unknown): void {
  const laid = layout.result.value;
  if (!laid) return;
  const name = (square: Square): string => squareName(laid, square);
  // The layout may lag behind a quick stroke, whose squares are then only in the state.
  const isCurrent = laid.question.block === state.block.value;
  const names = new Set(isCurrent ? laid.blocks.map(name) : state.block.value.match(/\S+/g));
  for (const square of squares) {
    const isEnd = same(square, laid.from) || same(square, laid.to);
    if (!blocked) names.delete(name(square));
    else if (contains(laid.bounds, square) && !isEnd) names.add(name(square));
  }
  edit(laid, { block: [...names].join(" ") }, gesture);
}

export function isBlocked(square: Square): boolean {
  const shown = field.result.value;
  const isListed = layout.result.value?.blocks.some((block) => same(block, square)) ?? false;
  return isListed || (shown !== undefined && levelAt(shown, square) === BLOCKED);
}

/** Holds the view still, and the board too if only the form of the squares implied it. */
function edit(laid: Layout, values: Values, gesture: unknown): void {
  change({ board: state.board.value || laid.shape, view: heldView(), ...values }, gesture);
}
