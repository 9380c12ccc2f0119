// The view as a PNG, over a caption and the colour scale.

import { layout } from "../answers.ts";
import { squareName } from "../words.ts";
import { drawPicture } from "../stage/draw/picture.ts";
import { field } from "../stage/field.ts";
import { legendColours, theme } from "../stage/theme.ts";
import { canvasSize } from "../stage/view.ts";
import { headline } from "./result.ts";

/** Picture pixels to a CSS pixel: enough for a slide or a worksheet. */
const SCALE = 2;

/** CSS pixels. */
const LINE = 26;
const MARGIN = 14;
const BAR = { width: 140, height: 10 };

export function snapshot(): Promise<Blob | null> {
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
  return new Promise((resolve) => canvas.toBlob(resolve));
}

function caption(): string {
  const laid = layout.result.value;
  if (!laid?.from) return "";
  const start = `${laid.question.piece || "knight"} from ${squareName(laid, laid.from)}`;
  return laid.to
    ? `${start} to ${squareName(laid, laid.to)}: ${headline.value.toLowerCase()}`
    : start;
}

function drawScale(pen: CanvasRenderingContext2D, y: number): void {
  const distances = field.result.value?.distances;
  if (!distances?.length) return;
  pen.font = `12px ${theme.value.font}`;
  const least = `${distances[0]}  `;
  const left = MARGIN + pen.measureText(least).width;
  pen.fillText(least, MARGIN, y);
  pen.fillText(`  ${distances.at(-1)} moves`, left + BAR.width, y);
  const gradient = pen.createLinearGradient(left, 0, left + BAR.width, 0);
  legendColours().forEach((colour, i, all) => gradient.addColorStop(i / (all.length - 1), colour));
  pen.fillStyle = gradient;
  pen.fillRect(left, y - BAR.height / 2, BAR.width, BAR.height);
}
