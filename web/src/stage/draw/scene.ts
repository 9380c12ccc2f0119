// What every layer of the picture is given.

import type { Layout } from "../../engine/types.ts";
import type { Rect } from "../../geometry.ts";
import type { Point, Viewport } from "../camera.ts";
import type { Theme } from "../theme.ts";

export interface Scene {
  pen: CanvasRenderingContext2D;
  view: Viewport;
  layout: Layout;
  theme: Theme;
  /** The board's squares in view. */
  visible: Rect;
}

/** The pixels that some squares cover, as the canvas's rectangle functions take them. */
export function boxOf(view: Viewport, { min, max }: Rect): [number, number, number, number] {
  const [a, b, half] = [view.pointOf(min), view.pointOf(max), view.zoom / 2];
  return [
    a.x - half,
    Math.min(a.y, b.y) - half,
    b.x - a.x + view.zoom,
    Math.abs(b.y - a.y) + view.zoom,
  ];
}

export function addCircle(path: CanvasPath, { x, y }: Point, radius: number): void {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, 2 * Math.PI);
}

export function addLine(path: CanvasPath, from: Point, to: Point): void {
  path.moveTo(from.x, from.y);
  path.lineTo(to.x, to.y);
}

export function stroke(
  pen: CanvasRenderingContext2D,
  path: Path2D,
  colour: string,
  width: number,
): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

export function fill(pen: CanvasRenderingContext2D, path: Path2D, colour: string): void {
  pen.fillStyle = colour;
  pen.fill(path);
}
