// Questions worth seeing. The first is what an empty address opens.

import type { Values } from "./keys.ts";
import maze from "./maze.txt?packed";

interface Example {
  name: string;
  values: Values;
}

/** The squares of a wall, from `x,y` upwards. */
function wall(x: number, y: number, length: number): string {
  return Array.from({ length }, (_, i) => `${x},${y + i}`).join(" ");
}

export const EXAMPLES: readonly [Example, ...Example[]] = [
  {
    name: "Round a wall",
    values: {
      piece: "knight",
      board: "plane",
      from: "0,0",
      to: "11,3",
      block: `${wall(5, -3, 11)} ${wall(6, -3, 11)}`,
    },
  },
  { name: "Chessboard", values: { piece: "knight", board: "8", from: "a1", to: "h8" } },
  {
    name: "Lace",
    values: { piece: "5,8", board: "plane", from: "0,0", to: "27,22", view: "0,0,7" },
  },
  { name: "10¹⁸ away", values: { piece: "zebra", board: "plane", from: "0,0", to: "1e18,7" } },
  { name: "Maze", values: { piece: "wazir", board: "maze.txt", grid: maze, from: "S", to: "E" } },
  { name: "Torus", values: { piece: "zebra", board: "16", wrap: "xy", from: "3,3", to: "12,12" } },
  { name: "One way", values: { piece: "crab", board: "plane", from: "0,0", to: "9,-8" } },
  {
    name: "Nightrider",
    values: { piece: "nightrider", board: "41", from: "21,21", to: "36,32" },
  },
];
