// The view as a PNG, over a caption and the colour scale.

import { layout } from "../answers.ts";
import type { Layout, Outcome } from "../engine/types.ts";
import type { Square } from "../geometry.ts";
import { counted, squareName } from "../words.ts";
import { drawPicture } from "../stage/draw/picture.ts";
import { scale, toTargets } from "../stage/field.ts";
import { legendColours, theme } from "../stage/theme.ts";
import { canvasSize } from "../stage/view.ts";
import { headline } from "./result.ts";

/** Picture pixels to a CSS pixel: enough for a slide or a worksheet. */
const SCALE = 2;

/** CSS pixels. */
const LINE = 26;
const MARGIN = 14;
const BAR = { width: 140, height: 10 };

export function snapshot(): Promise<Outcome<Blob>> {
  const { width, height } = canvasSize.value;
  const footer = 2 * LINE + MARGIN;
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width * SCALE, (height + footer) * SCALE];
  const pen = canvas.getContext("2d")!;
  drawPicture(pen, SCALE);

  pen.translate(0, height);
  pen.fillStyle = theme.value.surface;
  pen.fillRect(0, 0, width, footer);
  pen.textAlign = "left";
  pen.fillStyle = theme.value.ink;
  pen.font = `600 15px ${theme.value.font}`;
  pen.fillText(caption(), MARGIN, (MARGIN + LINE) / 2, width - 2 * MARGIN);
  drawScale(pen, (MARGIN + 3 * LINE) / 2);
  return new Promise((resolve) => canvas.toBlob((file) => resolve({ value: file ?? undefined })));
}

/** The question and its answer, in a line. */
export function caption(): string {
  const laid = layout.result.value;
  if (!laid) return "";
  const words = (squares: Square[], noun: string): string =>
    squares.length === 1
      ? squareName(laid, squares[0]!)
      : `the nearest of ${squares.length} ${noun}`;
  const start = `The ${laid.question.piece || "knight"} from ${words(laid.from, "starts")}`;
  const board = `on the ${boardWords(laid)}`;
  if (laid.to.length === 0) return `${start} ${board}`;
  return `${start} to ${words(laid.to, "targets")} ${board}: ${headline.value.toLowerCase()}`;
}

function boardWords({ shape, wraps }: Layout): string {
  if (shape === "plane" || shape === "quadrant") return shape;
  if (wraps.x && wraps.y) return `${shape} torus`;
  return `${shape} ${wraps.x || wraps.y ? "cylinder" : "board"}`;
}

function drawScale(pen: CanvasRenderingContext2D, y: number): void {
  const distances = scale.value;
  if (distances.length === 0) return;
  pen.font = `12px ${theme.value.font}`;
  const least = `${distances[0]}  `;
  const left = MARGIN + pen.measureText(least).width;
  pen.fillText(least, MARGIN, y);
  const direction = toTargets.value ? "to the target" : "from the start";
  pen.fillText(`  ${counted(distances.at(-1)!, "move")} ${direction}`, left + BAR.width, y);
  const gradient = pen.createLinearGradient(left, 0, left + BAR.width, 0);
  legendColours().forEach((colour, i, all) => gradient.addColorStop(i / (all.length - 1), colour));
  pen.fillStyle = gradient;
  pen.fillRect(left, y - BAR.height / 2, BAR.width, BAR.height);
}
