// The fields of the question, each with its message.

import { effect, signal } from "@preact/signals-core";
import { catalogue, faults, layout } from "../answers.ts";
import { element, onClick, showText, showWhile } from "../dom.ts";
import { askOnce } from "../engine/ask.ts";
import { centreOn } from "../stage/view.ts";
import { writeAddress } from "../state/address.ts";
import { EXAMPLES } from "../state/examples.ts";
import { QUESTION_KEYS, type QuestionKey, type Values } from "../state/keys.ts";
import { change, damage, state } from "../state/store.ts";
import { boardFault, fitEnds, listenForGridFiles, setBoard } from "./boards.ts";
import { sentence } from "../words.ts";

/** A pause in typing of this length asks the question. */
const TYPING_PAUSE_MS = 250;

/** What else changes with a field: the view fits a new board or end, and a typed board is no grid. */
const CONSEQUENCES: Partial<Record<QuestionKey, Values>> = {
  board: { view: "", grid: "", wall: "" },
  from: { view: "" },
  to: { view: "" },
};

export function startForm(): void {
  // The form stays hidden until now, since whatever was typed earlier would be lost.
  const form = element("form", HTMLFormElement);
  form.hidden = false;
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const key of QUESTION_KEYS) if (key !== "grid") bindField(key);
  for (const key of ["board", "wall"]) {
    element(key, HTMLInputElement).addEventListener("change", () => void fitEnds());
  }
  for (const button of element("boards", HTMLElement).querySelectorAll<HTMLButtonElement>(
    "[value]",
  )) {
    button.addEventListener(
      "click",
      () => void setBoard({ board: button.value, from: "", to: "" }),
    );
  }
  listenForGridFiles();
  showText("grid-notes", () => layout.result.value?.notes.map(sentence).join(" "));
  onClick("swap", () => change({ from: state.to.value, to: state.from.value }));
  onClick("unblock", () => change({ block: "" }));
  showWhile("unblock", () => state.block.value !== "");
  listPieces();
  listExamples();
  bindJump();
  showText("damage", () =>
    damage.value.length > 0
      ? `The address is damaged, and parts were left out: ${damage.value.join("; ")}.`
      : "",
  );
}

function bindField(key: QuestionKey): void {
  const field = element(key, HTMLElement) as
    HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
  let timer: number | undefined;
  let visit = Symbol();
  const ask = (): void => {
    clearTimeout(timer);
    if (field.value !== state[key].value)
      change({ [key]: field.value, ...CONSEQUENCES[key] }, visit);
  };
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(ask, TYPING_PAUSE_MS);
  });
  field.addEventListener("change", () => {
    ask();
    visit = Symbol();
  });
  effect(() => {
    if (field.value !== state[key].value) field.value = state[key].value;
  });

  const message = (): string | undefined =>
    (key === "board" ? boardFault.value : undefined) ??
    faults.value.find((fault) => fault.key === key)?.message;
  showText(`${key}-fault`, message);
  effect(() => {
    field.ariaInvalid = String(message() !== undefined);
    if (message() !== undefined) field.closest("details")?.setAttribute("open", "");
  });
}

function listPieces(): void {
  const list = element("pieces", HTMLSelectElement);
  list.append(...catalogue.pieces.toSorted().map((name) => new Option(name)));
  list.addEventListener("change", () => change({ piece: list.value }));
  effect(() => {
    const name = state.piece.value.trim().toLowerCase();
    list.value = catalogue.pieces.includes(name) ? name : "";
  });
}

function listExamples(): void {
  for (const { name, values } of EXAMPLES) {
    const link = Object.assign(document.createElement("a"), {
      href: writeAddress(values),
      text: name,
    });
    element("examples", HTMLElement).append(link);
  }
}

/** The field that moves the view to any square. */
function bindJump(): void {
  const field = element("jump", HTMLInputElement);
  const message = signal<string | undefined>(undefined);
  field.addEventListener("change", async () => {
    const laid = layout.result.value;
    const found =
      laid && field.value.trim() ? await askOnce("locate", laid.question, field.value) : {};
    message.value = found.fault?.message;
    centreOn(found.value);
  });
  showText("jump-fault", () => message.value);
}
