// The pane for a class: the Gaussian derivation, or the law of growth, for the numbers on screen.

import { computed, effect } from "@preact/signals-core";
import { answer, faults, hasSeveralEnds, layout, without } from "../answers.ts";
import { element, onClick, showBusy, showText, showWhile } from "../dom.ts";
import { follow, type Followed } from "../engine/ask.ts";
import { isLeaper, movesOf } from "../engine/library.ts";
import type { Layout } from "../engine/types.ts";
import { change, state } from "../state/store.ts";
import { sentence } from "../words.ts";
import { setBoard } from "./boards.ts";

interface Lesson {
  title: string;
  /** What is shown until the text has come. */
  working: string;
  text: Followed<string>;
  /** Whether the empty plane has this lesson for the question's piece and ends. */
  suitsPlane: (laid: Layout) => boolean;
}

/** The moves for which the law is worked out: the wave's, or else the target's distance. */
export const lawMoves = computed(
  () => state.moves.value || (answer.result.value?.distance?.toString() ?? ""),
);

const LESSONS: Record<string, Lesson> = {
  explain: {
    title: "The Gaussian derivation",
    working: "Deriving the distance…",
    text: follow("explain", () => {
      const laid = layout.result.value;
      return laid && state.show.value === "explain" ? [laid.question] : undefined;
    }),
    suitsPlane: ({ question, to }) =>
      isLeaper(question.piece) && to.length > 0 && !hasSeveralEnds.value,
  },
  growth: {
    title: "The law of growth",
    working: "Proving the law… For a piece with long leaps this can take a minute.",
    text: follow(
      "growth",
      () => {
        const laid = layout.result.value;
        if (!laid || state.show.value !== "growth") return undefined;
        // On the empty plane every start has the same law.
        const anyStart = isEmptyPlane(laid) && laid.from.length === 1 && { from: "" };
        return [{ ...without("to", laid), ...anyStart }, lawMoves.value];
      },
      { isPatient: true },
    ),
    suitsPlane: ({ question, from }) => from.length === 1 && hasFinitelyManyMoves(question.piece),
  },
};

const lesson = computed(() => LESSONS[state.show.value]);

export function startLesson(): void {
  const buttons = Object.keys(LESSONS).map((topic) => {
    const button = onClick(`show-${topic}`, () => {
      change({ show: state.show.value === topic ? "" : topic });
      // On a phone the pane opens above the form, out of sight.
      if (lesson.value) element("lesson", HTMLElement).scrollIntoView();
    });
    effect(() => {
      button.ariaPressed = String(state.show.value === topic);
    });
    return button;
  });
  onClick("close-lesson", () => {
    const opener = buttons.find((button) => button.ariaPressed === "true");
    change({ show: "" });
    opener?.focus();
  });
  onClick("use-plane", () => setBoard({ board: "plane", block: "" }));

  showWhile("lesson", () => lesson.value !== undefined);
  showBusy("lesson-text", () => layout.busy.value || (lesson.value?.text.busy.value ?? false));
  showText("lesson-title", () => lesson.value?.title);
  showText("lesson-text", () => lesson.value?.text.result.value);
  showText("lesson-fault", () => {
    const fault = lesson.value?.text.fault.value ?? layout.fault.value;
    return fault && sentence(fault.message);
  });
  showText("lesson-working", () => {
    const text = lesson.value?.text;
    return text?.busy.value && !text.result.value && !text.fault.value ? lesson.value?.working : "";
  });
  showWhile("use-plane", () => {
    const laid = layout.result.value;
    if (!laid || !lesson.value?.text.fault.value || faults.value.length > 0) return false;
    return !isEmptyPlane(laid) && lesson.value.suitsPlane(laid);
  });
}

function isEmptyPlane({ shape, blocks }: Layout): boolean {
  return shape === "plane" && blocks.length === 0;
}

/** A rider without a limit has endlessly many moves, and so no law. */
function hasFinitelyManyMoves(piece: string): boolean {
  return movesOf(piece, false)?.every(({ most }) => most < Infinity) ?? false;
}
