// Links that version 0.2.0 made. Users keep them, so each must open its question in every later
// version. Add to this list, and never change an entry.

import { expect, test } from "vitest";
import { enter, expectText, open, pointOf, settled } from "./browser.ts";
import { PAGE } from "./command.ts";

/** Each link, with the command and the headline that 0.2.0 showed for it. */
const LINKS = [
  [
    "piece=knight&board=plane&from=0,0&to=11,3&block=5,-3%205,-2%205,-1%205,0%205,1%205,2%205,3%205,4%205,5%205,6%205,7%206,-3%206,-2%206,-1%206,0%206,1%206,2%206,3%206,4%206,5%206,6%206,7",
    "leapers distance 0,0 11,3 --piece knight --board plane --block '5,-3 5,-2 5,-1 5,0 5,1 5,2 5,3 5,4 5,5 5,6 5,7 6,-3 6,-2 6,-1 6,0 6,1 6,2 6,3 6,4 6,5 6,6 6,7'",
    "8 moves",
  ],
  [
    "piece=5,8&board=plane&from=0,0&to=27,22&view=0,0,7",
    "leapers distance 0,0 27,22 --piece 5,8 --board plane",
    "7 moves",
  ],
  [
    "piece=zebra&board=plane&from=0,0&to=1e18,7",
    "leapers distance 0,0 1e18,7 --piece zebra --board plane",
    "333333333333333335 moves",
  ],
  [
    "piece=wazir&board=maze.txt&from=S&to=E&grid=H4sIAAAAAAACA22QyRHAIAwD_2pDf3eRCtJ_LxnwgWUCA-bwzhpeWrazygYjucaaPZ7Vui2KNRgRnpeUc9nZ2bSzaCh5rOZeE6_6MfNzv89QrklHzRzm9u7OTm_VXC9UHhcl_zydUjWE4L_3_ulW8zTG7sEH1j2e1f4BAAA",
    "leapers distance S E --piece wazir --board maze.txt",
    "108 moves",
  ],
  [
    "piece=zebra&board=16&wrap=xy&from=3,3&to=12,12",
    "leapers distance 3,3 12,12 --piece zebra --board 16 --wrap xy",
    "4 moves",
  ],
  [
    "piece=1,2+only%200,1%20-3,1&board=8&from=a1&to=h8&block=c3%20d3%20e3%20f3&view=4.5,4.5,74.125",
    "leapers distance a1 h8 --piece '1,2+only 0,1 -3,1' --board 8 --block 'c3 d3 e3 f3'",
    "6 moves",
  ],
  [
    "piece=king&board=my%20pond.csv&base=0&method=search&from=S&to=E&grid=H4sIAAAAAAAAAwvJSFUoyM9L4QrW0dNR1tHjApHKOq5AGgy5AAEAAt4hAAAA",
    "leapers distance S E --piece king --board 'my pond.csv' --base 0 --method search",
    "4 moves",
  ],
  [
    "piece=king&board=my%20pond.csv&wrap=x&base=0&wall=%23&method=search&from=S&to=E&grid=H4sIAAAAAAAAAwvJSFUoyM9L4QrW0dNR1tHjApHKOq5AGgy5AAEAAt4hAAAA",
    "leapers distance S E --piece king --board 'my pond.csv' --wrap x --base 0 --wall '#' --method search",
    "1 move",
  ],
  [
    "piece=zebra&from=0,0&to=40,7&show=explain",
    "leapers explain 0,0 40,7 --piece zebra",
    "15 moves",
  ],
] as const;

test("the links of 0.2.0 open the same question", async () => {
  const page = await open("board=1");
  for (const [link, command, headline] of LINKS) {
    await page.goto(`${PAGE}#${link}`);
    await expectText(page, "#command").toBe(command);
    await expectText(page, "#headline").toBe(headline);
    expect(await page.locator("#notice").isVisible(), link).toBe(false);
  }
});

test("a link of 0.2.0 keeps its zoom, its wave and its route's number", async () => {
  const page = await open("piece=knight&board=8&from=a1&to=h8&route=7&moves=3&view=4.5,4.5,64.25");
  await expectText(page, "#route-number").toBe("Route 7 of 108");
  await expectText(page, "#wave-caption").toBe("after 3 moves");
  await settled(page);
  const d4 = await pointOf(page, 4, 4);
  await page.mouse.move(d4.x + 3 * 64.25, d4.y);
  await expectText(page, "#readout").toBe("g4: 3 moves");
});

test("a piece that is now refused keeps its moves in a link, but not when it is typed", async () => {
  const page = await open("piece=fhNrlbK&from=d4&to=c4");
  await expectText(page, "#headline").toBe("2 moves");
  await expectText(page, "#notice-text").toContain("fhNrlbK");
  await enter(page, "piece", "fhNrlbK");
  await page.reload();
  await expectText(page, "#headline").toBe("No answer");
});
