// Changing the board, by a button or a grid file, and moving the ends onto the new one.

import { effect, signal } from "@preact/signals-core";
import { element, onClick } from "../dom.ts";
import { askOnce } from "../engine/ask.ts";
import { GRID_BYTES, PACKED_GRID_LENGTH } from "../limits.ts";
import type { Values } from "../state/keys.ts";
import { pack } from "../state/packing.ts";
import { adjust, change, question } from "../state/store.ts";

/** Why the last file was not taken. */
export const boardFault = signal<string | undefined>(undefined);

export async function setBoard(values: Values): Promise<void> {
  const cleared = { grid: "", wall: "", wrap: "", block: "", view: "", ...values };
  const ends = await askOnce("fitEnds", { ...question(), ...cleared });
  change({ ...cleared, ...ends.value });
}

/** Replaces an end that is not on the board, unless the question changes meanwhile. */
export async function fitEnds(): Promise<void> {
  const asked = question();
  const ends = await askOnce("fitEnds", asked);
  if (ends.value && JSON.stringify(asked) === JSON.stringify(question())) adjust(ends.value);
}

export function listenForGridFiles(): void {
  const chooser = element("grid-file", HTMLInputElement);
  onClick("open-grid", () => chooser.click());
  chooser.addEventListener("change", async () => {
    await openGrid(chooser.files?.[0]);
    chooser.value = "";
  });
  const holdsFile = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;
  const invite = (isOver: boolean): boolean => document.body.classList.toggle("dropping", isOver);
  window.addEventListener("dragover", (event) => {
    if (invite(holdsFile(event))) event.preventDefault();
  });
  window.addEventListener("dragleave", () => invite(false));
  window.addEventListener("drop", (event) => {
    if (!holdsFile(event)) return;
    event.preventDefault();
    invite(false);
    void openGrid(event.dataTransfer?.files[0]);
  });
  effect(() => {
    question();
    boardFault.value = undefined;
  });
}

async function openGrid(file: File | undefined): Promise<void> {
  if (!file) return;
  try {
    const grid = file.size <= GRID_BYTES ? await pack(file) : undefined;
    if (grid && grid.length <= PACKED_GRID_LENGTH)
      await setBoard({ board: file.name, grid, from: "S", to: "E" });
    else
      boardFault.value = `${file.name} is too large for the page's address; the command can read it`;
  } catch {
    boardFault.value = `${file.name} could not be read`;
  }
}
