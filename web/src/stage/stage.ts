// The canvas, and the tools and notes round it.

import { effect } from "@preact/signals-core";
import { layout } from "../answers.ts";
import { element, onClick, showBusy, showText } from "../dom.ts";
import { BLOCKED } from "../engine/types.ts";
import { contains } from "../geometry.ts";
import { counted, squareName } from "../words.ts";
import { drawPicture } from "./draw/picture.ts";
import { cursor, tool, type Tool } from "./edits.ts";
import { distanceOf, field, levelAt } from "./field.ts";
import { listenToKeys, ZOOM_STEP } from "./keyboard.ts";
import { listenToPointers } from "./pointer.ts";
import { canvasSize, centreOn, fitView, zoomBy } from "./view.ts";

const ADVICE: Record<Tool, string> = {
  to: "Click to place the target. Drag an end, or the board.",
  from: "Click to place the start. Drag an end, or the board.",
  block: "Click or drag to block squares, or to free them.",
};

export function startStage(): void {
  const canvas = element("canvas", HTMLCanvasElement);
  keepDrawn(canvas);
  listenToPointers(canvas);
  listenToKeys(canvas);

  element("tools", HTMLElement).addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) tool.value = target.value as Tool;
  });
  onClick("zoom-in", () => zoomBy(ZOOM_STEP));
  onClick("zoom-out", () => zoomBy(1 / ZOOM_STEP));
  onClick("fit", fitView);
  onClick("see-start", () => centreOn(layout.result.value?.from));
  onClick("see-target", () => centreOn(layout.result.value?.to));

  showText("advice", () => ADVICE[tool.value]);
  showText("readout", readout);
  showText(
    "field-fault",
    () => field.fault.value && `No colours here: ${field.fault.value.message}`,
  );
  showBusy("stage", () => layout.busy.value || field.busy.value);
}

/** Draws at most once a frame, and only after something that the last drawing read has changed. */
function keepDrawn(canvas: HTMLCanvasElement): void {
  const pen = canvas.getContext("2d")!;
  const draw = (): void => {
    // While a field holds half a word, the last picture stays, faded.
    if (canvas.classList.toggle("stale", layout.fault.value !== undefined)) return;
    const { width, height } = canvasSize.value;
    const [across, along] = [
      Math.round(width * devicePixelRatio),
      Math.round(height * devicePixelRatio),
    ];
    if (canvas.width !== across || canvas.height !== along)
      [canvas.width, canvas.height] = [across, along];
    drawPicture(pen, devicePixelRatio, cursor.value);
  };
  const drawAndWatch = (): void => {
    let hasDrawn = false;
    const stop = effect(() => {
      if (hasDrawn) {
        stop();
        requestAnimationFrame(drawAndWatch);
      } else {
        hasDrawn = true;
        draw();
      }
    });
  };
  const measure = (): void => {
    canvasSize.value = { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 };
  };
  new ResizeObserver(measure).observe(canvas);
  measure();
  drawAndWatch();
}

/** What the field says of the cursor's square, with every digit. */
function readout(): string | undefined {
  const [square, laid, shown] = [cursor.value, layout.result.value, field.result.value];
  if (!square || !laid || !contains(laid.outline, square)) return undefined;
  if (!contains(laid.bounds, square))
    return "The colours end at 10¹⁸. A typed target may lie beyond.";
  const [name, level] = [squareName(laid, square), shown && levelAt(shown, square)];
  if (!shown || level === undefined) return name;
  const distance = distanceOf(shown, level);
  if (distance !== undefined) return `${name}: ${counted(distance, "move")}`;
  return `${name}: ${level === BLOCKED ? "blocked" : "no route"}`;
}
