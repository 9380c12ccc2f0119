// A worker's entry point. It is sent the compiled library, then one request at a time.

import { initSync } from "../../generated/leapers_web.js";
import { refusal } from "./attempt.ts";
import { jobs, type Jobs } from "./jobs.ts";
import type { Outcome } from "./types.ts";

export interface Request {
  job: keyof Jobs;
  args: unknown[];
}

async function serve({ job, args }: Request): Promise<void> {
  try {
    const value = await (jobs[job] as (...args: unknown[]) => Promise<object | string>)(...args);
    const arrays = typeof value === "object" ? Object.values(value).filter(ArrayBuffer.isView) : [];
    reply(
      { value },
      arrays.map((array) => array.buffer as ArrayBuffer),
    );
  } catch (error) {
    reply(refusal(error), []);
  }
}

function reply(outcome: Outcome<unknown>, transfer: ArrayBuffer[]): void {
  postMessage(outcome, { transfer });
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) initSync({ module: data });
  else serve(data).catch(reportError);
});
