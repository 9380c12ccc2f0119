// What the library says of the current question. The layout comes first, and the rest follow it,
// so that they never see a question that it has refused.

import { computed } from "@preact/signals-core";
import { askOnce, follow } from "./engine/ask.ts";
import { followAddress, question, state } from "./state/store.ts";

followAddress();

export const layout = follow("layout", () => [question()], { lingers: true });

/** The question, if both its ends are good. */
const journey = computed(() => {
  const laid = layout.result.value;
  return laid?.from && laid.to ? laid.question : undefined;
});

/** Which of the shortest routes is shown, from 0. */
export const routeIndex = computed(() => Number(state.route.value || 1) - 1);

export const answer = follow("answer", () => journey.value && [journey.value, routeIndex.value]);

export const count = follow("count", () => journey.value && [journey.value]);

export const faults = computed(() =>
  layout.fault.value ? [layout.fault.value] : (layout.result.value?.faults ?? []),
);

const { value: known, fault } = await askOnce("catalogue");
if (!known) throw new Error(fault?.message);

/** The named pieces, and the palette's shades as red, green and blue bytes. */
export const catalogue = known;
