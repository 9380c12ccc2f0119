// Questions worth seeing. The first is what an empty address opens, so it has nothing that could
// stand in the way of what is typed next.

import maze from "../../../examples/labyrinth.txt?packed";
import type { Values } from "./keys.ts";

interface Example {
  name: string;
  values: Values;
}

export const EXAMPLES: readonly [Example, ...Example[]] = [
  { name: "Chessboard", values: { board: "8", from: "a1", to: "h8" } },
  {
    name: "Round a wall",
    values: { piece: "knight", board: "plane", from: "0,0", to: "11,3", block: "5,-3:6,7" },
  },
  {
    name: "Lace",
    values: { piece: "5,8", board: "plane", from: "0,0", to: "27,22", view: "0,0,110x80" },
  },
  { name: "10¹⁸ away", values: { piece: "zebra", board: "plane", from: "0,0", to: "1e18,7" } },
  {
    name: "Maze",
    values: { piece: "wazir", board: "labyrinth.txt", grid: maze, from: "S", to: "E" },
  },
  { name: "Torus", values: { piece: "zebra", board: "16", wrap: "xy", from: "3,3", to: "12,12" } },
  { name: "One way", values: { piece: "crab", board: "plane", from: "0,0", to: "9,-8" } },
  {
    name: "Nightrider",
    values: { piece: "nightrider", board: "41", from: "21,21", to: "36,32" },
  },
];
