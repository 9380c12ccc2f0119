// The fields of the question, each with its message.

import { computed, effect, signal } from "@preact/signals-core";
import licences from "../../generated/notices.txt?packed";
import { faults, layout } from "../answers.ts";
import { element, enableWhile, onClick, showText, showWhile } from "../dom.ts";
import { askOnce } from "../engine/ask.ts";
import { pieceNames } from "../engine/library.ts";
import { contains } from "../geometry.ts";
import { centreOn } from "../stage/view.ts";
import { writeAddress } from "../state/address.ts";
import { EXAMPLES } from "../state/examples.ts";
import { writeNow } from "../state/history.ts";
import { FITTED_VIEW, QUESTION_KEYS, type QuestionKey } from "../state/keys.ts";
import { unpack } from "../state/packing.ts";
import { change, state } from "../state/store.ts";
import { sentence, squareName } from "../words.ts";
import { fitEndsToGrid, listenForGridFiles, setBoard, typeBoard } from "./boards.ts";

/** A pause in typing of this length asks the question. */
const TYPING_PAUSE_MS = 250;

/** The start as it is written, or the square that a blank field stands for. */
export const writtenStart = computed(() => {
  const laid = layout.result.value;
  return state.from.value.trim() || (laid?.from[0] ? squareName(laid, laid.from[0]) : "");
});

export function startForm(): void {
  // The form stays hidden until now, since whatever was typed earlier would be lost.
  const form = element("form", HTMLFormElement);
  form.hidden = false;
  form.addEventListener("submit", (event) => event.preventDefault());
  for (const key of QUESTION_KEYS) if (key !== "grid") bindField(key);

  for (const button of element("boards", HTMLElement).querySelectorAll("button")) {
    if (button.value) button.addEventListener("click", () => setBoard({ board: button.value }));
  }
  listenForGridFiles();
  showText("grid-note", () => layout.result.value?.note && sentence(layout.result.value.note));
  showWhile("walls", () => state.grid.value !== "" || state.wall.value !== "");
  element("wall", HTMLInputElement).addEventListener("change", () => void fitEndsToGrid());

  onClick("swap", () => change({ from: state.to.value, to: writtenStart.value }));
  enableWhile("swap", () => writtenStart.value !== "" && state.to.value.trim() !== "");
  onClick("unblock", () => change({ block: "" }));
  enableWhile("unblock", () => state.block.value !== "");
  listPieces();
  listExamples();
  bindJump();
  void unpack(licences).then((text) => showText("licences", () => new TextDecoder().decode(text)));
}

function bindField(key: QuestionKey): void {
  const field = element(key, HTMLElement) as HTMLInputElement | HTMLSelectElement;
  /** Why the field's text has not gone into the state. */
  const refusal = signal<string | undefined>(undefined);
  let typing = Symbol();
  let timer: number | undefined;

  const ask = (): void => {
    clearTimeout(timer);
    refusal.value = undefined;
    if (field.value === state[key].value) return;
    if (field instanceof HTMLSelectElement) change({ [key]: field.value });
    else if (key === "board") {
      const text = field.value;
      refusal.value = typeBoard(text, typing);
      if (field.value !== text) field.value = text;
    } else change({ [key]: field.value, ...(isEnd(key) && FITTED_VIEW) }, typing);
    writeNow();
  };
  const showState = (): void => {
    const value = state[key].value;
    clearTimeout(timer);
    refusal.value = undefined;
    // A link may spell a choice in a way that the menu does not.
    if (field instanceof HTMLSelectElement && ![...field].some((o) => o.value === value))
      field.add(new Option(value, value));
    if (field.value !== value) field.value = value;
  };
  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(ask, TYPING_PAUSE_MS);
  });
  field.addEventListener("change", ask);
  field.addEventListener("blur", () => {
    typing = Symbol();
    showState();
  });
  effect(showState);

  const message = (): string | undefined =>
    refusal.value ?? faults.value.find((fault) => fault.key === key)?.message;
  showText(`${key}-fault`, message);
  effect(() => {
    field.ariaInvalid = String(message() !== undefined);
    if (message() !== undefined) field.closest("details")?.setAttribute("open", "");
  });
}

function isEnd(key: QuestionKey): boolean {
  return key === "from" || key === "to";
}

function listPieces(): void {
  const [list, names] = [element("pieces", HTMLSelectElement), pieceNames()];
  list.append(...names.toSorted().map((name) => new Option(name)));
  list.addEventListener("change", () => change({ piece: list.value }));
  effect(() => {
    const name = state.piece.value.trim().toLowerCase();
    list.value = names.includes(name) ? name : "";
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
  const jump = async (): Promise<void> => {
    const [laid, text] = [layout.result.value, field.value.trim()];
    if (!laid || !text) return;
    const { value: square, fault } = await askOnce("locate", laid.question, text);
    const isOffBoard = square && !contains(laid.bounds, square);
    message.value = isOffBoard ? `${text} is off the board (${laid.shape})` : fault?.message;
    if (message.value) return;
    centreOn(square);
    element("canvas", HTMLElement).scrollIntoView({ block: "nearest" });
  };
  field.addEventListener("input", () => (message.value = undefined));
  field.addEventListener("keydown", ({ key }) => key === "Enter" && void jump());
  onClick("go", () => void jump());
  enableWhile("go", () => layout.result.value !== undefined);
  showText("jump-fault", () => message.value);
}
