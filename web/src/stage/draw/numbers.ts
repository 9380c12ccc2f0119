// The distances written in their squares, when they fit.

import { BLOCKED, FIRST_DISTANCE } from "../../engine/types.ts";
import { height, width } from "../../geometry.ts";
import { colours, distanceOf, field, levelAt } from "../field.ts";
import { BLACK, isLight, WHITE } from "../theme.ts";
import { addLine, stroke, type Scene } from "./scene.ts";

/** Pixels. Smaller squares are too many to letter at every frame, and smaller type is unreadable. */
const LEAST_ZOOM = 19;
const LEAST_TYPE = 9;
const LEAST_TYPE_ON_SEVERAL_LINES = 12;

/** As shares of the type size. */
const DIGIT_WIDTH = 0.62;
const LINE_HEIGHT = 1.1;

/** The share of a square that text may take. */
const TEXT_ROOM = 0.86;

const DIGITS_A_LINE = 6;
const LAST_DIGITS = 2;

/** A way to write a number in a square. */
interface Lettering {
  size: number;
  lines: (digits: string) => string[];
}

/** The ways to write a number, the best first: whole, on several lines, or only its end. */
const FORMS: Lettering["lines"][] = [
  (digits) => [digits],
  (digits) =>
    digits.match(new RegExp(`.{1,${DIGITS_A_LINE}}(?=(.{${DIGITS_A_LINE}})*$)`, "g")) ?? [],
  (digits) => [digits.length > LAST_DIGITS ? `…${digits.slice(-LAST_DIGITS)}` : digits],
];

/** The best way to write numbers up to `longest` in a box of `side` pixels, if there is any. */
export function letteringFor(longest: bigint, side: number): Lettering | undefined {
  for (const lines of FORMS) {
    const sample = lines(`${longest}`);
    const columns = Math.max(...sample.map((line) => line.replace("…", "00").length));
    const room = (side * TEXT_ROOM) / Math.max(columns * DIGIT_WIDTH, sample.length * LINE_HEIGHT);
    const size = Math.floor(Math.min(room, 7 + side / 5));
    if (size >= (sample.length > 1 ? LEAST_TYPE_ON_SEVERAL_LINES : LEAST_TYPE))
      return { lines, size };
  }
  return undefined;
}

export function writeLines(
  pen: CanvasText,
  lines: string[],
  x: number,
  y: number,
  size: number,
): void {
  // Digits have no descenders, so they sit a little above the middle of their line.
  const top = y + size * 0.06 - ((lines.length - 1) * size * LINE_HEIGHT) / 2;
  lines.forEach((line, row) => pen.fillText(line, x, top + row * size * LINE_HEIGHT));
}

/** Writes each distance, and crosses each blocked square. */
export function drawNumbers({ pen, view, theme, visible }: Scene): void {
  const [shown, shades] = [field.result.value, colours.value];
  if (!shown || view.zoom < LEAST_ZOOM) return;
  const lettering = letteringFor(shown.distances.at(-1) ?? 0n, view.zoom);
  const crosses = new Path2D();
  const first = view.pointOf(visible.min);
  const centresByLevel = new Map<number, [number, number][]>();
  for (let row = 0; row < height(visible); row++) {
    for (let column = 0; column < width(visible); column++) {
      const square = { x: visible.min.x + BigInt(column), y: visible.min.y + BigInt(row) };
      const level = levelAt(shown, square);
      if (level === undefined || level >= FIRST_DISTANCE + shades.length) continue;
      if (!centresByLevel.has(level)) centresByLevel.set(level, []);
      centresByLevel
        .get(level)
        ?.push([first.x + column * view.zoom, first.y + row * view.zoom * view.down]);
    }
  }
  const arm = view.zoom * 0.15;
  for (const [x, y] of centresByLevel.get(BLOCKED) ?? []) {
    addLine(crosses, { x: x - arm, y: y - arm }, { x: x + arm, y: y + arm });
    addLine(crosses, { x: x - arm, y: y + arm }, { x: x + arm, y: y - arm });
  }
  stroke(pen, crosses, theme.muted, Math.max(1, view.zoom / 30));
  if (!lettering) return;
  pen.font = `${lettering.size}px ${theme.font}`;
  pen.globalAlpha = 0.85;
  for (const [level, centres] of centresByLevel) {
    const distance = distanceOf(shown, level);
    if (distance === undefined) continue;
    const lines = lettering.lines(`${distance}`);
    pen.fillStyle = isLight(shades[level - FIRST_DISTANCE]!) ? BLACK : WHITE;
    for (const [x, y] of centres) writeLines(pen, lines, x, y, lettering.size);
  }
  pen.globalAlpha = 1;
}
