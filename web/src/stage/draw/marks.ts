// The starts, the targets and the cursor.

import { contains, spanning, type Square } from "../../geometry.ts";
import type { Viewport } from "../camera.ts";
import { BLACK, WHITE } from "../theme.ts";
import { addCircle, boxOf, fill, stroke, type Scene } from "./scene.ts";

/** A knight's head, in a box from -12 to 12. The page's icon is the same. */
const KNIGHT = new Path2D(document.querySelector("#knight path")?.getAttribute("d") ?? "");

/** Pixels. A few ends stay large enough to take hold of, and a crowd of them large enough to see. */
const LEAST_RADIUS = 9;
const LEAST_RADIUS_IN_A_CROWD = 2;
const CROWD = 50;

export function markRadius(view: Viewport, least = LEAST_RADIUS): number {
  return Math.max(view.zoom * 0.44, least);
}

export function drawEnds(scene: Scene): void {
  const { pen, view, layout, theme } = scene;
  const targets = drawBadges(scene, layout.to);
  fill(pen, targets.discs(0.56), WHITE);
  fill(pen, targets.discs(0.3), theme.end);

  const starts = drawBadges(scene, layout.from);
  const [heads, scale] = [new Path2D(), starts.radius / 16];
  for (const square of starts.radius < LEAST_RADIUS ? [] : starts.squares) {
    const { x, y } = view.pointOf(square);
    heads.addPath(KNIGHT, { a: scale, d: scale, e: x, f: y });
  }
  fill(pen, heads, WHITE);
}

interface Badges {
  /** The ends that are in view. */
  squares: Square[];
  radius: number;
  /** A disc on each, whose radius is a share of the badge's. */
  discs: (share: number) => Path2D;
}

/** The ground that the marks of both ends have. */
function drawBadges({ pen, view, theme, visible }: Scene, ends: Square[]): Badges {
  const squares = ends.filter((square) => contains(visible, square));
  const radius = markRadius(view, ends.length > CROWD ? LEAST_RADIUS_IN_A_CROWD : LEAST_RADIUS);
  const discs = (share: number): Path2D => {
    const path = new Path2D();
    for (const square of squares) addCircle(path, view.pointOf(square), radius * share);
    return path;
  };
  stroke(pen, discs(1), BLACK, Math.min(2.5, radius / 3));
  fill(pen, discs(1), WHITE);
  fill(pen, discs(0.86), theme.end);
  return { squares, radius, discs };
}

export function drawCursor({ pen, view, visible }: Scene, cursor: Square): void {
  if (!contains(visible, cursor)) return;
  const outline = new Path2D();
  outline.rect(...boxOf(view, spanning(cursor, cursor)));
  stroke(pen, outline, BLACK, 4);
  stroke(pen, outline, WHITE, 2);
}
