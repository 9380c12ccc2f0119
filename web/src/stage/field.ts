// The distances round the view, and how far the wave has come through them.

import { computed } from "@preact/signals-core";
import { layout } from "../answers.ts";
import { follow } from "../engine/ask.ts";
import { FIRST_DISTANCE, type Field } from "../engine/types.ts";
import { area, contains, width, within, type Rect, type Square } from "../geometry.ts";
import { state } from "../state/store.ts";
import { viewport } from "./view.ts";

/** The share of the view that is fetched beyond each side, so that a pan finds it ready. */
const MARGIN = 0.12;

/** A board of so few squares is fetched whole, and keeps its colours at every zoom. */
const SMALL_BOARD = 128n * 128n;

let fetched: Rect | undefined;

/** The squares to fetch. They stay the same until the view leaves them, or shrinks to half. */
export const fieldRect = computed(() => {
  const [view, bounds] = [viewport.value, layout.result.value?.bounds];
  if (!view || !bounds) return undefined;
  const visible = within(view.squares(), bounds);
  const wanted = area(bounds) <= SMALL_BOARD ? bounds : within(view.squares(MARGIN), bounds);
  const serves = (rect: Rect): boolean =>
    covers(rect, visible) && covers(bounds, rect) && area(rect) < 2n * area(wanted);
  if (!fetched || !serves(fetched)) fetched = wanted;
  return fetched;
});

export const field = follow("field", () => {
  const [laid, rect] = [layout.result.value, fieldRect.value];
  if (!laid?.from || !rect) return undefined;
  // The target changes no distance, but its form may have implied the board.
  return [{ ...laid.question, board: laid.question.board || laid.shape, to: "" }, rect];
});

/** The moves that the wave has made, or undefined when every distance is shown. */
export const waveMoves = computed(() =>
  state.moves.value ? BigInt(state.moves.value) : undefined,
);

/** How many of the field's distances are shown. */
export const shownDistances = computed(() => {
  const [distances, moves] = [field.result.value?.distances, waveMoves.value];
  if (!distances) return 0;
  return moves === undefined ? distances.length : distances.findLastIndex((d) => d <= moves) + 1;
});

export function levelAt({ rect, levels }: Field, square: Square): number | undefined {
  if (!contains(rect, square)) return undefined;
  return levels[Number((square.y - rect.min.y) * width(rect) + square.x - rect.min.x)];
}

export function distanceOf({ distances }: Field, level: number): bigint | undefined {
  return distances[level - FIRST_DISTANCE];
}

function covers(outer: Rect, inner: Rect): boolean {
  return contains(outer, inner.min) && contains(outer, inner.max);
}
