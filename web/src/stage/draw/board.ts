// The squares: a chequer, the distances' colours over it, blocked squares and the board's edges.

import { computed } from "@preact/signals-core";
import { layout } from "../../answers.ts";
import { BLOCKED, FIRST_DISTANCE } from "../../engine/types.ts";
import {
  contains,
  height,
  indexIn,
  modulo,
  spanning,
  width,
  within,
  type Rect,
} from "../../geometry.ts";
import { colours, field } from "../field.ts";
import { parseHex, theme as currentTheme } from "../theme.ts";
import { isCrowd } from "./marks.ts";
import { addLine, boxOf, stroke, type Scene } from "./scene.ts";

/** Below these zooms, a chequer or the lines between squares would only shimmer. */
const CHEQUER_ZOOM = 6;
const LINES_ZOOM = 14;

/** With fewer device pixels than this to a square, uneven squares would show as bands. */
const CRISP_PIXELS = 2;

const tile = new OffscreenCanvas(2, 2);
const bitmap = new OffscreenCanvas(1, 1);

const chequer = computed(() => {
  const pen = tile.getContext("2d")!;
  pen.fillStyle = currentTheme.value.lightSquare;
  pen.fillRect(0, 0, 2, 2);
  pen.fillStyle = currentTheme.value.darkSquare;
  pen.fillRect(0, 0, 1, 1);
  pen.fillRect(1, 1, 1, 1);
  return pen.createPattern(tile, "repeat")!;
});

/** The ends that are too many for marks. Without any, a change of the ends repaints nothing. */
const crowded = computed(() => {
  const { from = [], to = [] } = layout.result.value ?? {};
  const crowds = [from, to].filter(isCrowd);
  return crowds.length > 0 ? crowds.flat() : undefined;
});

/** Paints the field into `bitmap`, a pixel to a square, and gives the squares that it covers. */
const painted = computed((): Rect | undefined => {
  if (!field.result.value) return undefined;
  const { rect, levels, distances } = field.result.value;
  const pen = bitmap.getContext("2d")!;
  const palette = new Uint8Array(4 * (FIRST_DISTANCE + distances.length));
  palette.set([...parseHex(currentTheme.value.blocked), 255], 4 * BLOCKED);
  colours.value.forEach((rgb, index) => palette.set([...rgb, 255], 4 * (FIRST_DISTANCE + index)));
  const image = new ImageData(Number(width(rect)), Number(height(rect)));
  const [pixels, words] = [new Uint32Array(image.data.buffer), new Uint32Array(palette.buffer)];
  for (let i = 0; i < pixels.length; i++) pixels[i] = words[levels[i]!]!;
  const end = [...parseHex(currentTheme.value.end), 255];
  for (const square of crowded.value ?? [])
    if (contains(rect, square)) image.data.set(end, 4 * indexIn(rect, square));
  [bitmap.width, bitmap.height] = [image.width, image.height];
  pen.putImageData(image, 0, 0);
  return { ...rect };
});

export function drawBoard(scene: Scene): void {
  drawChequer(scene);
  drawField(scene);
  drawBlocks(scene);
  if (scene.view.zoom >= LINES_ZOOM) drawLines(scene);
  drawEdges(scene);
}

/** Runs `draw` with a square as the unit, y as on the board, and 0,0 at the corner of `rect`. */
function inSquares({ pen, view }: Scene, rect: Rect, draw: () => void): void {
  const { x, y } = view.pointOf(rect.min);
  pen.save();
  pen.transform(view.zoom, 0, 0, view.zoom * view.down, x, y);
  pen.translate(-0.5, -0.5);
  pen.imageSmoothingEnabled = view.zoom * devicePixelRatio < CRISP_PIXELS;
  draw();
  pen.restore();
}

function drawChequer(scene: Scene): void {
  const { pen, view, theme, visible } = scene;
  const pattern = chequer.value;
  pattern.setTransform({ e: Number(modulo(visible.min.x + visible.min.y, 2n)) });
  pen.fillStyle = view.zoom >= CHEQUER_ZOOM ? pattern : theme.lightSquare;
  inSquares(scene, visible, () =>
    pen.fillRect(0, 0, Number(width(visible)), Number(height(visible))),
  );
}

function drawField(scene: Scene): void {
  const rect = painted.value;
  const isInView = rect && contains(rect, within(rect, scene.visible).min);
  if (isInView) inSquares(scene, rect, () => scene.pen.drawImage(bitmap, 0, 0));
}

/** The field holds these too, but a square that has just been painted should not wait for it. */
function drawBlocks({ pen, view, layout: { question, blocks }, theme, visible }: Scene): void {
  if (field.result.value?.question.block === question.block) return;
  pen.fillStyle = theme.blocked;
  for (const block of blocks) {
    if (contains(visible, block)) pen.fillRect(...boxOf(view, spanning(block, block)));
  }
}

function drawLines({ pen, view, visible }: Scene): void {
  const [left, top, across, along] = boxOf(view, visible);
  pen.fillStyle = "rgb(0 0 0 / 10%)";
  for (let x = view.zoom; x < across - 1; x += view.zoom)
    pen.fillRect(left + x - 0.5, top, 1, along);
  for (let y = view.zoom; y < along - 1; y += view.zoom)
    pen.fillRect(left, top + y - 0.5, across, 1);
}

/** A solid line for an edge, and a dashed one where the board wraps round. */
function drawEdges({ pen, view, layout: { outline, wraps }, theme, visible }: Scene): void {
  const [x, y, across, along] = boxOf(view, visible);
  const [left, top, right, bottom] = [x - 1, y - 1, x + across + 1, y + along + 1];
  const [columns, rows] = [new Path2D(), new Path2D()];
  for (const end of ["min", "max"] as const) {
    const edgeX = end === "min" ? left : right;
    const edgeY = (end === "min") === view.down > 0 ? top : bottom;
    if (visible[end].x === outline[end].x)
      addLine(columns, { x: edgeX, y: top }, { x: edgeX, y: bottom });
    if (visible[end].y === outline[end].y)
      addLine(rows, { x: left, y: edgeY }, { x: right, y: edgeY });
  }
  for (const [path, isWrapped] of [
    [columns, wraps.x],
    [rows, wraps.y],
  ] as const) {
    pen.setLineDash(isWrapped ? [7, 5] : []);
    stroke(pen, path, isWrapped ? theme.end : theme.muted, isWrapped ? 3 : 2);
  }
  pen.setLineDash([]);
}
