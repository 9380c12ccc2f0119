// Fits the rest of a question to a new board, and changes as little as it can.

import { Page } from "../../generated/leapers_web.js";
import type { Question } from "../state/keys.ts";
import { attempt } from "./attempt.ts";
import type { Fault } from "./types.ts";

/** The settings that some boards cannot have. They go back to their defaults. */
const DROPPED = ["base", "block", "wrap"] as const;

export interface Fitted {
  question: Question;
  /** Why the board is refused even so. */
  fault: Fault | undefined;
}

export function fit(question: Question, gridFile?: Uint8Array): Fitted {
  // The piece is left out, since it may be slow to prepare and fits every board.
  const piece = question.piece && "knight";
  const { value: page, fault } = attempt(
    () => new Page({ ...question, piece, method: "" }, gridFile),
  );
  if (!page) {
    const key = DROPPED.find((dropped) => dropped === fault?.key && question[dropped]);
    if (key === "block" && hasTypo(question)) return { question, fault: undefined };
    return key ? fit({ ...question, [key]: "" }, gridFile) : { question, fault };
  }
  const [from = "", to = ""] = page.suggestedEnds();
  const fitted = {
    ...question,
    from: attempt(() => page.starts()).fault ? from : question.from,
    to: question.to && attempt(() => page.targets()).fault ? to : question.to,
  };
  const refused = attempt(() => page.admit()).fault;
  page.free();
  return { question: fitted, fault: refused };
}

/** Whether even the plane refuses the blocked squares. The user should mend them, not lose them. */
function hasTypo(question: Question): boolean {
  const plane = { ...question, piece: "", method: "", board: "plane", base: "", wrap: "" };
  return attempt(() => new Page(plane).free()).fault !== undefined;
}
