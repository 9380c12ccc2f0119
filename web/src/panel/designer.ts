// A small board that shows the piece's moves. A click on a square adds that leap or takes it away,
// and leaves every other move as it is.

import { computed, effect } from "@preact/signals-core";
import { element, enableWhile, onClick, showText } from "../dom.ts";
import { attempt } from "../engine/attempt.ts";
import { movesOf, toggleLeap } from "../engine/library.ts";
import type { Move } from "../engine/types.ts";
import { ARROWS } from "../stage/keyboard.ts";
import { change, notice, state } from "../state/store.ts";
import { sentence } from "../words.ts";

/** The longest leap that can be drawn. */
const REACH = 4;
const SIDE = 2 * REACH + 1;

/** A square as `x,y` from the piece, with y upwards. */
type Offset = `${number},${number}`;

const CENTRE = "0,0";
const STILL_PIECE = "0,0";

const OFFSETS = Array.from(
  { length: SIDE * SIDE },
  (_, i): Offset => `${(i % SIDE) - REACH},${REACH - Math.floor(i / SIDE)}`,
);

const rowsRunDown = computed(() => state.grid.value !== "");

const moves = computed(() => movesOf(state.piece.value, rowsRunDown.value));

/** The kind of move that reaches each square. A leap stands out from a ride to the same square. */
const drawn = computed(() => {
  const kinds = new Map<Offset, Move["kind"]>();
  for (const { kind, x, y, most } of moves.value ?? []) {
    for (let n = 1; n <= Math.min(REACH, most); n++) {
      if (kinds.get(`${n * x},${n * y}`) !== "leap") kinds.set(`${n * x},${n * y}`, kind);
    }
  }
  return kinds;
});

export function startDesigner(): void {
  const board = element("designer", HTMLElement);
  const buttons = OFFSETS.map(squareButton);
  board.append(...buttons);
  board.style.setProperty("--side", `${SIDE}`);
  moveFocusByArrows(board, buttons);
  showText("designer-hint", hint);
  onClick("clear-moves", () => change({ piece: STILL_PIECE }));
  enableWhile("clear-moves", () => moves.value?.length !== 0);
}

function squareButton(offset: Offset): HTMLButtonElement {
  const [x = 0, y = 0] = offset.split(",").map(Number);
  const button = Object.assign(document.createElement("button"), { type: "button", tabIndex: -1 });
  // A ride's first step is a leap already.
  const canToggle = (): boolean =>
    offset !== CENTRE &&
    moves.value?.some((move) => move.kind === "ride" && move.x === x && move.y === y) === false;
  button.ariaLabel = offset === CENTRE ? "The piece" : `Leap ${offset}`;
  button.addEventListener("click", () => canToggle() && toggle(x, y));
  effect(() => {
    button.className = offset === CENTRE ? "piece" : (drawn.value.get(offset) ?? "");
    button.ariaPressed = String(drawn.value.get(offset) === "leap");
    button.ariaDisabled = String(!canToggle());
  });
  return button;
}

function toggle(x: number, y: number): void {
  const mirrors = element("mirror", HTMLInputElement).checked;
  const { value, fault } = attempt(() =>
    toggleLeap(state.piece.value, rowsRunDown.value, x, y, mirrors),
  );
  if (fault) notice.value = { text: sentence(fault.message) };
  else change({ piece: value });
}

function hint(): string {
  if (!moves.value) return "This piece cannot be drawn.";
  if (moves.value.some(({ kind }) => kind !== "leap"))
    return "Click to add or remove a leap. Other moves stay.";
  if (moves.value.some(({ x, y }) => Math.max(Math.abs(x), Math.abs(y)) > REACH))
    return "Some leaps are too long to show here. They stay.";
  return "Click squares to draw your own moves.";
}

/** The whole board is one stop for the Tab key. */
function moveFocusByArrows(board: HTMLElement, buttons: HTMLButtonElement[]): void {
  buttons[OFFSETS.indexOf(CENTRE)]!.tabIndex = 0;
  board.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    const index = buttons.findIndex((button) => button === event.target);
    const next = arrow && buttons[index + arrow[0] + SIDE * arrow[1]];
    if (!next) return;
    event.preventDefault();
    for (const button of buttons) button.tabIndex = button === next ? 0 : -1;
    next.focus();
  });
}
