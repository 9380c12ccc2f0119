// The mouse, fingers and the wheel.

import { layout } from "../answers.ts";
import type { End } from "../engine/types.ts";
import { contains, same, type Square } from "../geometry.ts";
import { undo, type Gesture } from "../state/store.ts";
import type { Point, Viewport } from "./camera.ts";
import { marked, markRadius } from "./draw/marks.ts";
import {
  allBut,
  cursor,
  isBlocked,
  isListed,
  setBlocked,
  setEnds,
  tool,
  useTool,
} from "./edits.ts";
import { moveView, viewport } from "./view.ts";

/** Pixels: how far a press may stray and still be a click, and how near a finger takes an end. */
const CLICK_SLACK = 5;
const FINGER_REACH = 22;

/** The zoom doubles in this many pixels of scrolling. A touchpad's pinch sends far smaller ones. */
const WHEEL_DOUBLING = 320;
const PINCH_DOUBLING = 70;
const PIXELS_A_LINE = 32;

/** What a press does as it moves, and if it is released where it began. */
interface Drag {
  move: (from: Point, to: Point) => void;
  click?: () => void;
}

/** One square of an end, under the pointer. */
interface Grip {
  end: End;
  square: Square;
}

const PAN: Drag = { move: moveView };

export function listenToPointers(canvas: HTMLCanvasElement): void {
  const pressed = new Map<number, Point>();
  let drag = PAN;
  let gesture = Symbol();
  let isClick = false;

  canvas.addEventListener("pointerdown", (event) => {
    const view = viewport.value;
    if (!view) return;
    canvas.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, pointOf(event));
    isClick = pressed.size === 1 && event.button === 0;
    // The first finger of a pinch may have slipped before the second came down.
    if (pressed.size > 1) undo(gesture);
    gesture = Symbol();
    drag = isClick ? dragFrom(event, view, gesture) : PAN;
  });

  canvas.addEventListener("pointermove", (event) => {
    const [last, point] = [pressed.get(event.pointerId), pointOf(event)];
    if (event.pointerType === "mouse") hover(canvas, event);
    if (!last || (isClick && distance(last, point) < CLICK_SLACK)) return;
    isClick = false;
    pressed.set(event.pointerId, point);
    const other = [...pressed.values()].find((held) => held !== point);
    if (other) pinch(last, point, other);
    else drag.move(last, point);
  });

  canvas.addEventListener("pointerup", (event) => {
    if (pressed.delete(event.pointerId) && isClick) drag.click?.();
  });
  canvas.addEventListener("pointercancel", (event) => pressed.delete(event.pointerId));
  canvas.addEventListener("pointerleave", (event) => {
    if (event.pointerType === "mouse") cursor.value = undefined;
  });
  canvas.addEventListener("wheel", zoomByWheel, { passive: false });
}

function dragFrom(event: PointerEvent, view: Viewport, gesture: Gesture): Drag {
  const [square, grip] = [view.squareAt(pointOf(event)), endUnder(event, view)];
  const click = (): void => {
    cursor.value = square;
    useTool(tool.value, square, event.shiftKey);
  };
  if (grip) return { move: dragEnd(grip, view, gesture), click };
  if (tool.value !== "block") return { ...PAN, click };
  const blocked = !isListed(square);
  return { move: (from, to) => setBlocked(squaresAlong(view, from, to), blocked, gesture), click };
}

/** Moves one square of an end over the free squares, and leaves the end's other squares. */
function dragEnd({ end, square }: Grip, view: Viewport, gesture: Gesture): Drag["move"] {
  const laid = layout.result.value!;
  const others = allBut(laid[end], square);
  let last = square;
  return (_, point) => {
    const next = view.squareAt(point);
    if (same(next, last) || !contains(laid.bounds, next) || isBlocked(next)) return;
    last = next;
    setEnds(end, [...others, next], gesture);
  };
}

/** The nearest end that the pointer can take hold of. With the Block tool it takes none. */
function endUnder(event: PointerEvent, view: Viewport): Grip | undefined {
  if (tool.value === "block") return undefined;
  let reach = Math.max(markRadius(view), event.pointerType === "touch" ? FINGER_REACH : 0);
  let grip: Grip | undefined;
  for (const end of ["from", "to"] as const) {
    for (const square of marked(layout.result.value?.[end] ?? [], view)) {
      const gap = distance(view.pointOf(square), pointOf(event));
      if (gap < reach) [grip, reach] = [{ end, square }, gap];
    }
  }
  return grip;
}

/** A quick stroke passes several squares between two events. */
function squaresAlong(view: Viewport, from: Point, to: Point): Square[] {
  const steps = Math.max(1, Math.ceil((2 * distance(from, to)) / view.zoom));
  return Array.from({ length: steps + 1 }, (_, step) =>
    view.squareAt(between(from, to, step / steps)),
  );
}

function hover(canvas: HTMLCanvasElement, event: PointerEvent): void {
  const view = viewport.value;
  cursor.value = view?.squareAt(pointOf(event));
  canvas.classList.toggle("over-end", view !== undefined && endUnder(event, view) !== undefined);
}

/** One finger has gone from `from` to `to`, while the other stayed. */
function pinch(from: Point, to: Point, other: Point): void {
  const factor = Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1);
  moveView(between(from, other, 0.5), between(to, other, 0.5), factor);
}

function zoomByWheel(event: WheelEvent): void {
  event.preventDefault();
  const pixels =
    event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : PIXELS_A_LINE);
  const doubling = event.ctrlKey ? PINCH_DOUBLING : WHEEL_DOUBLING;
  moveView(pointOf(event), pointOf(event), 2 ** (-pixels / doubling));
}

function pointOf(event: MouseEvent): Point {
  return { x: event.offsetX, y: event.offsetY };
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function between(a: Point, b: Point, share: number): Point {
  return { x: a.x + (b.x - a.x) * share, y: a.y + (b.y - a.y) * share };
}
