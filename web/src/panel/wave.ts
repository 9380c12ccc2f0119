// The colour scale, which is also the slider that plays the search wave.

import { effect, signal } from "@preact/signals-core";
import { element, onClick, showText } from "../dom.ts";
import { counted } from "../words.ts";
import { field, shownDistances, waveMoves } from "../stage/field.ts";
import { legendColours } from "../stage/theme.ts";
import { adjust } from "../state/store.ts";

/** A play lasts about this long, but a move takes no longer than the slowest beat. */
const PLAY_MS = 9000;
const SLOWEST_BEAT_MS = 650;
const QUICKEST_BEAT_MS = 40;

const isPlaying = signal(false);

const distances = (): BigUint64Array => field.result.value?.distances ?? new BigUint64Array();

export function startWave(): void {
  const slider = element("wave", HTMLInputElement);
  slider.style.setProperty("--scale", `linear-gradient(90deg, ${legendColours().join(", ")})`);
  slider.addEventListener("input", () => {
    isPlaying.value = false;
    showUpTo(slider.valueAsNumber);
  });
  const play = onClick("play", () => {
    if (!isPlaying.value && waveMoves.value === undefined) showUpTo(0);
    isPlaying.value = !isPlaying.value;
  });
  effect(() => {
    slider.disabled = play.disabled = distances().length < 2;
    slider.max = `${distances().length - 1}`;
    slider.valueAsNumber = shownDistances.value - 1;
    slider.ariaValueText = caption();
    play.ariaPressed = String(isPlaying.value);
  });
  effect(() => {
    if (!isPlaying.value) return undefined;
    const beat = Math.min(
      Math.max(PLAY_MS / distances().length, QUICKEST_BEAT_MS),
      SLOWEST_BEAT_MS,
    );
    const stride = Math.max(1, Math.round((distances().length * beat) / PLAY_MS));
    const timer = setInterval(() => {
      if (waveMoves.value === undefined) isPlaying.value = false;
      else showUpTo(shownDistances.value - 1 + stride);
    }, beat);
    return () => clearInterval(timer);
  });
  showText("scale-least", () => distances().at(0)?.toString());
  showText("scale-most", () => distances().at(-1)?.toString());
  showText("wave-caption", caption);
}

/** The last distance shows everything, so that a pan finds no end to the field. */
function showUpTo(index: number): void {
  adjust({ moves: index < distances().length - 1 ? `${distances()[index]}` : "" });
}

function caption(): string {
  const moves = waveMoves.value;
  return moves === undefined ? "moves from the start" : `after ${counted(moves, "move")}`;
}
