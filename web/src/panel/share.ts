// Taking the answer away: as a picture, a link or a command.

import { computed, effect, signal } from "@preact/signals-core";
import { answer, faults, layout, routeIndex } from "../answers.ts";
import { enableWhile, onClick, showText } from "../dom.ts";
import { askOnce } from "../engine/ask.ts";
import { within } from "../geometry.ts";
import { field, toTargets, waveMoves } from "../stage/field.ts";
import { viewport } from "../stage/view.ts";
import { commandLine } from "../state/command.ts";
import { addressFault } from "../state/history.ts";
import { address, state } from "../state/store.ts";
import { writtenStart } from "./form.ts";
import { lawMoves } from "./lesson.ts";
import { snapshot } from "./snapshot.ts";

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
  onClick("save-png", savePng);
  onClick("save-svg", saveSvg);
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

async function savePng(): Promise<void> {
  note.value = "Drawing…";
  await until(() => !layout.busy.value && !answer.busy.value && !field.busy.value);
  download(await snapshot(), "leapers.png");
  note.value = "";
}

async function saveSvg(): Promise<void> {
  const [laid, view] = [layout.result.value, viewport.value];
  if (!laid || !view) return;
  note.value = "Drawing…";
  const { value, fault } = await askOnce(
    "svg",
    laid.question,
    toTargets.value,
    within(view.squares(), laid.bounds),
    routeIndex.value,
    waveMoves.value,
  );
  note.value = fault ? `No SVG: ${fault.message}.` : "";
  if (value) download(new Blob([value], { type: "image/svg+xml" }), "leapers.svg");
}

async function until(holds: () => boolean): Promise<void> {
  const { promise, resolve } = Promise.withResolvers<void>();
  const stop = effect(() => {
    if (holds()) resolve();
  });
  await promise;
  stop();
}

function download(file: Blob | null, name: string): void {
  if (!file) return;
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
