// Squares and rectangles. Coordinates reach 10^18, far past what a float holds, so they are bigints.

export interface Square {
  readonly x: bigint;
  readonly y: bigint;
}

/** The squares from `min` to `max`, both included. */
export interface Rect {
  readonly min: Square;
  readonly max: Square;
}

/** Reads `x,y` as the library prints it. */
export function parseSquare(text: string): Square {
  const [x = "", y = ""] = text.split(",");
  return { x: BigInt(x), y: BigInt(y) };
}

export const add = (a: Square, b: Square): Square => ({ x: a.x + b.x, y: a.y + b.y });
export const subtract = (a: Square, b: Square): Square => ({ x: a.x - b.x, y: a.y - b.y });
export const times = (a: Square, n: bigint): Square => ({ x: a.x * n, y: a.y * n });
export const same = (a: Square, b?: Square): boolean => a.x === b?.x && a.y === b.y;
export const includes = (squares: Square[], square: Square): boolean =>
  squares.some((other) => same(other, square));

export const least = (a: bigint, b: bigint): bigint => (a < b ? a : b);
export const most = (a: bigint, b: bigint): bigint => (a > b ? a : b);
export const magnitude = (a: bigint): bigint => most(a, -a);

/** The remainder of `a / b` from 0 up to `b`, which is positive. */
export const modulo = (a: bigint, b: bigint): bigint => ((a % b) + b) % b;
export const floorDivide = (a: bigint, b: bigint): bigint => (a - modulo(a, b)) / b;

export const width = (rect: Rect): bigint => rect.max.x - rect.min.x + 1n;
export const height = (rect: Rect): bigint => rect.max.y - rect.min.y + 1n;
export const area = (rect: Rect): bigint => width(rect) * height(rect);

/** The place of one of the rectangle's squares, when they are counted row by row from `min`. */
export const indexIn = (rect: Rect, { x, y }: Square): number =>
  Number((y - rect.min.y) * width(rect) + x - rect.min.x);

/** The rectangle that has the two squares at opposite corners. */
export function spanning(a: Square, b: Square): Rect {
  return {
    min: { x: least(a.x, b.x), y: least(a.y, b.y) },
    max: { x: most(a.x, b.x), y: most(a.y, b.y) },
  };
}

/** The least rectangle that holds `first` and all the `others`. */
export function enclosing(first: Square, others: Square[]): Rect {
  const grown = ({ min, max }: Rect, square: Square): Rect => ({
    min: spanning(min, square).min,
    max: spanning(max, square).max,
  });
  return others.reduce(grown, { min: first, max: first });
}

/** The square of the rectangle that is nearest to `square`. */
export function nearest({ min, max }: Rect, { x, y }: Square): Square {
  return { x: least(most(x, min.x), max.x), y: least(most(y, min.y), max.y) };
}

export const contains = (rect: Rect, square: Square): boolean =>
  same(square, nearest(rect, square));

/** The part of `rect` within `bounds`, or the nearest edge of `bounds` if they do not meet. */
export const within = (rect: Rect, bounds: Rect): Rect =>
  spanning(nearest(bounds, rect.min), nearest(bounds, rect.max));
