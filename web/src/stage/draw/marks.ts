// The starts, the targets and the cursor.

import { contains, spanning, type Square } from "../../geometry.ts";
import type { Viewport } from "../camera.ts";
import { BLACK, WHITE } from "../theme.ts";
import { addCircle, boxOf, fill, stroke, type Scene } from "./scene.ts";

/** A knight's head, in a box from -12 to 12. The page's icon is the same. */
const KNIGHT = new Path2D(document.querySelector("#knight path")?.getAttribute("d") ?? "");

/** Pixels. A mark stays large enough to see, and to take hold of, on the smallest squares. */
const LEAST_RADIUS = 9;

/** Marks for more starts, or targets, than this would hide each other on small squares. */
const CROWD = 200;

export function markRadius(view: Viewport): number {
  return Math.max(view.zoom * 0.44, LEAST_RADIUS);
}

/** A crowd has marks only where each fits its square. Elsewhere the board colours its squares. */
export function isCrowd(ends: Square[]): boolean {
  return ends.length > CROWD;
}

/** Those of the starts, or of the targets, that have a mark in this view. */
export function marked(ends: Square[], view: Viewport): Square[] {
  if (isCrowd(ends) && view.zoom < 2 * LEAST_RADIUS) return [];
  const visible = view.squares();
  return ends.filter((square) => contains(visible, square));
}

export function drawEnds({ pen, view, layout, theme }: Scene): void {
  const radius = markRadius(view);
  const discs = (squares: Square[], share: number): Path2D => {
    const path = new Path2D();
    for (const square of squares) addCircle(path, view.pointOf(square), radius * share);
    return path;
  };
  const drawBadges = (squares: Square[]): void => {
    const whole = discs(squares, 1);
    stroke(pen, whole, BLACK, 2.5);
    fill(pen, whole, WHITE);
    fill(pen, discs(squares, 0.86), theme.end);
  };
  const [starts, targets] = [marked(layout.from, view), marked(layout.to, view)];
  drawBadges(targets);
  fill(pen, discs(targets, 0.56), WHITE);
  fill(pen, discs(targets, 0.3), theme.end);

  drawBadges(starts);
  const [heads, scale] = [new Path2D(), radius / 16];
  for (const { x, y } of starts.map((square) => view.pointOf(square)))
    heads.addPath(KNIGHT, { a: scale, d: scale, e: x, f: y });
  fill(pen, heads, WHITE);
}

export function drawCursor({ pen, view, visible }: Scene, cursor: Square): void {
  if (!contains(visible, cursor)) return;
  const outline = new Path2D();
  outline.rect(...boxOf(view, spanning(cursor, cursor)));
  stroke(pen, outline, BLACK, 4);
  stroke(pen, outline, WHITE, 2);
}
