// The distances round the view, their colours, and how far the wave has come through them.

import { computed } from "@preact/signals-core";
import { layout, without } from "../answers.ts";
import { follow } from "../engine/ask.ts";
import { FIRST_DISTANCE, type Field } from "../engine/types.ts";
import { area, contains, indexIn, within, type Rect, type Square } from "../geometry.ts";
import { isSameQuestion } from "../state/keys.ts";
import { state } from "../state/store.ts";
import { shade, type Rgb } from "./theme.ts";
import { viewport } from "./view.ts";

/** The share of the view that is fetched beyond each side, so that a pan finds it ready. */
const MARGIN = 0.12;

/** A board of so few squares is fetched whole, and keeps its colours at every zoom. */
const SMALL_BOARD = 128n * 128n;

/** Whether the squares show their distances to the targets, and not from the starts. */
export const toTargets = computed(() => state.map.value === "to");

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
  const [needed, other] = toTargets.value ? (["to", "from"] as const) : (["from", "to"] as const);
  return laid?.[needed].length && rect ? [without(other, laid), toTargets.value, rect] : undefined;
});

/** The moves that the wave has made, or undefined when every distance is shown. */
export const waveMoves = computed(() =>
  state.moves.value ? BigInt(state.moves.value) : undefined,
);

let scaled: Field | undefined;

/**
 * The distances over which the colours are spread: the field's, but while the wave is under way
 * those that it began with, so that a pan or a zoom recolours no square.
 */
export const scale = computed(() => {
  const shown = field.result.value;
  const isSameMap =
    shown &&
    scaled?.toTargets === shown.toTargets &&
    isSameQuestion(scaled.question, shown.question);
  if (waveMoves.value === undefined || !isSameMap) scaled = shown;
  return scaled?.distances ?? new BigUint64Array();
});

/** How many of these rising distances the wave has reached. */
export function reached(distances: BigUint64Array): number {
  const moves = waveMoves.value;
  return moves === undefined ? distances.length : distances.findLastIndex((d) => d <= moves) + 1;
}

/** The colour of each of the field's distances that the wave has reached. */
export const colours = computed((): Rgb[] => {
  const [distances, spread] = [field.result.value?.distances, scale.value];
  if (!distances) return [];
  let rank = 0;
  return Array.from(distances.subarray(0, reached(distances)), (distance) => {
    while (rank + 1 < spread.length && spread[rank]! < distance) rank++;
    return shade(rank, spread.length);
  });
});

export function levelAt({ rect, levels }: Field, square: Square): number | undefined {
  return contains(rect, square) ? levels[indexIn(rect, square)] : undefined;
}

export function distanceOf({ distances }: Field, level: number): bigint | undefined {
  return distances[level - FIRST_DISTANCE];
}

function covers(outer: Rect, inner: Rect): boolean {
  return contains(outer, inner.min) && contains(outer, inner.max);
}
