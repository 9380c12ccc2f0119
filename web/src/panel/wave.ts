// The colour scale, which is also the slider that plays the search wave.

import { effect, signal } from "@preact/signals-core";
import { element, enableWhile, onClick, showText } from "../dom.ts";
import { counted } from "../words.ts";
import { reached, scale, waveMoves } from "../stage/field.ts";
import { legendColours } from "../stage/theme.ts";
import { adjust, change, state } from "../state/store.ts";

/** A play lasts about this long, but a move takes no longer than the slowest beat. */
const PLAY_MS = 9000;
const SLOWEST_BEAT_MS = 650;
const QUICKEST_BEAT_MS = 40;

const isPlaying = signal(false);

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
    slider.disabled = scale.value.length < 2;
    slider.max = `${scale.value.length - 1}`;
    slider.valueAsNumber = reached(scale.value) - 1;
    slider.ariaValueText = caption();
    play.ariaPressed = String(isPlaying.value);
  });
  enableWhile("play", () => scale.value.length > 1 || isPlaying.value);
  effect(() => {
    if (!isPlaying.value) return undefined;
    const beat = Math.min(
      Math.max(PLAY_MS / scale.value.length, QUICKEST_BEAT_MS),
      SLOWEST_BEAT_MS,
    );
    const stride = Math.max(1, Math.round((scale.value.length * beat) / PLAY_MS));
    const timer = setInterval(() => {
      if (waveMoves.value === undefined) isPlaying.value = false;
      else showUpTo(reached(scale.value) - 1 + stride);
    }, beat);
    return () => clearInterval(timer);
  });
  const direction = element("map", HTMLSelectElement);
  direction.addEventListener("change", () => change({ map: direction.value, moves: "" }));
  effect(() => {
    direction.value = state.map.value;
  });
  showText("scale-least", () => scale.value.at(0)?.toString());
  showText("scale-most", () => scale.value.at(-1)?.toString());
  showText("wave-caption", caption);
}

/** The last distance shows everything, so that a pan finds no end to the field. */
function showUpTo(index: number): void {
  adjust({ moves: index < scale.value.length - 1 ? `${scale.value[index]}` : "" });
}

function caption(): string {
  const moves = waveMoves.value;
  return moves === undefined ? "moves" : `after ${counted(moves, "move")}`;
}
