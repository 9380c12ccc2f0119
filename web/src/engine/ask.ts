// The two ways to have a job done: once, or again whenever its arguments change.

import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals-core";
import type { Jobs } from "./jobs.ts";
import { Runner } from "./runner.ts";
import type { Fault, Outcome } from "./types.ts";

type Result<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

/** How long the outcome of an earlier question stays. To clear it at once would make drags flicker. */
const LINGER_MS = 400;

/** A job's latest outcome. While `busy` holds, it belongs to earlier arguments. */
export interface Followed<T> {
  result: ReadonlySignal<T | undefined>;
  fault: ReadonlySignal<Fault | undefined>;
  busy: ReadonlySignal<boolean>;
}

export function askOnce<Job extends keyof Jobs>(
  job: Job,
  ...args: Parameters<Jobs[Job]>
): Promise<Outcome<Result<Job>>> {
  return new Promise((resolve) => {
    const runner = new Runner<Result<Job>>((outcome) => {
      runner.close();
      resolve(outcome);
    });
    runner.run({ job, args });
  });
}

/**
 * Runs a job, in a worker of its own, for every new value of `wanted()`; undefined clears it.
 * The job's first argument is the question. Unless the outcome `lingers`, a new question soon clears
 * it. A job that `isPatient` is cancelled only by a new question, so that its worker keeps what it
 * has found for the other arguments.
 */
export function follow<Job extends keyof Jobs>(
  job: Job,
  wanted: () => Parameters<Jobs[Job]> | undefined,
  { lingers = false, isPatient = false } = {},
): Followed<Result<Job>> {
  const outcome = signal<Outcome<Result<Job>>>({});
  const busy = signal(false);
  let asked: string[] = [];
  let isOutdated = false;
  let timer: number | undefined;

  const clearSoon = (): void => {
    if (isOutdated && !lingers) timer ??= window.setTimeout(() => (outcome.value = {}), LINGER_MS);
  };
  const deliver = (delivered: Outcome<Result<Job>>, isNewest: boolean): void => {
    clearTimeout(timer);
    timer = undefined;
    isOutdated &&= !isNewest;
    clearSoon();
    batch(() => {
      outcome.value = delivered;
      busy.value = !isNewest;
    });
  };
  const runner = new Runner(deliver);
  effect(() => {
    const args = wanted();
    const [before, now] = [asked, args?.map(toJson) ?? []];
    if (now.join() === before.join()) return;
    asked = now;
    if (args) {
      const isNewQuestion = now[0] !== before[0];
      isOutdated ||= isNewQuestion;
      clearSoon();
      busy.value = true;
      runner.run({ job, args }, isNewQuestion || !isPatient);
    } else {
      runner.cancel();
      deliver({}, true);
    }
  });
  return {
    result: computed(() => outcome.value.value),
    fault: computed(() => outcome.value.fault),
    busy,
  };
}

function toJson(value: unknown): string {
  return JSON.stringify(value, (_, item) => (typeof item === "bigint" ? `${item}` : item));
}
