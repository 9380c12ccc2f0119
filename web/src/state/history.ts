// Writes the address into the browser's history, no longer and no oftener than browsers allow.

import { signal } from "@preact/signals-core";
import { ADDRESS_LENGTH } from "../limits.ts";

/** Safari throws at the hundredth change of the address in 30 seconds. */
const MOST_WRITES = 90;
const PERIOD_MS = 30_000;

/** How often a change that goes on, such as a pan, is written. It leaves writes for clicks. */
const DELAY_MS = 500;

/** The state of each entry that the page writes. */
const OUR_OWN = "written";

/** Why the address is not the current question's, if it is not. */
export const addressFault = signal<"too long" | "refused" | undefined>(undefined);

/** What has yet to be written. A step is a new entry of the history, which Back undoes. */
let waiting: { address: () => string; isStep: boolean } | undefined;
let timer: number | undefined;
let writeTimes: number[] = [];

export function writeSoon(address: () => string, isStep: boolean): void {
  waiting = { address, isStep: isStep || (waiting?.isStep ?? false) };
  timer ??= window.setTimeout(writeNow, DELAY_MS);
}

/** Writes whatever waits. If the browser allows no more writes just now, it is tried again. */
export function writeNow(): void {
  if (!waiting) return;
  stopTimer();
  writeTimes = writeTimes.filter((time) => performance.now() - time < PERIOD_MS);
  if (writeTimes.length >= MOST_WRITES) return writeSoon(waiting.address, false);
  const address = waiting.address();
  if (address.length > ADDRESS_LENGTH) {
    addressFault.value = "too long";
    return;
  }
  try {
    writeTimes.push(performance.now());
    history[waiting.isStep ? "pushState" : "replaceState"](OUR_OWN, "", address);
    dropWaiting();
  } catch {
    addressFault.value = "refused";
    writeSoon(waiting.address, false);
  }
}

/** Whether the address came from outside, and so perhaps from an earlier version. */
export function isLink(): boolean {
  return history.state !== OUR_OWN;
}

export function dropWaiting(): void {
  stopTimer();
  waiting = addressFault.value = undefined;
}

function stopTimer(): void {
  clearTimeout(timer);
  timer = undefined;
}
