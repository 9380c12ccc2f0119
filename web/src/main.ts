// The page's entry point. State flows one way: the address and the controls change `state/`,
// `answers.ts` has the workers of `engine/` follow it, and `stage/` and `panel/` show the results.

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
