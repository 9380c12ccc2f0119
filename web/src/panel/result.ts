// The answer: the distance, the number of routes, and the route that is shown.

import { computed, effect } from "@preact/signals-core";
import { answer, count, faults, layout, routeIndex } from "../answers.ts";
import { onClick, showBusy, showText, showWhile, element } from "../dom.ts";
import { counted, sentence } from "../words.ts";
import { change } from "../state/store.ts";

/** A longer number is set smaller, and is not repeated beside the route. */
const SHORT_DIGITS = 9;

const hasRoute = computed(() => answer.result.value?.distance !== undefined);

export const headline = computed(() => {
  const found = answer.result.value;
  if (faults.value.length > 0 || answer.fault.value) return "No answer";
  if (found) return found.distance === undefined ? "No route" : counted(found.distance, "move");
  return layout.busy.value || answer.busy.value ? "Working…" : "Pick a target";
});

export function startResult(): void {
  showText("headline", () => headline.value);
  showText("detail", detail);
  showBusy("status", () => layout.busy.value || answer.busy.value || count.busy.value);
  showBusy("headline", () => layout.busy.value || answer.busy.value);
  showBusy("detail", () => layout.busy.value || count.busy.value);
  effect(() => {
    const digits = answer.result.value?.distance?.toString().length ?? 0;
    element("headline", HTMLElement).classList.toggle("long", digits > SHORT_DIGITS);
  });

  showWhile("routes", () => hasRoute.value);
  showText("route-number", routeNumber);
  showText("route-text", () => {
    const route = answer.result.value?.route;
    return route?.value?.text ?? route?.fault?.message;
  });
  const previous = onClick("previous-route", () => stepRoute(-1));
  const next = onClick("next-route", () => stepRoute(1));
  effect(() => {
    const routes = count.result.value;
    previous.ariaDisabled = String(routeIndex.value === 0);
    next.ariaDisabled = String(routes !== undefined && routeIndex.value + 1 >= Number(routes));
  });
}

function detail(): string {
  const [fault] = faults.value;
  if (fault) return fault.key ? "See the message in the form." : sentence(fault.message);
  if (answer.fault.value) return sentence(answer.fault.value.message);
  const found = answer.result.value;
  if (!found) return answer.busy.value || layout.busy.value ? "" : "Click a square, or type one.";
  if (found.reason !== undefined) return sentence(found.reason);
  if (count.fault.value) return `The routes were not counted: ${count.fault.value.message}.`;
  return count.result.value
    ? counted(count.result.value, "shortest route")
    : "Counting the routes…";
}

function routeNumber(): string {
  const routes = count.result.value;
  const total = routes && routes.length <= SHORT_DIGITS ? ` of ${routes}` : "";
  return `Route ${routeIndex.value + 1}${total}`;
}

function stepRoute(step: number): void {
  const index = routeIndex.value + step;
  const exists = index >= 0 && (step < 0 || index < Number(count.result.value ?? Infinity));
  if (exists) change({ route: index === 0 ? "" : `${index + 1}` }, stepRoute);
}
