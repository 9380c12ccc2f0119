// The page's state, kept in step with the address and the browser's history.

import { batch, signal, type ReadonlySignal, type Signal } from "@preact/signals-core";
import { readAddress, writeAddress } from "./address.ts";
import { EXAMPLES } from "./examples.ts";
import { KEYS, QUESTION_KEYS, type Key, type Question, type Values } from "./keys.ts";

/** Safari refuses more than about three changes of the address a second. */
const ADDRESS_DELAY_MS = 350;

const signals = Object.fromEntries(KEYS.map((key) => [key, signal("")])) as Record<
  Key,
  Signal<string>
>;

export const state: Record<Key, ReadonlySignal<string>> = signals;

/** What was wrong with the address that was last opened. */
export const damage = signal<string[]>([]);

let lastGesture: unknown;
let addressTimer: number | undefined;

export function question(): Question {
  return Object.fromEntries(QUESTION_KEYS.map((key) => [key, state[key].value])) as Question;
}

/**
 * Makes a change that Back undoes. Changes in a row that name one `gesture`, such as the steps of
 * a drag, are undone together. A new question starts again from its first route.
 */
export function change(values: Values, gesture: unknown = Symbol()): void {
  const changed = KEYS.filter((key) => key in values && values[key] !== state[key].peek());
  if (changed.length === 0) return;
  const asksAnew = QUESTION_KEYS.some((key) => changed.includes(key));
  const all = asksAnew ? { route: "", moves: "", ...values } : values;
  damage.value = [];
  if (gesture === lastGesture) return adjust(all);
  lastGesture = gesture;
  if (addressTimer !== undefined) replaceAddress();
  assign(all);
  history.pushState(null, "", address());
}

/** Makes a change that is no step in the history, such as a pan. */
export function adjust(values: Values): void {
  assign(values);
  addressTimer ??= window.setTimeout(replaceAddress, ADDRESS_DELAY_MS);
}

/** Takes the state from the address, now and whenever the user changes it or goes back. */
export function followAddress(): void {
  const load = (): void => {
    cancelReplacement();
    lastGesture = undefined;
    const read = readAddress(location.hash || writeAddress(EXAMPLES[0].values));
    damage.value = read.damage;
    assign(Object.fromEntries(KEYS.map((key) => [key, read.values[key] ?? ""])));
  };
  window.addEventListener("popstate", load);
  load();
}

export function address(): string {
  return writeAddress(Object.fromEntries(KEYS.map((key) => [key, state[key].peek()])));
}

function assign(values: Values): void {
  batch(() => {
    for (const key of KEYS) signals[key].value = values[key] ?? signals[key].peek();
  });
}

function replaceAddress(): void {
  cancelReplacement();
  history.replaceState(null, "", address());
}

function cancelReplacement(): void {
  clearTimeout(addressTimer);
  addressTimer = undefined;
}
