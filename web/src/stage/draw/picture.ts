// The layers of the picture, in order.

import { layout } from "../../answers.ts";
import { within, type Square } from "../../geometry.ts";
import { theme } from "../theme.ts";
import { canvasSize, viewport } from "../view.ts";
import { drawBoard } from "./board.ts";
import { drawCursor, drawEnds } from "./marks.ts";
import { drawNumbers } from "./numbers.ts";
import { drawRoute } from "./route.ts";
import { drawRulers } from "./rulers.ts";
import type { Scene } from "./scene.ts";

/** Draws the current view, with `scale` of the canvas's pixels to a CSS pixel. */
export function drawPicture(pen: CanvasRenderingContext2D, scale: number, cursor?: Square): void {
  pen.setTransform(scale, 0, 0, scale, 0, 0);
  pen.fillStyle = theme.value.table;
  pen.fillRect(0, 0, canvasSize.value.width, canvasSize.value.height);
  const [view, laid] = [viewport.value, layout.result.value];
  if (!view || !laid) return;
  const visible = within(view.squares(), laid.outline);
  const scene: Scene = { pen, view, layout: laid, theme: theme.value, visible };
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  drawBoard(scene);
  drawNumbers(scene);
  drawRoute(scene);
  drawEnds(scene);
  if (cursor) drawCursor(scene, cursor);
  drawRulers(scene);
}
