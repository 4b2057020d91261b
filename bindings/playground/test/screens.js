// What fits and can be read at each size.
import assert from "node:assert/strict";
import { GAMES, sealed } from "./boards.js";
import { LAPTOP, PHONE, SIDEWAYS } from "./visit.js";

const LEGIBLE_PX = 11;

/** Runs in the page. */
function smallestNumber() {
  const sizes = [...document.querySelectorAll("#picture text")].map(
    (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a,
  );
  return sizes.length > 0 ? Math.min(...sizes) : 0;
}

/** The opening of each game in turn, with the page at its top. */
async function inEveryGame(show, viewport, check) {
  for (const [index, { name }] of GAMES.entries()) {
    const visit = await show(sealed([index, 75, 31, 0]), viewport);
    await visit.says("code", new RegExp(name));
    await visit.page.evaluate(() => document.documentElement.scrollTo(0, 0));
    await check(visit, name);
  }
}

const fitting =
  (viewport, ...selectors) =>
  ({ show }) =>
    inEveryGame(show, viewport, async (visit, name) => {
      for (const selector of selectors) await visit.assertOnScreen(selector);
      const width = await visit.page.evaluate(() => document.documentElement.scrollWidth);
      assert.ok(width <= viewport.width, `${name} is ${width} wide`);
    });

export const tests = {
  "at 1366 x 650 the board, the tools and the layers are on the first screen": fitting(
    LAPTOP,
    "#tools",
    "#board",
    "#hint",
    ".buttons",
    ".panel",
  ),
  "on a phone the board and the tools are on the first screen": fitting(
    PHONE.viewport,
    "#board",
    "#tools",
  ),
  "on a phone's side the board and the tools are on the first screen": fitting(
    SIDEWAYS,
    "#board",
    "#tools",
  ),

  async "the first screen says what the page is"({ open }) {
    const visit = await open();
    for (const viewport of [LAPTOP, PHONE.viewport, SIDEWAYS]) {
      await visit.page.setViewportSize(viewport);
      assert.match(await visit.page.innerText("header"), /a C library for tactics games/);
      await visit.assertOnScreen("header");
    }
  },

  async "the board's numbers can be read on a phone"({ show }) {
    for (const viewport of [PHONE.viewport, SIDEWAYS])
      await inEveryGame(show, viewport, async (visit, name) => {
        const size = await visit.page.evaluate(smallestNumber);
        assert.ok(size >= LEGIBLE_PX, `${name} has a number ${size} px high`);
      });
  },

  async "a bad link's message does not move the board, as it comes or goes"({ open }) {
    const visit = await open({ viewport: LAPTOP });
    const board = () => visit.page.locator("#board").boundingBox();
    const before = await board();
    await visit.follow("v1.bad");
    assert.deepEqual(await board(), before);
    await visit.drag([4, 5], [4, 3]);
    await visit.says("notice", /^$/);
    assert.deepEqual(await board(), before);
  },

  async "a bad link's message is on screen at the foot of the page, until it is closed"({ open }) {
    const visit = await open({ viewport: LAPTOP });
    await visit.page.locator("footer").scrollIntoViewIfNeeded();
    await visit.follow("v1.bad");
    await visit.says("notice", /damaged/);
    await visit.assertOnScreen("#notice");
    await visit.page.click("#dismiss");
    assert.ok(await visit.page.isHidden("#dismiss"));
    assert.equal(await visit.fragment(), "v1.bad");
  },
};
