// Runs requests in a worker, the newest first.

import { compiled } from "./library.ts";
import type { Outcome } from "./types.ts";
import LibraryWorker from "./worker.ts?worker&inline";
import type { Request } from "./worker.ts";

/** How long a newer request waits for an older one. Most end sooner than a new worker starts. */
const PATIENCE_MS = 300;

/**
 * One worker, with at most one request running and one waiting. WebAssembly cannot be interrupted
 * without shared memory, which a page on a disk cannot have, so to cancel is to end the worker.
 */
export class Runner<T> {
  readonly #deliver: (outcome: Outcome<T>, isNewest: boolean) => void;
  #worker: Worker | undefined;
  #isRunning = false;
  #waiting: Request | undefined;
  #timer: number | undefined;

  constructor(deliver: (outcome: Outcome<T>, isNewest: boolean) => void) {
    this.#deliver = deliver;
  }

  /** Unless it `cancels`, the request waits for the running one however long that takes. */
  run(request: Request, cancels = true): void {
    this.#waiting = request;
    if (!this.#isRunning) return this.#startWaiting();
    if (!cancels) return;
    this.#timer ??= window.setTimeout(() => {
      this.#endWorker();
      this.#startWaiting();
    }, PATIENCE_MS);
  }

  /** Drops every request. An idle worker stays for the next one. */
  cancel(): void {
    this.#waiting = undefined;
    if (this.#isRunning) this.#endWorker();
    this.#startWaiting();
  }

  close(): void {
    this.cancel();
    this.#endWorker();
  }

  #startWaiting(): void {
    clearTimeout(this.#timer);
    const request = this.#waiting;
    this.#timer = this.#waiting = undefined;
    this.#isRunning = request !== undefined;
    if (request) (this.#worker ??= this.#startWorker()).postMessage(request);
  }

  #startWorker(): Worker {
    const worker = new LibraryWorker();
    worker.addEventListener("message", ({ data }: MessageEvent<Outcome<T>>) => {
      if (worker === this.#worker) this.#finish(data);
    });
    worker.addEventListener("error", (event) => {
      if (worker !== this.#worker) return;
      event.preventDefault();
      this.#endWorker();
      const message = `the browser stopped this work, perhaps for want of memory (${event.message})`;
      this.#finish({ fault: { key: "", message } });
    });
    worker.postMessage(compiled);
    return worker;
  }

  #finish(outcome: Outcome<T>): void {
    const isNewest = this.#waiting === undefined;
    this.#startWaiting();
    this.#deliver(outcome, isNewest);
  }

  #endWorker(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
