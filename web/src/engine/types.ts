// What passes between the page and the library: plain data.

import type { Rect, Square } from "../geometry.ts";
import type { Question } from "../state/keys.ts";

/** A refusal, with the key of the setting at fault, or "" if no one setting is. */
export interface Fault {
  key: string;
  message: string;
}

export interface Outcome<T> {
  value?: T;
  fault?: Fault;
}

/** One move of a piece, with y upwards on the screen. */
export interface Move {
  /** A lame move is a leap that needs other squares free. */
  kind: "leap" | "lame" | "ride";
  x: number;
  y: number;
  /** The most steps in one move, which for a ride may be `Infinity`. */
  most: number;
}

export type End = "from" | "to";

/** A question as the library has read it. */
export interface Layout {
  question: Question;
  /** The board in the command's words: `plane`, `8x8`, `3xinf`. */
  shape: string;
  /** The board's squares. An endless side ends out of sight. */
  outline: Rect;
  /** Those that the library maps: as far as 10^18. */
  bounds: Rect;
  rowsRunDown: boolean;
  wraps: { x: boolean; y: boolean };
  /** Whether squares are written as chess names. */
  lettered: boolean;
  /** The squares of the `block` setting. A grid's own walls are not among them. */
  blocks: Square[];
  /** What was passed over in a grid file. */
  note: string | undefined;
  /** The starts and the targets. An end that is missing or wrong has no squares. */
  from: Square[];
  to: Square[];
  /** What is wrong with the ends. */
  faults: Fault[];
}

/** A few moves, played `repeat` times over. */
export interface Run {
  repeat: bigint;
  moves: Square[];
}

export interface Route {
  start: Square;
  runs: Run[];
  /** Its squares, or its runs if it is long. */
  text: string;
}

export interface Answer {
  /** Undefined if there is no route. */
  distance: bigint | undefined;
  /** Why there is no route. */
  reason: string | undefined;
  route: Outcome<Route>;
}

export interface Count {
  /** Undefined if there are infinitely many. */
  routes: bigint | undefined;
  /** Whether the library can give another route than the first. */
  canList: boolean;
}

/** What a level of a field means. Level 0 is a square that cannot be reached. */
export const BLOCKED = 1;
export const FIRST_DISTANCE = 2;

/** The distances in a rectangle. */
export interface Field {
  question: Question;
  toTargets: boolean;
  rect: Rect;
  /** Row by row from `rect.min`: `FIRST_DISTANCE` plus an index into `distances`, or no distance. */
  levels: Uint32Array;
  /** In rising order. */
  distances: BigUint64Array;
}

/** What an SVG is to show. */
export interface Drawing {
  rect: Rect;
  toTargets: boolean;
  /** The moves that the wave has made, if it is under way. */
  moves: bigint | undefined;
  legs: { from: Square; move: Square }[];
  title: string;
}
