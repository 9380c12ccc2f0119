// Opens the built page in Chromium, from the disk, and runs the command to compare with.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium, type Browser, type BrowserContextOptions, type Page } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { parseCamera, Viewport, type Point } from "../src/stage/camera.ts";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PAGE_FILE = join(ROOT, "dist/leapers.html");

let browser: Browser;

beforeAll(async () => {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("put chromium on the path, or its file in CHROMIUM");
  browser = await chromium.launch({ executablePath });
});

afterAll(() => browser.close());

/** The test fails if the page throws, logs an error or asks the network for anything. */
export async function open(hash: string, options: BrowserContextOptions = {}): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const address = pathToFileURL(PAGE_FILE).href;
  const complaints: string[] = [];
  page.on("pageerror", (error) => complaints.push(error.message));
  page.on("console", (message) => message.type() === "error" && complaints.push(message.text()));
  page.on("request", (request) => {
    const url = request.url();
    if (!url.startsWith(address) && !/^(blob|data):/.test(url)) complaints.push(url);
  });
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(hash ? `${address}#${hash}` : address);
  return page;
}

/** What the command prints for these arguments. */
export function leapers(...args: string[]): string {
  const command = process.env.LEAPERS ?? join(ROOT, "target/debug/leapers");
  return execFileSync(command, args, { cwd: ROOT, encoding: "utf8", stdio: "pipe" }).trim();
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

/** Where a square is in the window. The address must hold a view, and rows must run upwards. */
export async function pointOf(page: Page, x: bigint | number, y: bigint | number): Promise<Point> {
  const box = (await page.locator("#canvas").boundingBox())!;
  const camera = parseCamera(/view=([^&]*)/.exec(page.url())![1]!);
  const point = new Viewport(camera, box, false).pointOf({ x: BigInt(x), y: BigInt(y) });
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
