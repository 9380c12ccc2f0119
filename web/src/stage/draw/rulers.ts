// Coordinates along the foot and the left of the board, or of the view where the board passes it.

import { modulo } from "../../geometry.ts";
import { fileName, rankName } from "../../words.ts";
import { boxOf, type Scene } from "./scene.ts";

/** Pixels. */
const TYPE_SIZE = 11;
const FOOT_HEIGHT = 20;
const SIDE_WIDTH = 26;
const EDGE_GAP = 3;
const LABEL_GAP = 16;

export function drawRulers(scene: Scene): void {
  const { pen, view, theme, visible } = scene;
  const [left, top, , along] = boxOf(view, visible);
  const foot = Math.min(top + along + EDGE_GAP, view.size.height - FOOT_HEIGHT);
  const side = Math.max(left - EDGE_GAP, SIDE_WIDTH);
  pen.fillStyle = theme.table;
  pen.fillRect(0, foot, view.size.width, view.size.height);
  pen.fillRect(side - SIDE_WIDTH, 0, SIDE_WIDTH, view.size.height);
  pen.font = `${TYPE_SIZE}px ${theme.font}`;
  pen.fillStyle = theme.muted;
  labelColumns(scene, foot, side);
  labelRows(scene, foot, side);
}

function labelColumns({ pen, view, layout, visible }: Scene, foot: number, side: number): void {
  const label = (x: bigint): string => fileName(layout, x) ?? `${x}`;
  const widest = widthOf(pen, [label(visible.min.x), label(visible.max.x)]);
  for (const x of ticks(visible.min.x, visible.max.x, (widest + LABEL_GAP) / view.zoom)) {
    const point = view.pointOf({ x, y: visible.min.y });
    const isWhole = point.x - widest / 2 > side && point.x + widest / 2 < view.size.width;
    if (isWhole) pen.fillText(label(x), point.x, foot + FOOT_HEIGHT / 2);
  }
}

/** Labels that are too wide for the ruler run up it. */
function labelRows({ pen, view, layout, visible }: Scene, foot: number, side: number): void {
  const label = (y: bigint): string => rankName(layout, y) ?? `${y}`;
  const widest = widthOf(pen, [label(visible.min.y), label(visible.max.y)]);
  const isTurned = widest > SIDE_WIDTH - EDGE_GAP;
  const length = isTurned ? widest : TYPE_SIZE;
  for (const y of ticks(visible.min.y, visible.max.y, (length + LABEL_GAP) / view.zoom)) {
    const point = view.pointOf({ x: visible.min.x, y });
    if (point.y - length / 2 < 0 || point.y + length / 2 > foot) continue;
    pen.save();
    pen.translate(side - SIDE_WIDTH / 2, point.y);
    if (isTurned) pen.rotate(-Math.PI / 2);
    pen.fillText(label(y), 0, 0);
    pen.restore();
  }
}

function widthOf(pen: CanvasText, labels: string[]): number {
  return Math.max(...labels.map((label) => pen.measureText(label).width));
}

/** The multiples from `first` to `last` of a round step that is at least `leastStep`. */
function* ticks(first: bigint, last: bigint, leastStep: number): Generator<bigint> {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(leastStep)));
  const step = BigInt(power * ([1, 2, 5].find((factor) => factor * power >= leastStep) ?? 10));
  for (let tick = first + modulo(-first, step); tick <= last; tick += step) yield tick;
}
