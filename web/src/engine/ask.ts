// The two ways to have a job done: once, or again whenever its arguments change.

import { batch, computed, effect, signal, type ReadonlySignal } from "@preact/signals-core";
import type { Jobs } from "./jobs.ts";
import { Runner } from "./runner.ts";
import type { Fault, Outcome } from "./types.ts";

type Result<Job extends keyof Jobs> = Awaited<ReturnType<Jobs[Job]>>;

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

/** Runs a job, in a worker of its own, for every new value of `wanted()`; undefined clears it. */
export function follow<Job extends keyof Jobs>(
  job: Job,
  wanted: () => Parameters<Jobs[Job]> | undefined,
): Followed<Result<Job>> {
  const outcome = signal<Outcome<Result<Job>>>({});
  const busy = signal(false);
  const deliver = (delivered: Outcome<Result<Job>>, isNewest: boolean): void =>
    batch(() => {
      outcome.value = delivered;
      busy.value = !isNewest;
    });
  const runner = new Runner(deliver);
  let asked: string | undefined;
  effect(() => {
    const args = wanted();
    const json = JSON.stringify(args, (_, item) => (typeof item === "bigint" ? `${item}` : item));
    if (json === asked) return;
    asked = json;
    if (args) {
      busy.value = true;
      runner.run({ job, args });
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
