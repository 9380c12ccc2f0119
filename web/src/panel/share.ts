// Taking the answer away: as a picture, a link or a command.

import { computed, effect, signal } from "@preact/signals-core";
import { answer, faults, layout } from "../answers.ts";
import { enableWhile, onClick, showText } from "../dom.ts";
import { askOnce } from "../engine/ask.ts";
import type { Outcome } from "../engine/types.ts";
import { within } from "../geometry.ts";
import { legs } from "../stage/draw/route.ts";
import { field, toTargets, waveMoves } from "../stage/field.ts";
import { viewport } from "../stage/view.ts";
import { commandLine } from "../state/command.ts";
import { addressFault } from "../state/history.ts";
import { address, state } from "../state/store.ts";
import { writtenStart } from "./form.ts";
import { lawMoves } from "./lesson.ts";
import { caption, snapshot } from "./snapshot.ts";

/** How long the browser has to fetch a download. */
const DOWNLOAD_MS = 60_000;

const note = signal("");

const command = computed(() => {
  const laid = layout.result.value;
  if (!laid || faults.value.length > 0) return "";
  const [{ question }, from] = [laid, writtenStart.value];
  if (state.show.value === "growth") {
    const moves = lawMoves.value ? ["--moves", lawMoves.value] : [];
    return commandLine("growth", [from], question, moves);
  }
  if (laid.to.length === 0) return commandLine("map", [from], question, ["--window", "12"]);
  return commandLine(state.show.value || "distance", [from, question.to.trim()], question);
});

export function startSharing(): void {
  onClick("save-png", () => save("png", snapshot));
  onClick("save-svg", () => save("svg", drawSvg));
  onClick("copy-link", () => copy(new URL(address(), location.href).href, "link"));
  onClick("copy-command", () => copy(command.value, "command"));
  enableWhile("save-png", () => command.value !== "" && !answer.fault.value);
  enableWhile("save-svg", () => command.value !== "" && !answer.fault.value && !field.fault.value);
  enableWhile("copy-link", () => addressFault.value !== "too long");
  enableWhile("copy-command", () => command.value !== "");
  showText("command", () => command.value);
  showText("share-note", () => note.value);
  // A note is about the question that was on screen then.
  command.subscribe(() => (note.value = ""));
}

/** Saves a picture of the current question, once its answer and its colours have come. */
async function save(format: string, draw: () => Promise<Outcome<Blob>>): Promise<void> {
  note.value = "Drawing…";
  await until(() => !layout.busy.value && !answer.busy.value && !field.busy.value);
  const { value: file, fault } = await draw();
  note.value = file ? "" : `No picture: ${fault?.message ?? "there is nothing to draw"}.`;
  if (file) download(file, `leapers.${format}`);
}

async function drawSvg(): Promise<Outcome<Blob>> {
  const [laid, view] = [layout.result.value, viewport.value];
  if (!laid || !view) return {};
  const { value: svg, fault } = await askOnce("svg", laid.question, {
    rect: within(view.squares(), laid.bounds),
    toTargets: toTargets.value,
    moves: waveMoves.value,
    legs: legs.value,
    title: caption(),
  });
  return svg ? { value: new Blob([svg], { type: "image/svg+xml" }) } : { fault };
}

async function until(holds: () => boolean): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const stop = effect(() => {
    if (holds()) resolve();
  });
  await promise;
  stop();
}

function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    note.value = `The ${what} is copied.`;
  } catch {
    note.value = `The browser did not allow copying. Select the ${what} and copy it by hand.`;
  }
}
