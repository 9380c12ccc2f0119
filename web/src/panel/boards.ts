// Changing the board: by a button, by typing, or by a grid file. Whatever fits the new board stays.

import { element, onClick } from "../dom.ts";
import { askOnce } from "../engine/ask.ts";
import { fit } from "../engine/library.ts";
import { GRID_BYTES } from "../limits.ts";
import { FITTED_VIEW, isSameQuestion, type Question, type Values } from "../state/keys.ts";
import { pack } from "../state/packing.ts";
import { adjust, change, notice, question, stateBefore } from "../state/store.ts";
import type { Gesture, Notice } from "../state/store.ts";

/** What belongs to one grid file, and goes with it. */
const NO_GRID: Values = { grid: "", wall: "", block: "" };

/** Moves to a board that is no grid. */
export function setBoard(values: Values): void {
  const asked = withoutGrid(question(), values);
  moveTo(fit(asked).question, asked);
}

/**
 * Moves to a board as it is typed. Each text is tried on the question as it was before the typing,
 * so the `1` on the way to `12` loses nothing. Returns why the text was not taken, if it was not.
 */
export function typeBoard(board: string, typing: Gesture): string | undefined {
  const before = stateBefore(typing);
  const asked = withoutGrid(question(before), { board });
  const { question: fitted, fault } = fit(asked);
  if (board === before.board) change(before, typing);
  else if (!fault || !before.grid) moveTo(fitted, asked, typing);
  else {
    // A grid's name stands where the board would, so the state cannot hold both it and a typo.
    change(before, typing);
    return fault.message;
  }
  return undefined;
}

/** Replaces an end that a grid does not have, unless the question changes meanwhile. */
export async function fitEndsToGrid(): Promise<void> {
  const asked = question();
  const fitted = (await askOnce("fit", asked)).value?.question;
  if (fitted && isSameQuestion(asked, question())) adjust({ from: fitted.from, to: fitted.to });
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
}

function withoutGrid(old: Question, values: Values): Question {
  return { ...old, ...(old.grid && NO_GRID), ...values };
}

function moveTo(fitted: Question, asked: Question, gesture?: Gesture): void {
  change({ ...fitted, ...FITTED_VIEW }, gesture);
  if (fitted.block !== asked.block)
    notice.value = { text: "The blocked squares did not fit this board. Back brings them again." };
}

/** A file that is refused changes nothing, unless the user opens it to give what it needs. */
async function openGrid(file: File | undefined): Promise<void> {
  if (!file) return;
  const refuse = (reason: string, offer?: Notice["offer"]): void => {
    notice.value = { text: `The board is unchanged. ${reason}.`, offer };
    element("notice", HTMLElement).scrollIntoView({ block: "nearest" });
  };
  if (file.size > GRID_BYTES)
    return refuse(`${file.name} is too large for the page; try the command`);
  notice.value = { text: `Reading ${file.name}…` };
  const grid = await pack(file).catch(() => undefined);
  if (!grid) return refuse(`${file.name} could not be read`);
  const values = { ...NO_GRID, wrap: "", board: file.name, grid, from: "S", to: "E" };
  const { value: fitted, fault = fitted?.fault } = await askOnce("fit", {
    ...question(),
    ...values,
  });
  const { from, to } = fitted?.question ?? values;
  const accept = (): void => change({ ...values, from, to, ...FITTED_VIEW });
  notice.value = undefined;
  if (fault) refuse(fault.message, { label: "Open it and change the settings", accept });
  else accept();
}
