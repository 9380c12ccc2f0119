// The page's state: the one source of every control, the answer and the address.

import { batch, signal, type ReadonlySignal, type Signal } from "@preact/signals-core";
import { respelledPiece } from "../engine/library.ts";
import { readAddress, writeAddress } from "./address.ts";
import { EXAMPLES } from "./examples.ts";
import { dropWaiting, isLink, writeNow, writeSoon } from "./history.ts";
import { KEYS, QUESTION_KEYS, type Key, type Question, type Values } from "./keys.ts";

/** Names changes in a row that Back undoes together, such as the steps of a drag. */
export type Gesture = symbol;

/** A message over the board, perhaps with a button. The next change takes it away. */
export interface Notice {
  text: string;
  offer?: { label: string; accept: () => void };
}

type AllValues = Record<Key, string>;

const signals = Object.fromEntries(KEYS.map((key) => [key, signal("")])) as Record<
  Key,
  Signal<string>
>;

export const state: Record<Key, ReadonlySignal<string>> = signals;

export const notice = signal<Notice | undefined>(undefined);

let last: { gesture: Gesture | undefined; before: AllValues } | undefined;

export function question(values?: AllValues): Question {
  const entries = QUESTION_KEYS.map((key) => [key, values ? values[key] : state[key].value]);
  return Object.fromEntries(entries) as Question;
}

/** Makes a change that Back undoes. A new question starts from its first route, with no wave. */
export function change(values: Values, gesture?: Gesture): void {
  const before = current();
  const changed = KEYS.filter((key) => key in values && values[key] !== before[key]);
  if (changed.length === 0) return;
  const isStep = !gesture || gesture !== last?.gesture;
  if (isStep) {
    writeNow();
    last = { gesture, before };
  }
  const asksAnew = QUESTION_KEYS.some((key) => changed.includes(key));
  notice.value = undefined;
  assign(asksAnew ? { route: "", moves: "", ...values } : values);
  writeSoon(address, isStep);
  if (!gesture) writeNow();
}

/** Makes a change that is no step in the history, such as a pan. */
export function adjust(values: Values): void {
  assign(values);
  writeSoon(address, false);
}

/** The state as it was when the gesture began. */
export function stateBefore(gesture: Gesture): AllValues {
  return last?.gesture === gesture ? last.before : current();
}

/** Takes back what a gesture has changed so far. */
export function undo(gesture: Gesture): void {
  if (last?.gesture !== gesture) return;
  dropWaiting();
  adjust(last.before);
  last = undefined;
}

/** Takes the state from the address, now and whenever the user changes it or goes back. */
export function followAddress(): void {
  window.addEventListener("popstate", load);
  // These end a gesture, and a reload may be the very next thing.
  for (const end of ["pointerup", "click", "keyup"]) window.addEventListener(end, writeNow);
  load();
}

export function address(): string {
  return writeAddress(current());
}

function load(): void {
  dropWaiting();
  last = undefined;
  const { values, damage } = readAddress(location.hash || writeAddress(EXAMPLES[0].values));
  const piece = isLink() ? respelledPiece(values.piece ?? "") : undefined;
  const remarks = [
    damage.length > 0 && `The address is damaged, and parts were left out: ${damage.join("; ")}.`,
    piece && `“${values.piece}” is unclear, so the piece has the moves that version 0.2.0 gave it.`,
  ].filter(Boolean);
  notice.value = remarks.length > 0 ? { text: remarks.join(" ") } : undefined;
  if (piece) values.piece = piece;
  assign(Object.fromEntries(KEYS.map((key) => [key, values[key] ?? ""])));
}

function current(): AllValues {
  return Object.fromEntries(KEYS.map((key) => [key, state[key].peek()])) as AllValues;
}

function assign(values: Values): void {
  batch(() => {
    for (const key of KEYS) signals[key].value = values[key] ?? signals[key].peek();
  });
}
