// The canvas's colours: the style sheet's for the board, and the library's for distances.

import { computed, signal } from "@preact/signals-core";
import { shades as libraryShades } from "../engine/library.ts";

/** From the least distance to the greatest, as red, green and blue bytes. */
const shades = libraryShades();

const scheme = matchMedia("(prefers-color-scheme: dark)");
const isDark = signal(scheme.matches);
scheme.addEventListener("change", () => (isDark.value = scheme.matches));

export const theme = computed(() => {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`);
  return {
    isDark: isDark.value,
    font: style.fontFamily,
    table: colour("table"),
    surface: colour("surface"),
    ink: colour("ink"),
    muted: colour("muted"),
    lightSquare: colour("light-square"),
    darkSquare: colour("dark-square"),
    blocked: colour("blocked"),
    end: colour("end"),
  };
});

export type Theme = typeof theme.value;

/** Routes and lettering lie on the distances' colours, which are the same in light and dark. */
export const WHITE = "#ffffff";
export const BLACK = "#17171f";

export type Rgb = readonly [number, number, number];

/** The colour of the distance at `index`, of `length` in rising order. */
export function shade(index: number, length: number): Rgb {
  const at = 3 * Math.round((index / Math.max(length - 1, 1)) * (shades.length / 3 - 1));
  return [shades[at] ?? 0, shades[at + 1] ?? 0, shades[at + 2] ?? 0];
}

/** Reads `#rrggbb`. */
export function parseHex(colour: string): Rgb {
  const number = Number.parseInt(colour.slice(1), 16);
  return [number >> 16, (number >> 8) & 255, number & 255];
}

/** Whether black reads better than white on the colour. */
export function isLight([red, green, blue]: Rgb): boolean {
  return 0.3 * red + 0.6 * green + 0.1 * blue > 128;
}

/** Evenly spaced colours of the palette, in CSS, for a legend. */
export function legendColours(): string[] {
  const length = 16;
  return Array.from({ length }, (_, index) => `rgb(${shade(index, length).join(" ")})`);
}
