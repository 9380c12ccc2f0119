// The pane for a class: the Gaussian derivation, or the law of growth, for the numbers on screen.

import { computed, effect } from "@preact/signals-core";
import { answer, layout } from "../answers.ts";
import { element, onClick, showBusy, showText, showWhile } from "../dom.ts";
import { follow } from "../engine/ask.ts";
import { change, state } from "../state/store.ts";
import { setBoard } from "./boards.ts";
import { sentence } from "../words.ts";

const TITLES: Record<string, string> = {
  explain: "The Gaussian derivation",
  growth: "The law of growth",
};

/** The moves for which the law is worked out: the wave's, or else the target's distance. */
export const lawMoves = computed(
  () => state.moves.value || (answer.result.value?.distance?.toString() ?? ""),
);

export function startLesson(): void {
  const lesson = follow("lesson", () => {
    const [laid, topic] = [layout.result.value, state.show.value];
    return laid && topic
      ? [laid.question, topic, topic === "growth" ? lawMoves.value : ""]
      : undefined;
  });
  const buttons = Object.keys(TITLES).map((topic) => {
    const button = onClick(`show-${topic}`, () => {
      change({ show: state.show.value === topic ? "" : topic });
      // On a phone the pane opens above the form, out of sight.
      element("lesson", HTMLElement).scrollIntoView();
    });
    effect(() => {
      button.ariaPressed = String(state.show.value === topic);
    });
    return button;
  });
  onClick("close-lesson", () => {
    buttons.find((button) => button.ariaPressed === "true")?.focus();
    change({ show: "" });
  });
  onClick("use-plane", () => void setBoard({ board: "plane" }));

  showWhile("lesson", () => state.show.value !== "");
  showBusy("lesson-text", () => layout.busy.value || answer.busy.value || lesson.busy.value);
  showText("lesson-title", () => TITLES[state.show.value]);
  showText("lesson-text", () => lesson.result.value);
  showText("lesson-fault", () => lesson.fault.value && sentence(lesson.fault.value.message));
  showWhile("use-plane", () => {
    const laid = layout.result.value;
    const isEmptyPlane = laid?.shape === "plane" && laid.blocks.length === 0;
    return lesson.fault.value !== undefined && !isEmptyPlane;
  });
}
