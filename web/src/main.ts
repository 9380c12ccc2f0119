// The page's entry point. Data flows one way, through these parts:
//
//   state/      The question and how it is shown, as text; its form in the address; the history.
//   engine/     The library (crates/leapers-web) in workers, where a newer request cancels an older.
//   answers.ts  Signals that hold the workers' results for the current state.
//   stage/      The view, the canvas, and the edits that a pointer or a key makes.
//   panel/      The answer, the form, the wave, the lessons and saving.
//
// A control never changes another. It changes the state, and each is drawn from that.

import { startDesigner } from "./panel/designer.ts";
import { startForm } from "./panel/form.ts";
import { startLesson } from "./panel/lesson.ts";
import { startResult } from "./panel/result.ts";
import { startSharing } from "./panel/share.ts";
import { startWave } from "./panel/wave.ts";
import { startStage } from "./stage/stage.ts";

startStage();
startResult();
startForm();
startDesigner();
startWave();
startLesson();
startSharing();
