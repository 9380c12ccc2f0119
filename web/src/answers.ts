// What the library says of the current question. The layout comes first, and the rest follow it,
// so that they never see a question that it has refused.

import { computed } from "@preact/signals-core";
import { follow } from "./engine/ask.ts";
import type { End, Layout } from "./engine/types.ts";
import type { Question } from "./state/keys.ts";
import { followAddress, question, state } from "./state/store.ts";

followAddress();

export const layout = follow("layout", () => [question()], { lingers: true });

/** The question, if both its ends are good. */
const journey = computed(() => {
  const laid = layout.result.value;
  return laid?.from.length && laid.to.length ? laid.question : undefined;
});

export const hasSeveralEnds = computed(() => {
  const laid = layout.result.value;
  return laid !== undefined && (laid.from.length > 1 || laid.to.length > 1);
});

/** Which of the shortest routes is shown, from 0. */
export const routeIndex = computed(() => Number(state.route.value || 1) - 1);

export const answer = follow("answer", () => journey.value && [journey.value, routeIndex.value]);

export const count = follow("count", () =>
  journey.value && !hasSeveralEnds.value ? [journey.value] : undefined,
);

/** What is wrong with the question as it is written. */
export const faults = computed(() =>
  layout.fault.value ? [layout.fault.value] : (layout.result.value?.faults ?? []),
);

/** The question without an end that a job does not need, so that moving it starts no work. */
export function without(end: End, { question: asked, shape }: Layout): Question {
  // A grid's letter is a free square only while the question names it.
  if (asked.grid) return asked;
  // The form of the end may have implied the board.
  return { ...asked, board: asked.board || shape, [end]: "" };
}
