// The answer: the distance, the number of routes, and the route that is shown.

import { computed, effect } from "@preact/signals-core";
import { answer, count, faults, hasSeveralEnds, layout, routeIndex } from "../answers.ts";
import { element, enableWhile, onClick, showBusy, showText, showWhile } from "../dom.ts";
import { change } from "../state/store.ts";
import { counted, sentence } from "../words.ts";

/** A longer distance is set smaller, and a longer count is not repeated between the arrows. */
const SHORT_DISTANCE = 999n;
const SHORT_COUNT = 99_999n;

/** A count from here on takes several lines. */
const LONG_COUNT = 10n ** 50n;

const STEPPING = Symbol();

/** The answer, unless the question has since gone wrong. */
const found = computed(() => (faults.value.length > 0 ? undefined : answer.result.value));

const isWorking = computed(() => layout.busy.value || answer.busy.value);

const hasLongCount = computed(
  () => found.value?.distance !== undefined && (count.result.value?.routes ?? 0n) >= LONG_COUNT,
);

/** How many routes the arrows can show. */
const listed = computed(() => {
  const routes = count.result.value;
  return routes?.canList ? Number(routes.routes) : 1;
});

export const headline = computed(() => {
  if (faults.value.length > 0 || answer.fault.value) return "No answer";
  if (!found.value) return isWorking.value ? "Working…" : "Pick a target";
  return found.value.distance === undefined ? "No route" : counted(found.value.distance, "move");
});

export function startResult(): void {
  showText("headline", () => headline.value);
  showText("detail", detail);
  showBusy("result", () => isWorking.value || count.busy.value);
  showBusy("headline", () => isWorking.value);
  showBusy("detail", () => layout.busy.value || count.busy.value);
  effect(() => {
    const isLong = (found.value?.distance ?? 0n) > SHORT_DISTANCE;
    element("result", HTMLElement).classList.toggle("long", isLong);
    element("detail", HTMLElement).classList.toggle("long-count", hasLongCount.value);
  });

  showWhile("routes", () => found.value?.distance !== undefined);
  showText("route-number", routeNumber);
  showText("route-text", () => found.value?.route.value?.text);
  showText("route-fault", () => {
    const fault = found.value?.route.fault;
    return fault && `No route is shown: ${fault.message}.`;
  });
  onClick("previous-route", () => showRoute(Math.min(routeIndex.value, listed.value) - 1));
  onClick("next-route", () => showRoute(routeIndex.value + 1));
  enableWhile("previous-route", () => routeIndex.value > 0);
  enableWhile("next-route", () => routeIndex.value + 1 < listed.value);
}

function detail(): string {
  const fault = faults.value[0] ?? answer.fault.value;
  if (fault) return sentence(fault.message);
  if (!found.value) return isWorking.value ? "" : "Click a square, or type one.";
  if (found.value.reason !== undefined) return sentence(found.value.reason);
  if (hasSeveralEnds.value) return severalEnds();
  if (count.fault.value) return `The routes were not counted: ${count.fault.value.message}.`;
  if (!count.result.value) return "Counting the routes…";
  const { routes } = count.result.value;
  if (routes === undefined) return "Infinitely many shortest routes";
  // The words come first, since the end of such a number must be scrolled to.
  if (hasLongCount.value) return `Shortest routes, in ${`${routes}`.length} digits: ${routes}`;
  return counted(routes, "shortest route");
}

function severalEnds(): string {
  const { from = [], to = [] } = layout.result.value ?? {};
  const clauses = [
    from.length > 1 && `from the nearest of ${from.length} starts`,
    to.length > 1 && `to the nearest of ${to.length} targets`,
  ];
  return sentence(clauses.filter(Boolean).join(" "));
}

function routeNumber(): string {
  if (found.value?.route.fault) return "";
  const routes = count.result.value?.routes;
  const total = routes && routes <= SHORT_COUNT ? ` of ${routes}` : "";
  return `Route ${routeIndex.value + 1}${total}`;
}

function showRoute(index: number): void {
  change({ route: index === 0 ? "" : `${index + 1}` }, STEPPING);
}
