// How the page writes squares, counts and messages. Squares get chess names if the question has any.

import type { Layout } from "./engine/types.ts";
import type { Square } from "./geometry.ts";

const FILES = "abcdefghijklmnopqrstuvwxyz";

/** The square a1. Ranks rise from the foot of the board, which is a grid's last row. */
function corner({ shape, bounds, rowsRunDown }: Layout): Square {
  if (shape === "plane") return { x: 1n, y: 1n };
  return { x: bounds.min.x, y: rowsRunDown ? bounds.max.y : bounds.min.y };
}

export function fileName(layout: Layout, x: bigint): string | undefined {
  return layout.lettered ? FILES[Number(x - corner(layout).x)] : undefined;
}

export function rankName(layout: Layout, y: bigint): string | undefined {
  const rank = 1n + (layout.rowsRunDown ? corner(layout).y - y : y - corner(layout).y);
  return layout.lettered && rank > 0n ? `${rank}` : undefined;
}

export function squareName(layout: Layout, { x, y }: Square): string {
  const [file, rank] = [fileName(layout, x), rankName(layout, y)];
  return file && rank ? file + rank : `${x},${y}`;
}

/** `1 move`, `2 moves`. */
export function counted(number: bigint | string, noun: string): string {
  return `${number} ${noun}${`${number}` === "1" ? "" : "s"}`;
}

/** The library's messages are clauses. */
export function sentence(clause: string): string {
  return `${clause.charAt(0).toUpperCase()}${clause.slice(1)}.`;
}
