// The library, compiled once. Workers do whatever may be slow; this thread only reads short texts
// with it, so that an edit of the piece or the board takes effect before the next one.

import start, { steps } from "../../generated/leapers_web.js";
import packed from "../../generated/leapers_web_bg.wasm?packed";
import { unpack } from "../state/packing.ts";
import { attempt } from "./attempt.ts";
import type { Move } from "./types.ts";

export const compiled = await WebAssembly.compile(await unpack(packed));
await start({ module_or_path: compiled });

export {
  isLeaper,
  pieceNames,
  respelledPiece,
  shades,
  toggleLeap,
} from "../../generated/leapers_web.js";
export { fit } from "./fit.ts";

/** A piece's moves, or undefined if its text cannot be read. */
export function movesOf(piece: string, rowsRunDown: boolean): Move[] | undefined {
  const { value: moves } = attempt(() => steps(piece, rowsRunDown));
  return moves?.map(({ kind, x, y, most }) => ({ kind: kind as Move["kind"], x, y, most }));
}
