// The route: a line through its squares, each with its distance when that fits. While the wave is
// under way, the route appears when the wave has found it.

import { computed } from "@preact/signals-core";
import { answer, layout } from "../../answers.ts";
import { contains, most } from "../../geometry.ts";
import type { Point, Size } from "../camera.ts";
import { fieldRect, toTargets, waveMoves } from "../field.ts";
import { legsNear, linesOf, type Leg } from "../legs.ts";
import { BLACK, WHITE } from "../theme.ts";
import { letteringFor, writeLines } from "./numbers.ts";
import { addCircle, addLine, boxOf, fill, stroke, type Scene } from "./scene.ts";

/** The radius of a stop, as a share of a square. Small squares get no stops. */
const STOP_RADIUS = 0.36;
const STOPS_ZOOM = 4;

/** The moves of the route round the view. The canvas, the PNG and the SVG all draw these. */
export const legs = computed((): Leg[] => {
  const [found, board, rect] = [answer.result.value, layout.result.value, fieldRect.value];
  const [route, length = 0n] = [found?.route.value, found?.distance];
  if (!route || !board || !rect || (waveMoves.value ?? length) < length) return [];
  return [...legsNear(route, board, rect)];
});

export function drawRoute({ pen, view, layout: board, theme, visible }: Scene): void {
  const length = answer.result.value?.distance ?? 0n;
  const line = new Path2D();
  for (const [from, to] of legs.value.flatMap((leg) => linesOf(leg, board)))
    addVisibleLine(line, view.pointOf(from), view.pointOf(to), view.size);
  const thickness = Math.min(Math.max(view.zoom / 9, 1.5), 6);
  pen.save();
  pen.beginPath();
  pen.rect(...boxOf(view, visible));
  pen.clip();
  pen.lineCap = "round";
  stroke(pen, line, BLACK, thickness + 2.5);
  stroke(pen, line, WHITE, thickness);
  pen.restore();
  if (view.zoom < STOPS_ZOOM) return;

  const stops = legs.value.filter((leg) => contains(visible, leg.to) && leg.number < length);
  const distanceAt = (leg: Leg): bigint => (toTargets.value ? length - leg.number : leg.number);
  const radius = Math.max(view.zoom * STOP_RADIUS, 3);
  const lettering = letteringFor(stops.map(distanceAt).reduce(most, 0n), radius * 2);
  const discs = new Path2D();
  for (const leg of stops)
    addCircle(discs, view.pointOf(leg.to), lettering ? radius : Math.min(radius, 7));
  stroke(pen, discs, BLACK, 2.5);
  fill(pen, discs, WHITE);
  if (!lettering) return;
  pen.font = `600 ${lettering.size}px ${theme.font}`;
  pen.fillStyle = BLACK;
  for (const leg of stops) {
    const { x, y } = view.pointOf(leg.to);
    writeLines(pen, lettering.lines(`${distanceAt(leg)}`), x, y, lettering.size);
  }
}

/** A canvas misplaces a line that ends millions of pixels away, so a giant leap is cut short. */
function addVisibleLine(path: Path2D, a: Point, b: Point, { width, height }: Size): void {
  const away = ({ x, y }: Point): number => Math.hypot(x - width / 2, y - height / 2);
  const [near, far] = away(a) <= away(b) ? [a, b] : [b, a];
  const share = Math.min(
    1,
    (2 * away(near) + width + height) / Math.hypot(far.x - near.x, far.y - near.y),
  );
  addLine(path, near, {
    x: near.x + (far.x - near.x) * share,
    y: near.y + (far.y - near.y) * share,
  });
}
