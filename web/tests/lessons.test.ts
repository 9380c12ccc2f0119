// The wave, the derivation and the law of growth.

import { expect, test } from "vitest";
import { button, CHESS, colourAt, enter, expectText, open, pointOf, settled } from "./browser.ts";
import { leapers, PAGE } from "./command.ts";

test("the wave reaches squares move by move, in the colours that they keep", async () => {
  const page = await open(CHESS);
  await settled(page);
  // b3 and d4 are one and two moves away. Their corners hold no number and no route.
  const corners = [await pointOf(page, 2, 3), await pointOf(page, 4, 4)].map(({ x, y }) => ({
    x: x - 16,
    y: y - 16,
  }));
  const colours = () => Promise.all(corners.map((corner) => colourAt(page, corner)));
  const [near, far] = await colours();
  await page.locator("#wave").fill("1");
  await expectText(page, "#wave-caption").toBe("after 1 move");
  await expect.poll(colours).toEqual([near, expect.not.stringContaining(far!)]);
  await button(page, "Play the wave").click();
  await expectText(page, "#wave-caption").toBe("moves");
  await expect.poll(colours).toEqual([near, far]);
});

test("a zoom during the wave recolours no square", async () => {
  const page = await open("from=0,0&to=9,9&moves=2&view=2,0,120");
  await settled(page);
  const middle = await pointOf(page, 2, 0);
  const colour = () => colourAt(page, { x: middle.x - 11, y: middle.y - 11 });
  const before = await colour();
  for (let step = 0; step < 3; step++) await button(page, "Zoom out").click();
  await settled(page);
  expect(await colour()).toBe(before);
  await page.locator("#wave").press("End");
  await expect.poll(colour).not.toBe(before);
});

test("the derivation and the law are for the numbers on screen", async () => {
  const page = await open("piece=zebra&from=0,0&to=40,7");
  await button(page, "Gaussian derivation").click();
  await expectText(page, "#lesson-text").toContain(
    leapers("explain", "0,0", "40,7", "--piece=zebra"),
  );
  await button(page, "Law of growth").click();
  const moves = leapers("distance", "0,0", "40,7", "--piece=zebra");
  const { at, within } = JSON.parse(
    leapers("growth", "0,0", "--piece=zebra", `--moves=${moves}`, "--json"),
  );
  await expectText(page, "#lesson-text").toMatch(
    new RegExp(`68n - 72.*n = ${moves}: ${at} .* ${within} `, "s"),
  );
});

test("a slow proof shows that it is working, and not the other lesson", async () => {
  const page = await open("piece=30,47&from=0,0&to=17,17&show=explain");
  await expectText(page, "#lesson-text").toContain("The distance is");
  const shown = await page.evaluate(() => {
    document.getElementById("show-growth")!.click();
    return document.getElementById("lesson")!.innerText;
  });
  expect(shown).toMatch(/^The law of growth\s+Proving the law…[^\n]*$/);
});

test("the wave and a new target do not start the proof again", async () => {
  const page = await open("piece=20,21&from=0,0&to=41,41");
  await settled(page);
  // A worker keeps the law of its last question, so one worker and one question mean one proof.
  const proofs = await page.evaluateHandle(() => {
    const [provers, { postMessage }] = [new Set<Worker>(), Worker.prototype];
    const questions = new Set<string>();
    Worker.prototype.postMessage = function (this: Worker, request) {
      if (request.job === "growth") {
        provers.add(this);
        questions.add(JSON.stringify(request.args[0]));
      }
      postMessage.call(this, request);
    };
    return () => [provers.size, questions.size];
  });
  await button(page, "Law of growth").click();
  await button(page, "Play the wave").click();
  await expectText(page, "#lesson-text").toContain("For n = ");
  await enter(page, "to", "20,21");
  await expectText(page, "#lesson-text").toContain("For n = 1: 8 at");
  expect(await proofs.evaluate((counts) => counts())).toEqual([1, 1]);
});

test("a lesson offers the plane only if that would help", async () => {
  const page = await open("from=a1&to=h8&show=explain");
  await button(page, "Move to the empty plane").click();
  await expectText(page, "#lesson-text").toContain("The distance is 6 moves");
  for (const topic of ["explain", "growth"]) {
    await page.goto(`${PAGE}#piece=rook&from=a1&to=h8&show=${topic}`);
    await expectText(page, "#lesson-fault").not.toBe("");
    await settled(page);
    expect(await page.locator("#use-plane").isVisible()).toBe(false);
  }
});
