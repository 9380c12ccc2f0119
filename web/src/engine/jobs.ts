// The work that a worker does: each job calls the library and returns plain data.

import * as library from "../../generated/leapers_web.js";
import { parseSquare, type Rect, type Square } from "../geometry.ts";
import { GRID_BYTES } from "../limits.ts";
import { isSameQuestion, type Question } from "../state/keys.ts";
import { unpack } from "../state/packing.ts";
import { attempt } from "./attempt.ts";
import { fit, type Fitted } from "./fit.ts";
import type { Answer, Count, Drawing, Field, Layout, Route, Run } from "./types.ts";

export const jobs = {
  layout: async (question: Question): Promise<Layout> => {
    const page = await open(question);
    const from = attempt(() => page.starts().map(parseSquare));
    const to = question.to.trim() ? attempt(() => page.targets().map(parseSquare)) : {};
    return {
      question,
      shape: page.shape(),
      outline: parseRect(page.outline()),
      bounds: parseRect(page.bounds()),
      rowsRunDown: page.rowsRunDown(),
      wraps: { x: page.wrap().includes("x"), y: page.wrap().includes("y") },
      lettered: page.lettered,
      note: page.note,
      blocks: pairs(page.blocks()),
      from: from.value ?? [],
      to: to.value ?? [],
      faults: [from.fault, to.fault].filter((fault) => fault !== undefined),
    };
  },

  answer: async (question: Question, routeIndex: number): Promise<Answer> => {
    const page = await open(question);
    const { distance, reason } = page.answer();
    if (distance === undefined) return { distance, reason, route: {} };
    const route = attempt((): Route => {
      const { start, runs, text } = page.route(routeIndex);
      return { start: parseSquare(start), runs: runs.map(parseRun), text };
    });
    return { distance: BigInt(distance), reason, route };
  },

  count: async (question: Question): Promise<Count> => {
    const page = await open(question);
    const routes = page.count();
    if (routes === undefined) return { routes, canList: false };
    return { routes: BigInt(routes), canList: !attempt(() => page.route(1)).fault };
  },

  field: async (question: Question, toTargets: boolean, rect: Rect): Promise<Field> => {
    const field = (await open(question)).field(corners(rect), toTargets);
    const { levels, distances } = field;
    field.free();
    return { question, toTargets, rect, levels, distances };
  },

  explain: async (question: Question): Promise<string> => (await open(question)).explain(),

  growth: async (question: Question, moves: string): Promise<string> =>
    (await open(question)).growth(moves),

  svg: async (
    question: Question,
    { rect, toTargets, moves, legs, title }: Drawing,
  ): Promise<string> => {
    const numbers = legs.flatMap(({ from, move }) => [from.x, from.y, move.x, move.y]);
    const page = await open(question);
    return page.svg(corners(rect), toTargets, moves, BigInt64Array.from(numbers), title);
  },

  locate: async (question: Question, text: string): Promise<Square> =>
    parseSquare((await open(question)).locate(text)),

  fit: async (question: Question): Promise<Fitted> => fit(question, await gridFile(question.grid)),
};

export type Jobs = typeof jobs;

let opened: { question: Question; page: library.Page } | undefined;

/** Keeps the last question's solver and law, since a pan or the wave asks it again and again. */
async function open(question: Question): Promise<library.Page> {
  if (!opened || !isSameQuestion(opened.question, question)) {
    const page = new library.Page(question, await gridFile(question.grid));
    opened?.page.free();
    opened = { question, page };
  }
  opened.page.admit();
  return opened.page;
}

async function gridFile(packed: string): Promise<Uint8Array | undefined> {
  try {
    return packed ? await unpack(packed, GRID_BYTES) : undefined;
  } catch {
    throw new library.Fault("board", "the grid in the address is damaged, cut short or too large");
  }
}

/** Reads a run as the library prints it: `3 x (1,2) (-1,2)`. */
function parseRun(text: string): Run {
  const [repeat = "", , ...moves] = text.split(" ");
  return { repeat: BigInt(repeat), moves: moves.map((move) => parseSquare(move.slice(1, -1))) };
}

function pairs(numbers: BigInt64Array): Square[] {
  const length = numbers.length / 2;
  return Array.from({ length }, (_, i) => ({ x: numbers[2 * i]!, y: numbers[2 * i + 1]! }));
}

function parseRect([x0 = 0n, y0 = 0n, x1 = 0n, y1 = 0n]: BigInt64Array): Rect {
  return { min: { x: x0, y: y0 }, max: { x: x1, y: y1 } };
}

function corners({ min, max }: Rect): BigInt64Array {
  return BigInt64Array.of(min.x, min.y, max.x, max.y);
}
