// The start, the target and the cursor.

import { contains, spanning, type Square } from "../../geometry.ts";
import type { Viewport } from "../camera.ts";
import { BLACK, WHITE } from "../theme.ts";
import { addCircle, boxOf, fill, stroke, type Scene } from "./scene.ts";

/** A knight's head, in a box from -12 to 12. The page's icon is the same. */
const KNIGHT = new Path2D(document.querySelector("#knight path")?.getAttribute("d") ?? "");

/** The radius of an end's mark in pixels. It stays large enough to see on the smallest squares. */
export function markRadius(view: Viewport): number {
  return Math.max(view.zoom * 0.44, 9);
}

export function drawEnds({ pen, view, layout: { from, to }, theme, visible }: Scene): void {
  const radius = markRadius(view);
  const disc = (square: Square, share: number): Path2D => {
    const path = new Path2D();
    addCircle(path, view.pointOf(square), radius * share);
    return path;
  };
  const badge = (square: Square): void => {
    stroke(pen, disc(square, 1), BLACK, 2.5);
    fill(pen, disc(square, 1), WHITE);
    fill(pen, disc(square, 0.86), theme.end);
  };
  if (to && contains(visible, to)) {
    badge(to);
    fill(pen, disc(to, 0.56), WHITE);
    fill(pen, disc(to, 0.3), theme.end);
  }
  if (from && contains(visible, from)) {
    badge(from);
    const [{ x, y }, scale] = [view.pointOf(from), radius / 16];
    const head = new Path2D();
    head.addPath(KNIGHT, { a: scale, d: scale, e: x, f: y });
    fill(pen, head, WHITE);
  }
}

export function drawCursor({ pen, view, visible }: Scene, cursor: Square): void {
  if (!contains(visible, cursor)) return;
  const outline = new Path2D();
  outline.rect(...boxOf(view, spanning(cursor, cursor)));
  stroke(pen, outline, BLACK, 4);
  stroke(pen, outline, WHITE, 2);
}
