// The library, compiled once. Workers do whatever may be slow; this thread only reads short texts
// with it, so that an edit of the piece or the board takes effect before the next one.

import start from "../../generated/leapers_web.js";
import packed from "../../generated/leapers_web_bg.wasm?packed";
import { unpack } from "../state/packing.ts";

export const compiled = await WebAssembly.compile(await unpack(packed));
await start({ module_or_path: compiled });

export { isLeaper, pieceNames, shades, steps, toggleLeap } from "../../generated/leapers_web.js";
export { fit } from "./fit.ts";
