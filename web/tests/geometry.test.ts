// The arithmetic of the view and of routes, without a browser.

import { expect, test } from "vitest";
import type { Route } from "../src/engine/types.ts";
import { add, contains, modulo, spanning, type Square } from "../src/geometry.ts";
import { formatCamera, parseCamera } from "../src/stage/camera.ts";
import { legsNear } from "../src/stage/legs.ts";

const SIZE = { width: 800, height: 600 };

const at = (x: number | bigint, y: number | bigint): Square => ({ x: BigInt(x), y: BigInt(y) });

test.each(["0,0,800x600", "-0.5,100,1600x1200", "999999999999999999.999,-1000000000000000000,4x3"])(
  "the view %s is read and written exactly",
  (text) => expect(formatCamera(parseCamera(text, SIZE), SIZE)).toBe(text),
);

test.each([false, true])("every stop in a window is found once, wrapping: %s", (wraps) => {
  const side = 500n;
  const board = {
    bounds: spanning(at(0, 0), at(side - 1n, 10 ** 6)),
    wraps: { x: wraps, y: false },
  };
  const route: Route = {
    start: at(wraps ? 400 : 10, 300),
    runs: [
      { repeat: 80n, moves: [at(2, 1), at(2, -1)] },
      { repeat: 70n, moves: [at(-1, -2)] },
      { repeat: 90n, moves: [at(1, 2), at(-1, 2)] },
    ],
    text: "",
  };
  const walked: Square[] = [route.start];
  for (const move of route.runs.flatMap((run) =>
    Array(Number(run.repeat)).fill(run.moves).flat(),
  )) {
    const { x, y } = add(walked.at(-1)!, move);
    walked.push(at(modulo(x, side), y));
  }
  for (const centre of walked) {
    const window = spanning(add(centre, at(-7, -5)), add(centre, at(7, 5)));
    const found = [...legsNear(route, board, window)].filter((leg) => contains(window, leg.to));
    const expected = walked.flatMap((to, n) =>
      n > 0 && contains(window, to) ? [[BigInt(n), to]] : [],
    );
    expect(found.map((leg) => [leg.number, leg.to])).toEqual(expected);
  }
});

test("the end of a run of 10^17 turns is found without a walk", () => {
  const far = 10n ** 18n;
  const board = { bounds: spanning(at(-far, -far), at(far, far)), wraps: { x: false, y: false } };
  const route = {
    start: at(0, 0),
    runs: [{ repeat: far / 4n, moves: [at(2, 1), at(2, -1)] }],
    text: "",
  };
  const legs = [...legsNear(route, board, spanning(at(far - 20n, -5), at(far, 5)))];
  expect(legs.length).toBeLessThan(20);
  expect(legs.at(-1)).toMatchObject({ to: at(far, 0), number: far / 2n });
});
