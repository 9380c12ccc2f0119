// The mouse, fingers, the keyboard and the form.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  colourAt,
  drag,
  expectAddress,
  expectText,
  leapers,
  open,
  pointOf,
  ROOT,
  settled,
} from "./browser.ts";

const CHESS = "board=8&from=a1&to=h8&view=4.5,4.5,40";

test("the ends follow a drag, which Back undoes at once", async () => {
  const page = await open(CHESS);
  await settled(page);
  await drag(page, await pointOf(page, 8, 8), await pointOf(page, 2, 2));
  await expectAddress(page).toContain("from=a1&to=b2");
  await expectText(page, "#headline").toBe("4 moves");
  await drag(page, await pointOf(page, 1, 1), await pointOf(page, 4, 3));
  await expectText(page, "#headline").toBe("1 move");
  await page.goBack();
  await page.goBack();
  await expectAddress(page).toBe(`#${CHESS}`);
});

test("a stroke blocks squares, and a click frees one", async () => {
  const page = await open(CHESS);
  await settled(page);
  await page.getByRole("radio", { name: "Block" }).check();
  await drag(page, await pointOf(page, 1, 3), await pointOf(page, 4, 3));
  const c2 = await pointOf(page, 3, 2);
  await page.mouse.click(c2.x, c2.y);
  await expectAddress(page).toContain("block=a3 b3 c3 d3 c2&");
  await expectText(page, "[role=status]").toMatch(/No route.*blocked/s);
  await settled(page);
  await page.mouse.click(c2.x, c2.y);
  await expectText(page, "#detail").toBe(
    `${leapers("count", "a1", "h8", "--block=a3 b3 c3 d3")} shortest routes`,
  );
});

test("a drag pans, the wheel zooms, and a jump is exact", async () => {
  const page = await open("from=0,0&to=1,2&view=0,0,20");
  await settled(page);
  await drag(page, await pointOf(page, 10, 5), await pointOf(page, 0, 0));
  await expectAddress(page).toContain("view=10,5,20");
  const middle = await pointOf(page, 10, 5);
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.wheel(0, -320);
  await expectAddress(page).toMatch(/view=[\d.]+,[\d.]+,40$/);
  await page.getByText("More settings").click();
  await page.getByLabel("Go to a square").fill("999999999999999999,-1e18");
  await page.keyboard.press("Enter");
  await expectAddress(page).toContain("view=999999999999999999,-1000000000000000000,40");
});

test("the keyboard alone sets the ends and blocks a square", async () => {
  const page = await open(CHESS);
  await settled(page);
  while (!(await page.locator("#canvas:focus").count())) await page.keyboard.press("Tab");
  for (const key of ["ArrowLeft", "t", "ArrowDown", "b", "Shift+ArrowLeft", "s"])
    await page.keyboard.press(key);
  await expectAddress(page).toContain("from=a7&to=g8&block=g7");
  await expectText(page, "#headline").toBe(
    `${leapers("distance", "a7", "g8", "--block=g7")} moves`,
  );
});

test("on a phone, a tap sets the target and two fingers zoom", async () => {
  const page = await open(CHESS, {
    viewport: { width: 360, height: 740 },
    hasTouch: true,
    isMobile: true,
  });
  await settled(page);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  const { x, y } = await pointOf(page, 4, 4);
  await page.touchscreen.tap(x, y);
  await expectText(page, "#headline").toBe("2 moves");
  const screen = await page.context().newCDPSession(page);
  const fingers = (gap: number) => [
    { x: x - gap, y: y - 80 },
    { x: x + gap, y: y - 80 },
  ];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(40) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(80) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expectAddress(page).toMatch(/to=d4&view=.*,80$/);
});

test("a piece is picked by name, or drawn", async () => {
  const page = await open(CHESS);
  const leap = async (name: string, piece: string): Promise<void> => {
    await settled(page);
    await page.getByRole("button", { name: `Leap ${name}`, exact: true }).click();
    await expectAddress(page).toContain(`#piece=${piece}&`);
  };
  await leap("3,-1", "1,2+1,3");
  await leap("-2,1", "1,3");
  await page.getByLabel("Mirror each leap").uncheck();
  await leap("0,1", "1,3+only 0,1");
  await page.getByLabel("Pick by name").selectOption("rook");
  await expectText(page, "#headline").toBe("2 moves");
  await leap("1,1", "rook+only 1,1");
});

test("a new board gets ends that lie on it", async () => {
  const page = await open("from=0,0&to=3,4");
  await page.getByLabel("Board", { exact: true }).fill("5x6");
  await page.keyboard.press("Enter");
  await expectAddress(page).toBe("#board=5x6&from=1,1&to=3,4");
  await page.getByRole("button", { name: "8 × 8" }).click();
  await expectAddress(page).toBe("#board=8&from=a1&to=h8");
});

test("a dropped grid becomes the board, and the address holds it", async () => {
  const page = await open("piece=wazir");
  await settled(page);
  const files = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["S.#.\n.##E\n....\n"], "maze.txt"));
    return transfer;
  });
  await page.dispatchEvent("#canvas", "drop", { dataTransfer: files });
  await expectText(page, "#headline").toBe("6 moves");
  await page.reload();
  await expectText(page, "#command").toBe("leapers distance S E --piece wazir --board maze.txt");
  await expectText(page, "#headline").toBe("6 moves");
});

test("a chosen grid is answered as the command answers it, or refused with its line", async () => {
  const [page, garden] = [await open("piece=knight"), "examples/garden.txt"];
  await settled(page);
  await page.locator("#grid-file").setInputFiles(join(ROOT, garden));
  await expectText(page, "#headline").toBe(
    `${leapers("distance", "1,1", "10,7", `--board=${garden}`)} moves`,
  );
  const buffer = Buffer.concat([readFileSync(join(ROOT, garden)), Buffer.from("..#\n")]);
  await page
    .locator("#grid-file")
    .setInputFiles({ name: "ragged.txt", mimeType: "text/plain", buffer });
  await expectText(page, "#board-fault").toContain("line 8");
});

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
  await page.getByRole("button", { name: "Play the wave" }).click();
  await expectText(page, "#wave-caption").toBe("moves from the start");
  await expect.poll(colours).toEqual([near, far]);
});

test("the board follows the colour scheme", async () => {
  const page = await open(CHESS);
  await settled(page);
  const table = await pointOf(page, -3, 4);
  const light = await colourAt(page, table);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => colourAt(page, table)).not.toBe(light);
});
