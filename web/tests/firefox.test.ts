// What browsers do differently, in Firefox: the disk, files, the clipboard and the history.
// Playwright drives only its own build of Firefox, so these tests speak WebDriver BiDi.

import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { launch, type Browser, type Page } from "puppeteer-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { PAGE, program } from "./command.ts";

const downloads = mkdtempSync(join(tmpdir(), "leapers-"));
let browser: Browser;

beforeAll(async () => {
  browser = await launch({
    browser: "firefox",
    executablePath: program("FIREFOX", "firefox-esr", "firefox"),
    defaultViewport: { width: 1280, height: 800 },
    timeout: 0,
    extraPrefsFirefox: {
      "browser.download.dir": downloads,
      "browser.download.folderList": 2,
      "browser.download.alwaysOpenPanel": false,
      "browser.download.viewableInternally.enabledTypes": "",
      "dom.events.testing.asyncClipboard": true,
      // The page needs no network, so the browser's own services get none either.
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
    },
  });
});

afterAll(async () => {
  await browser.close();
  rmSync(downloads, { recursive: true });
});

/** The test fails if the page throws. */
async function open(hash: string): Promise<Page> {
  const page = await browser.newPage();
  page.setDefaultTimeout(0);
  const complaints: unknown[] = [];
  page.on("pageerror", (error) => void complaints.push(error));
  onTestFinished(async () => {
    await page.close();
    expect(complaints).toEqual([]);
  });
  await page.goto(`${PAGE}#${hash}`);
  await expectText(page, "headline").toMatch(/moves/);
  return page;
}

function expectText(page: Page, id: string) {
  return expect.poll(() => page.evaluate((name) => document.getElementById(name)?.textContent, id));
}

/** Clicks the square up and to the right of the board's middle. */
async function clickBoard(page: Page): Promise<void> {
  const { x, y, width, height } = (await (await page.$("#canvas"))!.boundingBox())!;
  await page.mouse.click(x + width / 2 + 20, y + height / 2 - 20);
}

test("the page opens from the disk, and Back undoes an edit", async () => {
  const page = await open("board=8&from=a1&to=h8");
  await clickBoard(page);
  await expectText(page, "command").toBe("leapers distance a1 e5 --board 8");
  await expectText(page, "headline").toBe("4 moves");
  await page.evaluate(() => history.back());
  await expectText(page, "headline").toBe("6 moves");
});

test("a reload restores no control behind the page's back", async () => {
  const page = await open("board=8&from=a1&to=h8");
  await page.click("input[value=block]");
  await page.reload();
  await expectText(page, "headline").toBe("6 moves");
  expect(await page.$eval("#tools input:checked", (tool) => tool.value)).toBe("to");
  await clickBoard(page);
  await expectText(page, "headline").toBe("4 moves");
});

test("a dropped grid becomes the board, and a reload keeps it", async () => {
  const page = await open("piece=wazir&from=a1&to=h8");
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["S.#.\n.##E\n....\n"], "maze.txt"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  });
  await expectText(page, "headline").toBe("6 moves");
  await page.reload();
  await expectText(page, "headline").toBe("6 moves");
});

test("the command and the link are copied, and the pictures are saved", async () => {
  const page = await open("piece=zebra&from=a1&to=h8");
  const copied = async (what: string): Promise<string> => {
    await page.click(`#copy-${what}`);
    await expectText(page, "share-note").toBe(`The ${what} is copied.`);
    return page.evaluate(() => navigator.clipboard.readText());
  };
  expect(await copied("command")).toBe("leapers distance a1 h8 --piece zebra");
  expect(await copied("link")).toBe(`${PAGE}#piece=zebra&from=a1&to=h8`);
  for (const [format, ending] of [
    ["png", "IEND"],
    ["svg", "</svg>"],
  ]) {
    await page.click(`#save-${format}`);
    const file = join(downloads, `leapers.${format}`);
    await expect
      .poll(() => (existsSync(file) ? readFileSync(file, "latin1") : ""))
      .toContain(ending);
  }
});

test("blocks by the hundred thousand are answered, though the address cannot hold them", async () => {
  const page = await open("piece=king&board=1000&from=1,1&to=1,5");
  await page.$eval("input#block", (field) => {
    const squares = Array.from(
      { length: 110_000 },
      (_, i) => `${101 + (i % 800)},${101 + Math.floor(i / 800)}`,
    );
    field.value = `1,2 2,2 ${squares.join(" ")}`;
    field.dispatchEvent(new Event("change"));
  });
  await expectText(page, "address-fault").toContain("too long");
  await expectText(page, "headline").toBe("5 moves");
});
