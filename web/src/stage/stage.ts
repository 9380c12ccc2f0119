// The canvas, and the tools and notes round it.

import { effect } from "@preact/signals-core";
import { layout } from "../answers.ts";
import { element, enableWhile, onClick, showBusy, showText, showWhile } from "../dom.ts";
import { BLOCKED } from "../engine/types.ts";
import { contains } from "../geometry.ts";
import { addressFault } from "../state/history.ts";
import { notice } from "../state/store.ts";
import { counted, squareName } from "../words.ts";
import { drawPicture } from "./draw/picture.ts";
import { cursor, tool, type Tool } from "./edits.ts";
import { distanceOf, field, levelAt } from "./field.ts";
import { listenToKeys, ZOOM_STEP } from "./keyboard.ts";
import { listenToPointers } from "./pointer.ts";
import { canvasSize, centreOn, fitView, viewport, zoomBy } from "./view.ts";

const ADVICE: Record<Tool, string> = {
  to: "Click to place the target. Shift adds one.",
  from: "Click to place the start. Shift adds one.",
  block: "Click or drag to block squares, or to free them.",
};

const ADDRESS_FAULTS = {
  "too long": "This question is too long for the address, so a link or a reload will not keep it.",
  refused:
    "The browser will not change the address just now, so a reload would lose the last edits.",
};

export function startStage(): void {
  const canvas = element("canvas", HTMLCanvasElement);
  keepDrawn(canvas);
  listenToPointers(canvas);
  listenToKeys(canvas);
  bindTools();
  bindViews();
  showNotices();
  showText("readout", readout);
  effect(() => {
    // The readout keeps to the half of the picture that the cursor is not in.
    const [square, view] = [cursor.value, viewport.value];
    const isLow = square && view && view.pointOf(square).y > view.middle.y;
    element("readout", HTMLElement).classList.toggle("high", Boolean(isLow));
  });
  showBusy("stage", () => layout.busy.value || field.busy.value);
}

function bindTools(): void {
  for (const radio of element("tools", HTMLElement).querySelectorAll("input")) {
    radio.addEventListener("click", () => (tool.value = radio.value as Tool));
    effect(() => {
      radio.checked = tool.value === radio.value;
    });
  }
  showText("advice", () => ADVICE[tool.value]);
}

function bindViews(): void {
  onClick("zoom-in", () => zoomBy(ZOOM_STEP));
  onClick("zoom-out", () => zoomBy(1 / ZOOM_STEP));
  onClick("fit", fitView);
  for (const id of ["zoom-in", "zoom-out", "fit"]) enableWhile(id, () => !!viewport.value);
  for (const [id, end] of [
    ["see-start", "from"],
    ["see-target", "to"],
  ] as const) {
    onClick(id, () => centreOn(layout.result.value?.[end][0]));
    enableWhile(id, () => !!layout.result.value?.[end].length);
  }
}

function showNotices(): void {
  showWhile("notice", () => notice.value !== undefined);
  showText("notice-text", () => notice.value?.text);
  showWhile("notice-offer", () => notice.value?.offer !== undefined);
  showText("notice-offer", () => notice.value?.offer?.label);
  onClick("notice-offer", () => notice.value?.offer?.accept());
  onClick("close-notice", () => (notice.value = undefined));
  showText("address-fault", () => addressFault.value && ADDRESS_FAULTS[addressFault.value]);
  showText(
    "field-fault",
    () => field.fault.value && `No colours here: ${field.fault.value.message}.`,
  );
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
