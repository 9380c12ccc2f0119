// The work that a worker does: each job calls the library and returns plain data.

import * as library from "../../generated/leapers_web.js";
import { parseSquare, type Rect, type Square } from "../geometry.ts";
import { GRID_BYTES } from "../limits.ts";
import type { Question } from "../state/keys.ts";
import { unpack } from "../state/packing.ts";
import type { Answer, Fault, Field, Layout, Move, Outcome, Route, Run } from "./types.ts";

export const jobs = {
  catalogue: async () => ({ pieces: library.pieceNames(), shades: library.shades() }),

  layout: async (question: Question): Promise<Layout> => {
    const page = await open(question);
    const from = attempt(() => parseSquare(page.start()));
    const to = question.to.trim() ? attempt(() => parseSquare(page.target())) : {};
    return {
      question,
      shape: page.shape(),
      outline: parseRect(page.outline()),
      bounds: parseRect(page.bounds()),
      rowsRunDown: page.rowsRunDown(),
      wraps: { x: page.wrap().includes("x"), y: page.wrap().includes("y") },
      lettered: page.lettered,
      notes: page.notes,
      blocks: page.blocks().map(parseSquare),
      moves: page.moves().map(plainMove),
      from: from.value,
      to: to.value,
      faults: [from.fault, to.fault].filter((fault) => fault !== undefined),
    };
  },

  answer: async (question: Question, routeIndex: number): Promise<Answer> => {
    const page = await open(question);
    const { distance, reason } = page.answer();
    if (distance === undefined) return { distance, reason, route: {} };
    const route = attempt((): Route => {
      const { runs, text } = page.route(routeIndex);
      return { start: parseSquare(page.start()), runs: runs.map(parseRun), text };
    });
    return { distance: BigInt(distance), reason, route };
  },

  count: async (question: Question): Promise<string> => (await open(question)).count(),

  field: async (question: Question, rect: Rect): Promise<Field> => {
    const field = (await open(question)).field(corners(rect));
    const { levels, distances } = field;
    field.free();
    return { rect, levels, distances };
  },

  lesson: async (question: Question, topic: string, moves: string): Promise<string> => {
    const page = await open(question);
    return topic === "explain" ? page.explain() : page.growth(moves);
  },

  svg: async (question: Question, rect: Rect, routeIndex: number, moves: string): Promise<string> =>
    (await open(question)).svg(corners(rect), routeIndex, moves ? BigInt(moves) : undefined),

  locate: async (question: Question, text: string): Promise<Square> =>
    parseSquare((await open(question)).locate(text)),

  /** Ends that lie on the board: the question's own where they do. */
  fitEnds: async (question: Question): Promise<Pick<Question, "from" | "to">> => {
    const page = await open(question);
    const [from = "", to = ""] = page.suggestedEnds();
    return {
      from: question.from && attempt(() => page.start()).value ? question.from : from,
      to: attempt(() => page.target()).value ? question.to : to,
    };
  },
};

export type Jobs = typeof jobs;

/** The refusal that a job threw, or undefined if the error is no refusal. */
export function faultOf(error: unknown): Fault | undefined {
  return error instanceof library.Fault ? { key: error.key, message: error.message } : undefined;
}

function attempt<T>(work: () => T): Outcome<T> {
  try {
    return { value: work() };
  } catch (error) {
    const fault = faultOf(error);
    if (!fault) throw error;
    return { fault };
  }
}

let opened: { json: string; page: library.Page } | undefined;

/** Keeps the last question's solver, since a pan asks the same question again and again. */
async function open(question: Question): Promise<library.Page> {
  const json = JSON.stringify(question);
  if (opened?.json !== json) {
    const page = new library.Page(question, await gridFile(question.grid));
    opened?.page.free();
    opened = { json, page };
  }
  return opened.page;
}

async function gridFile(packed: string): Promise<Uint8Array | undefined> {
  try {
    return packed ? await unpack(packed, GRID_BYTES) : undefined;
  } catch {
    throw new library.Fault("board", "the grid in the address is damaged, cut short or too large");
  }
}

function plainMove({ kind, step, most }: library.Step): Move {
  return { kind: kind as Move["kind"], step: parseSquare(step), most };
}

/** Reads a run as the library prints it: `3 x (1,2) (-1,2)`. */
function parseRun(text: string): Run {
  const [repeat = "", , ...moves] = text.split(" ");
  return { repeat: BigInt(repeat), moves: moves.map((move) => parseSquare(move.slice(1, -1))) };
}

function parseRect([x0 = 0n, y0 = 0n, x1 = 0n, y1 = 0n]: BigInt64Array): Rect {
  return { min: { x: x0, y: y0 }, max: { x: x1, y: y1 } };
}

function corners({ min, max }: Rect): BigInt64Array {
  return BigInt64Array.of(min.x, min.y, max.x, max.y);
}
