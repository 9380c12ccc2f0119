// A small board that shows the piece's moves. A click on a square adds that leap or takes it away.

import { computed, effect } from "@preact/signals-core";
import { layout } from "../answers.ts";
import { element, onClick, showText } from "../dom.ts";
import type { Move } from "../engine/types.ts";
import { ARROWS } from "../stage/keyboard.ts";
import { change, state } from "../state/store.ts";

/** The longest leap that can be drawn. */
const REACH = 4;
const SIDE = 2 * REACH + 1;

/** A leap as `x,y`, with y upwards. */
type Leap = `${number},${number}`;

const LEAPS = Array.from(
  { length: SIDE * SIDE },
  (_, i): Leap => `${(i % SIDE) - REACH},${REACH - Math.floor(i / SIDE)}`,
);

/** Which way y runs in the piece's text, where upwards on the screen is 1. */
const up = computed(() => (layout.result.value?.rowsRunDown ? -1 : 1));

/** The kind of move that reaches each square of the small board. */
const drawn = computed(() => {
  const kinds = new Map<Leap, Move["kind"]>();
  for (const { kind, step, most } of layout.result.value?.moves ?? []) {
    for (let n = 1; n <= REACH && n <= (most ?? REACH); n++) {
      kinds.set(`${n * Number(step.x)},${n * Number(step.y) * up.value}`, kind);
    }
  }
  return kinds;
});

const hasLongLeaps = computed(() => [...drawn.value.keys()].some((leap) => !LEAPS.includes(leap)));

export function startDesigner(): void {
  const board = element("designer", HTMLElement);
  const buttons = LEAPS.map((leap) => {
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      tabIndex: -1,
    });
    button.ariaLabel = leap === "0,0" ? "The piece" : `Leap ${leap}`;
    button.addEventListener("click", () => toggle(leap));
    effect(() => {
      button.className = leap === "0,0" ? "piece" : (drawn.value.get(leap) ?? "");
      button.ariaPressed = String(drawn.value.has(leap));
    });
    return button;
  });
  board.append(...buttons);
  board.style.setProperty("--side", `${SIDE}`);
  moveFocusByArrows(board, buttons);
  showText("designer-hint", () =>
    hasLongLeaps.value
      ? "Some moves are too long to show here."
      : "Click squares to draw your own moves.",
  );
  onClick("clear-moves", () => change({ piece: "0,0" }));
}

/** The whole board is one stop for the Tab key. */
function moveFocusByArrows(board: HTMLElement, buttons: HTMLButtonElement[]): void {
  buttons[LEAPS.indexOf("0,0")]!.tabIndex = 0;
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

function toggle(leap: Leap): void {
  if (leap === "0,0") return;
  const clicked = element("mirror", HTMLInputElement).checked ? mirrorImages(leap) : [leap];
  const leaps = LEAPS.filter((other) => drawn.value.has(other));
  if (drawn.value.has(leap))
    return change({ piece: describe(leaps.filter((other) => !clicked.includes(other))) });
  // Rides, lame moves and long leaps cannot be drawn, so the piece's own text has to keep them.
  const isAllDrawn =
    !hasLongLeaps.value && [...drawn.value.values()].every((kind) => kind === "leap");
  const piece = isAllDrawn
    ? describe([...leaps, ...clicked])
    : `${state.piece.value}+${describe(clicked)}`;
  change({ piece });
}

/** The text of a piece: each leap that comes with all its mirror images as `a,b`, then the rest. */
function describe(leaps: Leap[]): string {
  const isWhole = (leap: Leap): boolean =>
    mirrorImages(leap).every((image) => leaps.includes(image));
  const leapers = leaps
    .filter(isWhole)
    .map((leap) => coordinates(leap).map(Math.abs).toSorted().join(","));
  const single = leaps
    .filter((leap) => !isWhole(leap))
    .map(coordinates)
    .map(([x, y]) => `${x},${y * up.value}`);
  const only = single.length > 0 ? [`only ${[...new Set(single)].join(" ")}`] : [];
  return [...[...new Set(leapers)].toSorted(), ...only].join("+") || "0,0";
}

function mirrorImages(leap: Leap): Leap[] {
  const [a, b] = coordinates(leap);
  return [1, -1].flatMap((x) =>
    [1, -1].flatMap((y): Leap[] => [`${x * a},${y * b}`, `${x * b},${y * a}`]),
  );
}

function coordinates(leap: Leap): [number, number] {
  const [x = 0, y = 0] = leap.split(",").map(Number);
  return [x, y];
}
