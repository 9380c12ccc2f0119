// The library throws its refusals, and the page treats them as values.

import { Fault } from "../../generated/leapers_web.js";
import type { Outcome } from "./types.ts";

export function attempt<T>(work: () => T): Outcome<T> {
  try {
    return { value: work() };
  } catch (error) {
    return refusal(error);
  }
}

/** The refusal that was thrown. Any other error is thrown on. */
export function refusal(error: unknown): Outcome<never> {
  if (error instanceof Fault) return { fault: { key: error.key, message: error.message } };
  throw error;
}
