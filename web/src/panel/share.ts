// Taking the answer away: as a picture, a link or a command.

import { computed, signal } from "@preact/signals-core";
import { layout, routeIndex } from "../answers.ts";
import { onClick, showText } from "../dom.ts";
import { askOnce } from "../engine/ask.ts";
import { within } from "../geometry.ts";
import { squareName } from "../words.ts";
import { viewport } from "../stage/view.ts";
import { commandLine } from "../state/command.ts";
import { address, state } from "../state/store.ts";
import { lawMoves } from "./lesson.ts";
import { snapshot } from "./snapshot.ts";

/** How long a note of success stays, and how long the browser has to fetch a download. */
const NOTE_MS = 4000;
const DOWNLOAD_MS = 60_000;

const note = signal("");

const command = computed(() => {
  const laid = layout.result.value;
  if (!laid?.from) return "";
  const { question } = laid;
  const from = question.from.trim() || squareName(laid, laid.from);
  if (state.show.value === "growth") {
    return commandLine(
      "growth",
      [from],
      question,
      lawMoves.value ? ["--moves", lawMoves.value] : [],
    );
  }
  if (!laid.to) return commandLine("map", [from], question, ["--window", "12"]);
  return commandLine(state.show.value || "distance", [from, question.to.trim()], question);
});

export function startSharing(): void {
  onClick("save-png", async () => download(await snapshot(), "leapers.png"));
  onClick("save-svg", saveSvg);
  onClick("copy-link", () => copy(new URL(address(), location.href).href, "link"));
  onClick("copy-command", () => copy(command.value, "command"));
  showText("command", () => command.value);
  showText("share-note", () => note.value);
}

async function saveSvg(): Promise<void> {
  const [laid, view] = [layout.result.value, viewport.value];
  if (!laid || !view) return;
  note.value = "Drawing…";
  const rect = within(view.squares(), laid.bounds);
  const { value, fault } = await askOnce(
    "svg",
    laid.question,
    rect,
    routeIndex.value,
    state.moves.value,
  );
  note.value = fault ? `No SVG: ${fault.message}.` : "";
  if (value) download(new Blob([value], { type: "image/svg+xml" }), "leapers.svg");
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
    setTimeout(() => (note.value = ""), NOTE_MS);
  } catch {
    note.value = `The browser did not allow copying. Select the ${what} and copy it by hand.`;
  }
}
