// Opens the built page in Chromium, from the disk, and acts on it as a user does.

import { readFileSync } from "node:fs";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { parseCamera, Viewport, type Point } from "../src/stage/camera.ts";
import { PAGE, program } from "./command.ts";

/** A chessboard in a known view, so that `pointOf` finds its squares. */
export const CHESS = "board=8&from=a1&to=h8&view=4.5,4.5,40";

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

let browser: Browser;

beforeAll(async () => {
  const executablePath = program("CHROMIUM", "chromium");
  browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
});

afterAll(() => browser.close());

/** The test fails if the page throws, logs an error or asks the network for anything. */
export async function open(hash: string, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(PAGE) && !/^(blob|data):/.test(url)) complaints.push(url);
  });
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(hash ? `${PAGE}#${hash}` : PAGE);
  await page.locator("#form").waitFor();
  return page;
}

/** Retries an assertion on an element's text until it holds. */
export function expectText(page: Page, selector: string) {
  return expect.poll(() => page.locator(selector).textContent());
}

export function expectAddress(page: Page) {
  return expect.poll(() => decodeURIComponent(new URL(page.url()).hash));
}

export async function settled(page: Page): Promise<void> {
  await page.waitForFunction(() => !document.querySelector("[aria-busy=true]"));
  await page.evaluate(
    () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
  );
}

/** Where a square is in the window. The address must hold a view. */
export async function pointOf(page: Page, x: bigint | number, y: bigint | number): Promise<Point> {
  const box = (await page.locator("#canvas").boundingBox())!;
  const camera = parseCamera(/view=([^&]*)/.exec(page.url())![1]!, box);
  const point = new Viewport(camera, box, page.url().includes("grid=")).pointOf({
    x: BigInt(x),
    y: BigInt(y),
  });
  return { x: box.x + point.x, y: box.y + point.y };
}

export async function drag(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

/** The colour of the canvas at a point of the window. */
export function colourAt(page: Page, point: Point): Promise<string> {
  return page.locator("#canvas").evaluate((canvas: HTMLCanvasElement, { x, y }) => {
    const box = canvas.getBoundingClientRect();
    return canvas
      .getContext("2d")!
      .getImageData(x - box.x, y - box.y, 1, 1)
      .data.join();
  }, point);
}

export function button(page: Page, name: string) {
  return page.getByRole("button", { name, exact: true });
}

export async function clickSquare(page: Page, x: number, y: number): Promise<void> {
  await settled(page);
  const point = await pointOf(page, x, y);
  await page.mouse.click(point.x, point.y);
}

export function chooseTool(page: Page, name: string): Promise<void> {
  return page.getByRole("radio", { name }).check();
}

/** Types into a field, and leaves it. */
export async function enter(page: Page, id: string, text: string): Promise<void> {
  await page.locator(`#${id}`).fill(text);
  await page.locator(`#${id}`).blur();
}

export async function dropFile(page: Page, name: string, text: string): Promise<void> {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  await page.dispatchEvent("#canvas", "drop", { dataTransfer });
}

/** Puts down or moves the fingers for each list of points in turn, and then lifts them. */
export async function touch(page: Page, ...moments: Point[][]): Promise<void> {
  const screen = await page.context().newCDPSession(page);
  for (const [i, touchPoints] of moments.entries()) {
    const type = touchPoints.length === moments[i - 1]?.length ? "touchMove" : "touchStart";
    await screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await settled(page);
  }
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

export async function saved(page: Page, name: string): Promise<Buffer> {
  await settled(page);
  const download = page.waitForEvent("download");
  await button(page, name).click();
  return readFileSync(await (await download).path());
}

/** Whether all of an element's text can be read in the window, with no scrolling. */
export function isWhollyInView(page: Page, selector: string): Promise<boolean> {
  return page.locator(selector).evaluate(async (element) => {
    const { intersectionRatio } = await new Promise<IntersectionObserverEntry>((seen) =>
      new IntersectionObserver(([entry]) => seen(entry!)).observe(element),
    );
    const { clientHeight, scrollHeight } = element;
    return intersectionRatio > 0.99 && clientHeight > 0 && scrollHeight <= clientHeight + 1;
  });
}
