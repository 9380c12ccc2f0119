// The board by keyboard: the arrows move a cursor, and the view follows it.

import { layout } from "../answers.ts";
import { add, contains, nearest, type Square } from "../geometry.ts";
import { cursor, tool, useTool } from "./edits.ts";
import { centreOn, fitView, moveView, viewport, zoomBy } from "./view.ts";

export const ZOOM_STEP = 1.5;

/** The squares that an arrow moves with Shift held. */
const STRIDE = 10;

/** The share of the view, on each side, that the cursor pushes ahead of itself. */
const EDGE = 0.12;

/** As on the screen: y runs downwards. */
export const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const ACTIONS: Record<string, ((square: Square, shift: boolean) => void) | undefined> = {
  enter: (square, shift) => useTool(tool.value, square, shift),
  " ": (square, shift) => useTool(tool.value, square, shift),
  s: (square, shift) => useTool("from", square, shift),
  t: (square, shift) => useTool("to", square, shift),
  b: (square) => useTool("block", square),
  c: centreOn,
  "+": () => zoomBy(ZOOM_STEP),
  "=": () => zoomBy(ZOOM_STEP),
  "-": () => zoomBy(1 / ZOOM_STEP),
  "0": fitView,
};

export function listenToKeys(canvas: HTMLCanvasElement): void {
  canvas.addEventListener("focus", () => {
    if (canvas.matches(":focus-visible")) cursor.value = cursorInView();
  });
  canvas.addEventListener("blur", () => (cursor.value = undefined));
  canvas.addEventListener("keydown", (event) => {
    const [square, arrow, action] = [
      cursorInView(),
      ARROWS[event.key],
      ACTIONS[event.key.toLowerCase()],
    ];
    if (!square || !(arrow || action) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    const stride = event.shiftKey ? STRIDE : 1;
    if (arrow) moveCursor(square, arrow[0] * stride, arrow[1] * stride);
    action?.(square, event.shiftKey);
  });
}

/** The cursor, or where it begins: on an end if one is in view, else in the middle. */
function cursorInView(): Square | undefined {
  const [view, laid] = [viewport.value, layout.result.value];
  if (!view || !laid) return undefined;
  const seen = [cursor.value, laid.to[0], laid.from[0]].find(
    (square) => square && contains(view.squares(), square),
  );
  return nearest(laid.bounds, seen ?? view.squareAt(view.middle));
}

function moveCursor(square: Square, right: number, down: number): void {
  const [view, laid] = [viewport.value, layout.result.value];
  if (!view || !laid) return;
  const next = nearest(laid.bounds, add(square, { x: BigInt(right), y: BigInt(down * view.down) }));
  cursor.value = next;
  const showsWholeBoard =
    contains(view.squares(), laid.bounds.min) && contains(view.squares(), laid.bounds.max);
  const kept = nearest(view.squares(-EDGE), next);
  if (!showsWholeBoard) moveView(view.pointOf(next), view.pointOf(kept));
}
