// The current view: the one that the user chose, or the one in which the last square was edited, or
// else one that fits the question.

import { computed, signal } from "@preact/signals-core";
import { layout } from "../answers.ts";
import type { Layout } from "../engine/types.ts";
import {
  add,
  enclosing,
  height,
  nearest,
  spanning,
  subtract,
  width,
  within,
  type Rect,
  type Square,
} from "../geometry.ts";
import { VISIBLE_SQUARES } from "../limits.ts";
import { FITTED_VIEW } from "../state/keys.ts";
import { adjust, state } from "../state/store.ts";
import { centredOn, formatCamera, keptOver, parseCamera, Viewport } from "./camera.ts";
import type { Camera, Point, Size } from "./camera.ts";

/** Zooms, in pixels to a square. */
const MOST_ZOOM = 240;
const FAR_TARGET_ZOOM = 44;
const MOST_ZOOM_ON_ENDS = 32;
const LEAST_ZOOM_ON_ENDS = 3;

/** The pixels that a fitted board leaves free for the rulers, on each side. */
const FRAME: Size = { width: 32, height: 28 };

/** The squares that a view of the two ends shows beyond each of them. */
const SURROUNDINGS = 2;

export const canvasSize = signal<Size>({ width: 1, height: 1 });

export const viewport = computed(() => {
  const laid = layout.result.value;
  if (!laid) return undefined;
  const kept = state.view.value || state.held.value;
  const { centre, zoom } = kept ? parseCamera(kept, canvasSize.value) : fitted(laid);
  const camera = keptOver({ centre, zoom: allowedZoom(zoom, laid) }, laid.bounds);
  return new Viewport(camera, canvasSize.value, laid.rowsRunDown);
});

/** Pans and zooms, so that what is at `from` comes to `to`, `factor` times as large. */
export function moveView(from: Point, to: Point, factor = 1): void {
  const [view, laid] = [viewport.value, layout.result.value];
  if (view && laid) look(view.moved(from, to, allowedZoom(view.zoom * factor, laid)));
}

export function zoomBy(factor: number): void {
  const middle = viewport.value?.middle;
  if (middle) moveView(middle, middle, factor);
}

export function centreOn(square: Square | undefined): void {
  const view = viewport.value;
  if (view && square) look(centredOn(spanning(square, square), view.zoom));
}

export function fitView(): void {
  adjust(FITTED_VIEW);
}

/** The current view, for an edit that would otherwise move it. A whole board stays put anyway. */
export function heldView(): string {
  const [view, laid] = [viewport.value, layout.result.value];
  if (!view || !laid || canShowWhole(laid.bounds)) return "";
  return state.held.value || formatCamera(view.camera, view.size);
}

function look(camera: Camera): void {
  const bounds = layout.result.value?.bounds;
  if (bounds) adjust({ view: formatCamera(keptOver(camera, bounds), canvasSize.value) });
}

/** The first of these that can be shown: the board, the ends and the blocks, the ends, a target. */
function fitted({ bounds, from, to: targets, blocks }: Layout): Camera {
  if (canShowWhole(bounds)) return centredOn(bounds, zoomToFit(bounds));
  const to = targets[0] ?? from[0] ?? nearest(bounds, { x: 0n, y: 0n });
  const ends = [...from, ...targets];
  for (const rect of [enclosing(to, [...ends, ...blocks]), enclosing(to, ends)]) {
    const zoom = Math.min(zoomToFit(rect, SURROUNDINGS), MOST_ZOOM_ON_ENDS);
    if (zoom >= LEAST_ZOOM_ON_ENDS) return centredOn(rect, zoom);
  }
  // At an edge of the board, the view keeps to the board rather than to the target.
  const reach = (pixels: number): bigint => BigInt(Math.floor((0.7 * pixels) / FAR_TARGET_ZOOM));
  const around = { x: reach(canvasSize.value.width), y: reach(canvasSize.value.height) };
  return centredOn(
    within(spanning(subtract(to, around), add(to, around)), bounds),
    FAR_TARGET_ZOOM,
  );
}

function canShowWhole(rect: Rect): boolean {
  return zoomToFit(rect) >= leastZoom();
}

function zoomToFit(rect: Rect, margin = 0): number {
  const size = canvasSize.value;
  const across = (size.width - 2 * FRAME.width) / (Number(width(rect)) + 2 * margin);
  const along = (size.height - 2 * FRAME.height) / (Number(height(rect)) + 2 * margin);
  return Math.min(across, along);
}

function leastZoom(): number {
  const size = canvasSize.value;
  return Math.sqrt((size.width * size.height) / VISIBLE_SQUARES);
}

/** Zooming out stops when the view is full of squares, or the board has half its fitted size. */
function allowedZoom(zoom: number, { bounds }: Layout): number {
  return Math.min(Math.max(zoom, leastZoom(), zoomToFit(bounds) / 2), MOST_ZOOM);
}
