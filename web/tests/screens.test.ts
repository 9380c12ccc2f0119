// Screens of every size, dark mode and high contrast.

import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  button,
  CHESS,
  chooseTool,
  colourAt,
  expectAddress,
  expectText,
  isWhollyInView,
  open,
  PHONE,
  pointOf,
  settled,
} from "./browser.ts";
import { PAGE } from "./command.ts";

const SCREENS = [
  [390, 720, true],
  [844, 390, true],
  [820, 1180, true],
  [1100, 600, false],
  [1366, 650, false],
] as const;

/** The squares in the first and the last corner of the canvas, as the readout names them. */
async function cornersInView(page: Page): Promise<number[]> {
  await settled(page);
  const { x, y, width, height } = (await page.locator("#canvas").boundingBox())!;
  const square = async (left: number, top: number): Promise<number[]> => {
    await page.mouse.move(left, top);
    return (await page.locator("#readout").innerText()).split(/[,:]/, 2).map(Number);
  };
  return [...(await square(x + 1, y + height - 2)), ...(await square(x + width - 2, y + 1))];
}

test.each(SCREENS)(
  "%i x %i shows the route, whole reasons and a lesson",
  async (width, height, isMobile) => {
    const page = await open("from=0,0&to=9,7", {
      viewport: { width, height },
      isMobile,
      hasTouch: isMobile,
    });
    await expectText(page, "#route-text").toContain("→ 9,7");
    await settled(page);
    for (const part of ["#route-text", "#detail", "#scale"])
      expect(await isWhollyInView(page, part), part).toBe(true);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);

    for (const lesson of ["Gaussian derivation", "Law of growth"]) {
      await button(page, lesson).click();
      await expectText(page, "#lesson-text").not.toBe("");
      await settled(page);
      expect(await isWhollyInView(page, "#lesson-title"), lesson).toBe(true);
      expect((await button(page, "Zoom in").boundingBox())!.width).toBeGreaterThan(28);
    }

    await page.evaluate(() => scrollTo(0, 0));
    const places = () =>
      Promise.all(["#canvas", "#form"].map((id) => page.locator(id).boundingBox()));
    await page.goto(`${PAGE}#from=a1&to=h8`);
    await settled(page);
    const before = await places();
    for (const hash of [
      "piece=camel&from=a1&to=a2",
      "piece=elephant",
      "board=30000&method=search&to=30000,30000",
    ]) {
      await page.goto(`${PAGE}#${hash}`);
      await expectText(page, "#headline").toMatch(/^No /);
      await settled(page);
      expect(await isWhollyInView(page, "#detail"), hash).toBe(true);
      if (hash.includes("camel")) expect(await places()).toEqual(before);
    }
  },
);

test("a link holds a view only if one was chosen, and shows as much on a phone", async () => {
  const laptop = await open("from=0,0&to=20,3");
  const fitted = await cornersInView(laptop);
  await chooseTool(laptop, "Block");
  await laptop.locator("#canvas").click({ position: { x: 460, y: 30 } });
  await expectAddress(laptop).toMatch(/block=10,\d+$/);
  expect(await cornersInView(laptop)).toEqual(fitted);

  const phone = await open(laptop.url().split("#")[1]!, { viewport: PHONE.viewport });
  const holds = async ([left = 0, foot = 0, right = 0, top = 0]: number[]): Promise<boolean> => {
    const [x0 = 0, y0 = 0, x1 = 0, y1 = 0] = await cornersInView(phone);
    return x0 <= left && y0 <= foot && x1 >= right && y1 >= top;
  };
  expect(await holds([0, 0, 20, Number(/\d+$/.exec(laptop.url()))])).toBe(true);

  await button(laptop, "Zoom out").click();
  await expectAddress(laptop).toContain("view=");
  await phone.goto(laptop.url());
  // The outermost squares are cut by the edge, perhaps to less than a pixel of the phone's.
  const inner = (await cornersInView(laptop)).map((z, i) => (i < 2 ? z + 1 : z - 1));
  expect(await holds(inner)).toBe(true);
});

test("a count of hundreds of digits leaves the route in view", async () => {
  const page = await open("piece=wazir&from=0,0&to=400,400", PHONE);
  await expectText(page, "#detail").toContain("in 240 digits");
  expect((await page.locator("#result").boundingBox())!.height).toBeLessThan(160);
  expect(await isWhollyInView(page, "#route-text")).toBe(true);
});

test("the help for the keys covers none of the board", async () => {
  const page = await open("");
  await settled(page);
  while (!(await page.locator("#canvas:focus").count())) await page.keyboard.press("Tab");
  const [board, help] = await Promise.all(
    ["#canvas", "#keys"].map((id) => page.locator(id).boundingBox()),
  );
  expect(help!.y).toBeGreaterThanOrEqual(board!.y + board!.height);
  expect(await isWhollyInView(page, "#keys")).toBe(true);
});

test("in the dark, the wave's first squares stand out from the others", async () => {
  const page = await open(`${CHESS}&moves=2`, { colorScheme: "dark" });
  await settled(page);
  // The relative luminance of WCAG 2, with a plain power for its curve.
  const luminance = async (x: number, y: number): Promise<number> => {
    const point = await pointOf(page, x, y);
    const colour = await colourAt(page, { x: point.x - 16, y: point.y - 16 });
    const [r = 0, g = 0, b = 0] = colour.split(",").map((byte) => (Number(byte) / 255) ** 2.2);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  expect(((await luminance(3, 3)) + 0.05) / ((await luminance(2, 3)) + 0.05)).toBeGreaterThan(2.5);
});

test("high contrast marks the chosen tool", async () => {
  const page = await open(CHESS, { forcedColors: "active" });
  const [chosen, other] = await page
    .locator("#tools label")
    .evaluateAll((tools) => tools.map((tool) => getComputedStyle(tool).color));
  expect(chosen).not.toBe(other);
});
