// The moves of a route that pass through a rectangle, found without walking a run of 10^18 turns.

import type { Layout, Route, Run } from "../engine/types.ts";
import { add, floorDivide, least, magnitude, modulo, most, subtract, times } from "../geometry.ts";
import type { Rect, Square } from "../geometry.ts";
import { DRAWN_TURNS } from "../limits.ts";

type Axis = "x" | "y";
type Board = Pick<Layout, "bounds" | "wraps">;

/** As in the library's pictures, a move that circles the board more often is drawn the short way. */
const MOST_LAPS = 4n;

export interface Leg {
  from: Square;
  /** Differs from `from + move` if the move crosses a wrapped edge. */
  to: Square;
  move: Square;
  /** Its place in the route, from 1. */
  number: bigint;
}

/** The turns of a run from `first` to `last`, counted from 0. */
interface Turns {
  first: bigint;
  last: bigint;
}

/** Every leg that touches `rect`, and perhaps a few that come near. */
export function* legsNear(route: Route, board: Board, rect: Rect): Generator<Leg> {
  let [start, played] = [route.start, 0n];
  for (const run of route.runs) {
    const [drift, length] = [run.moves.reduce(add), BigInt(run.moves.length)];
    const along = (axis: Axis): Turns[] => turnsNear(run, start, axis, board, rect);
    for (const { first, last } of overlaps(along("x"), along("y"))) {
      let from = wrapped(add(start, times(drift, first)), board);
      let number = played + first * length;
      for (let turn = first; turn <= least(last, first + DRAWN_TURNS); turn++) {
        for (const move of run.moves) {
          const to = wrapped(add(from, move), board);
          yield { from, to, move, number: ++number };
          from = to;
        }
      }
    }
    start = wrapped(add(start, times(drift, run.repeat)), board);
    played += run.repeat * length;
  }
}

/** The lines that draw a leg: one for each copy of a wrapped board that it may pass through. */
export function linesOf({ from, move }: Leg, board: Board): [Square, Square][] {
  const along = (axis: Axis): { step: bigint; shifts: bigint[] } => {
    if (!board.wraps[axis]) return { step: move[axis], shifts: [0n] };
    const side = sideOf(board, axis);
    const step = magnitude(move[axis]) > MOST_LAPS * side ? move[axis] % side : move[axis];
    const laps = floorDivide(from[axis] + step - board.bounds.min[axis], side);
    const length = Number(magnitude(laps)) + 1;
    return { step, shifts: Array.from({ length }, (_, i) => (least(laps, 0n) + BigInt(i)) * side) };
  };
  const [across, down] = [along("x"), along("y")];
  return across.shifts
    .flatMap((x) => down.shifts.map((y) => subtract(from, { x, y })))
    .map((start) => [start, add(start, { x: across.step, y: down.step })]);
}

/** The turns in which one coordinate comes near `rect`, on this lap of a ring or one beside it. */
function turnsNear(run: Run, start: Square, axis: Axis, board: Board, rect: Rect): Turns[] {
  const all = { first: 0n, last: run.repeat - 1n };
  const drift = run.moves.reduce((sum, move) => sum + move[axis], 0n);
  const reach = run.moves.reduce((sum, move) => sum + magnitude(move[axis]), 0n);
  const [low, high] = [rect.min[axis] - reach - start[axis], rect.max[axis] + reach - start[axis]];
  const side = sideOf(board, axis);
  const meetsOtherLaps = high - low >= side || magnitude(drift * run.repeat) + reach > side;
  if (board.wraps[axis] && meetsOtherLaps) return [all];
  const laps = board.wraps[axis] ? [-side, 0n, side] : [0n];
  return overlaps(
    [all],
    laps.flatMap((lap) => multiplesBetween(drift, low + lap, high + lap, all)),
  );
}

/** The turns t with `low <= t * drift <= high`. */
function multiplesBetween(drift: bigint, low: bigint, high: bigint, all: Turns): Turns[] {
  if (drift < 0n) return multiplesBetween(-drift, -high, -low, all);
  if (drift === 0n) return low <= 0n && high >= 0n ? [all] : [];
  return [{ first: -floorDivide(-low, drift), last: floorDivide(high, drift) }];
}

function overlaps(these: Turns[], those: Turns[]): Turns[] {
  return these
    .flatMap((a) =>
      those.map((b) => ({ first: most(a.first, b.first), last: least(a.last, b.last) })),
    )
    .filter(({ first, last }) => first <= last);
}

function sideOf({ bounds }: Board, axis: Axis): bigint {
  return bounds.max[axis] - bounds.min[axis] + 1n;
}

function wrapped(square: Square, board: Board): Square {
  const along = (axis: Axis): bigint => {
    const first = board.bounds.min[axis];
    return board.wraps[axis]
      ? first + modulo(square[axis] - first, sideOf(board, axis))
      : square[axis];
  };
  return { x: along("x"), y: along("y") };
}
