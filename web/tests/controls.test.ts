// The mouse, fingers, the keyboard and the form.

import { expect, test } from "vitest";
import {
  button,
  CHESS,
  chooseTool,
  clickSquare,
  colourAt,
  drag,
  enter,
  expectAddress,
  expectText,
  open,
  PHONE,
  pointOf,
  settled,
  touch,
} from "./browser.ts";
import { leapers, PAGE } from "./command.ts";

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
  await expectAddress(page).toContain("view=10,5,46.");
  const middle = await pointOf(page, 10, 5);
  await page.mouse.move(middle.x, middle.y);
  await page.mouse.wheel(0, -320);
  await expectAddress(page).toMatch(/view=[\d.]+,[\d.]+,23\.\d+x/);
  await page.getByText("More settings").click();
  await page.getByLabel("Go to a square").fill("999999999999999999,-1e18");
  await page.keyboard.press("Enter");
  await expectAddress(page).toContain("view=999999999999999999,-1000000000000000000,23");
});

test("the view goes to a square as often as asked, but not to one off the board", async () => {
  const page = await open("board=100&from=1,1&to=2,3");
  await settled(page);
  await page.getByText("More settings").click();
  for (let time = 0; time < 2; time++) {
    await page.getByLabel("Go to a square").fill("70,80");
    await page.keyboard.press("Enter");
    await expectAddress(page).toContain("view=70,80,");
    await button(page, "Fit the view").click();
    await expectAddress(page).not.toContain("view");
  }
  await page.getByLabel("Go to a square").fill("700,80");
  await button(page, "Go").click();
  await expectText(page, "#jump-fault").toContain("off the board");
  expect(page.url()).not.toContain("view");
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

test("on a phone, a tap sets the target", async () => {
  const page = await open(CHESS, PHONE);
  await settled(page);
  const { x, y } = await pointOf(page, 4, 4);
  await page.touchscreen.tap(x, y);
  await expectText(page, "#headline").toBe("2 moves");
});

test("with Block, a pinch only zooms, and a stroke beside an end only blocks", async () => {
  const page = await open(CHESS, PHONE);
  await settled(page);
  await chooseTool(page, "Block");
  const [d4, c4, b4, f4] = await Promise.all([4, 3, 2, 6].map((x) => pointOf(page, x, 4)));
  await touch(page, [d4!], [c4!], [c4!, f4!], [b4!, f4!]);
  await expectAddress(page).toMatch(/^#board=8&from=a1&to=h8&view=.*,7\.3\d*x/);

  await page.goto(`${PAGE}#${CHESS}`);
  await settled(page);
  const [a1, c1] = [await pointOf(page, 1, 1), await pointOf(page, 3, 1)];
  await touch(page, [{ x: a1.x + 21, y: a1.y }], [c1]);
  await expectAddress(page).toContain("from=a1&to=h8&block=b1 c1&");
});

test("the tool that is lit is the one that acts, after Back too", async () => {
  const page = await open(CHESS);
  await chooseTool(page, "Block");
  await page.goto("about:blank");
  await page.goBack();
  await page.locator("#form").waitFor();
  await settled(page);
  const lit = await page.locator("#tools :checked").inputValue();
  await clickSquare(page, 4, 4);
  await expectAddress(page).toContain(`${lit}=d4`);
});

test("a menu shows whatever a link has chosen", async () => {
  const page = await open("board=8&base=1&wrap=XY&from=a1&to=h8");
  expect(await page.locator("#wrap").inputValue()).toBe("XY");
  expect(await page.locator("#base").inputValue()).toBe("1");
});

test("a swap keeps a start that was left blank", async () => {
  const page = await open("board=8&to=h8");
  await settled(page);
  await button(page, "Swap the ends").click();
  await expectAddress(page).toBe("#board=8&from=h8&to=a1");
});

test("on the opening page, two chess names or a board give an answer", async () => {
  const page = await open("");
  await enter(page, "from", "e4");
  await enter(page, "to", "f5");
  await expectText(page, "#headline").toBe("2 moves");
  await enter(page, "board", "4");
  await expectText(page, "#headline").toBe("2 moves");
  await expectAddress(page).toBe("#board=4&from=1,1&to=4,4");
});

test("the board follows the colour scheme", async () => {
  const page = await open(CHESS);
  await settled(page);
  const table = await pointOf(page, -3, 4);
  const light = await colourAt(page, table);
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => colourAt(page, table)).not.toBe(light);
});
