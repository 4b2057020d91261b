// Fingers, on the Fire Emblem-like opening: the Cavalier is on (4, 5).
import assert from "node:assert/strict";
import { eventually, SIDEWAYS } from "./visit.js";

const STEPS = 8;

/** Each finger goes straight from one point of the screen to another, and rests before it lifts. */
async function slide(visit, ...fingers) {
  const session = await visit.page.context().newCDPSession(visit.page);
  const send = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const at = (part) =>
    fingers.map(([from, to], id) => ({
      id,
      x: from.x + (to.x - from.x) * part,
      y: from.y + (to.y - from.y) * part,
    }));
  for (let down = 1; down <= fingers.length; down++) await send("touchStart", at(0).slice(0, down));
  for (let step = 1; step <= STEPS; step++) await send("touchMove", at(step / STEPS));
  await visit.page.waitForTimeout(100);
  await send("touchEnd", []);
}

const swipe = async (visit, from, to = from) => slide(visit, await visit.places([from, to]));
const scrolled = (visit) => visit.page.evaluate(() => scrollY);
const assertUnedited = async (visit) => {
  await visit.text("hint");
  assert.equal(await visit.page.getAttribute("#undo", "aria-disabled"), "true");
};

export const tests = {
  async "a finger pins, drags and paints, and the page stays still"({ open }) {
    const visit = await open();
    await swipe(visit, [3, 3]);
    await visit.says("tile", /^\(3, 3\)/);
    await swipe(visit, [4, 5], [4, 0]);
    await visit.says("code", /\.at = \{4, 0\}/);
    await visit.choose("Stone", "tap");
    await swipe(visit, [0, 9], [3, 9]);
    await visit.says("code", /"####\.\.\.=/);
    await visit.choose("Wall", "tap");
    await swipe(visit, [2, 6.4]);
    await visit.says("code", /\{2, 6\}, TAC_SOUTH, wall/);
    await swipe(visit, [9.5, 9.5], [9.5, 0.5]);
    await visit.says("code", /\{9, 1\}, TAC_EAST, wall/);
    assert.equal(await scrolled(visit), 0);
  },

  async "a scroll that starts on a slider leaves it alone, and a slide moves it"({ open }) {
    const visit = await open();
    const slider = visit.page.locator("#sight");
    async function along(part, down = 0) {
      const { x, y, width, height } = await slider.boundingBox();
      return { x: x + width * part, y: y + height / 2 + down };
    }
    await slider.evaluate((input) => input.scrollIntoView({ block: "center" }));
    for (const part of [0.8, 0.27]) {
      const before = await scrolled(visit);
      await slide(visit, [await along(part), await along(part + 0.05, -100)]);
      assert.ok((await scrolled(visit)) > before);
      await visit.says("sight-value", /^4$/);
      assert.equal(await slider.inputValue(), "4");
    }
    await assertUnedited(visit);
    await slide(visit, [await along(0.27), await along(1)]);
    await visit.says("sight-value", /^16$/);
    await slide(visit, [await along(0.5), await along(0.5)]);
    await visit.says("sight-value", /^8$/);
  },

  async "sideways, a finger scrolls off the board, and there is room beside it"({ open }) {
    const visit = await open({ viewport: SIDEWAYS });
    await visit.page.locator("#board").scrollIntoViewIfNeeded();
    const before = await scrolled(visit);
    await swipe(visit, [10, 8], [10, 3]);
    await eventually(async () => assert.ok((await scrolled(visit)) > before + 50));
    await assertUnedited(visit);
    assert.ok((await visit.page.locator("#board").boundingBox()).width < SIDEWAYS.width * 0.7);
  },

  async "a pinch zooms, and paints nothing"({ open }) {
    const visit = await open();
    await visit.choose("Stone", "tap");
    const code = await visit.text("code");
    await slide(
      visit,
      await visit.places([
        [6, 4],
        [1, 1],
      ]),
      await visit.places([
        [9, 6],
        [14, 9],
      ]),
    );
    assert.ok((await visit.text("code")) === code, "the board was painted");
    await assertUnedited(visit);
    assert.ok((await visit.page.evaluate(() => visualViewport.scale)) > 1.5);
  },
};
