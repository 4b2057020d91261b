// Mouse, touch and keyboard, on the Fire Emblem-like opening: the Cavalier is on (4, 5).
import assert from "node:assert/strict";
import { EMBLEM, GAMES, LAYERS, linkTo } from "./boards.js";
import { eventually, PHONE } from "./visit.js";

const wallsIn = async (visit) =>
  (await visit.text("code")).match(/\{\{\d+, \d+\}, TAC_\w+, wall\}/g) ?? [];
const focused = (visit) =>
  visit.page.evaluate(() => document.activeElement.id || document.activeElement.name);

export const tests = {
  async "the mouse drags a piece, but not onto water, and one undo puts it back"({ open }) {
    const visit = await open();
    await visit.drag([4, 5], [4, 1], [7, 1]);
    await visit.says("tile", /^\(7, 1\) Water/);
    await visit.hover([6, 1]);
    await visit.says("spoken", /Your Cavalier, selected\. This Cavalier can stop on/);
    await visit.page.click("#undo");
    await visit.says("code", /\.at = \{4, 5\}/);
    await visit.page.click("#redo");
    await visit.says("code", /\.at = \{6, 1\}/);
  },

  async "a quick stroke paints every tile, and walls without spurs"({ open }) {
    const visit = await open({ fragment: linkTo(EMBLEM, {}) });
    await visit.choose("Stone");
    await visit.drag([1, 0], [14, 0]);
    await visit.says("code", /"\.#{14}\."/);
    await visit.choose("Wall");
    await visit.drag([2.45, 3], [2.45, 5]);
    assert.deepEqual(
      await wallsIn(visit),
      [3, 4, 5].map((y) => `{{2, ${y}}, TAC_EAST, wall}`),
    );
    await visit.drag([2.55, 4]);
    assert.deepEqual(
      await wallsIn(visit),
      [3, 5].map((y) => `{{2, ${y}}, TAC_EAST, wall}`),
    );
    await visit.drag([-0.4, 4]);
    await visit.says("hint", /rim/);
  },

  async "pieces are added, selected and removed, within limits"({ open }) {
    const visit = await open();
    await visit.choose("Enemy Brigand");
    await visit.drag([7, 0]);
    await visit.says("hint", /cannot stand here/);
    await visit.drag([5, 0]);
    await visit.says("tile", /Enemy Brigand, range 1\./);
    await visit.choose("Remove");
    await visit.drag([5, 0]);
    await visit.says("tile", /costs 1\.$/);
    await visit.choose("Move");
    await visit.drag([6, 5]);
    await visit.says("tile", /Your Lord, selected/);

    await visit.follow(
      linkTo(EMBLEM, { pieces: Array.from({ length: 24 }, (_, i) => [0, i % 16, i >> 4, 1]) }),
    );
    await visit.choose("Lord");
    await visit.drag([8, 8]);
    await visit.says("hint", /at most 24/);
  },

  async "layers are timed and switch, sliders act, and the C is copied"({ open }) {
    const visit = await open();
    for (const layer of LAYERS) {
      const drawn = visit.page.locator(`[data-layer=${layer}] > *`);
      await eventually(() => visit.says(`time-${layer}`, /^[\d.]+ [nµm]s$/));
      assert.ok((await drawn.count()) > 0);
      await visit.page.uncheck(`#show-${layer}`);
      await visit.says(`answer-${layer}`, /Switched off/);
      assert.equal(await drawn.count(), 0);
      await visit.page.check(`#show-${layer}`);
    }
    await visit.page.press("#sight", "Home");
    await visit.says("answer-view", /sees 1 tile\./);
    await visit.page.press("#budget", "End");
    await visit.says("answer-route", /at a cost of/);
    assert.equal(await visit.copy("copy-code"), await visit.text("code"));
  },

  async "the keyboard alone moves, paints, builds and switches"({ open }) {
    const visit = await open();
    await visit.press("Tab", "Tab", "n");
    await visit.says("spoken", /^\(4, 5\).*Your Cavalier/);
    await visit.press("Enter", "ArrowUp", "ArrowUp", "Escape");
    await visit.says("tile", /^\(4, 5\).*Your Cavalier/);
    await visit.press("Enter", "ArrowDown", "Space", "ArrowLeft");
    await visit.says("code", /\.at = \{4, 6\}/);

    await visit.press("t", "t", "t", "Enter", "Shift+ArrowLeft", "ArrowLeft");
    await visit.says("code", /"\.\.ff\.\.\.\.~\.\.f\.\.\.\."/);
    await visit.press("t", "t", "t", "t", "t", "r", "Enter");
    await visit.says("tile", /^\(1, 6\).*Wall to the south/);
    await visit.press("z");
    await visit.says("tile", /costs 1\.$/);
    await visit.press("t", "Enter");
    await visit.says("tile", /Your Cavalier/);
    await visit.press("Delete", "2");
    await visit.says("tile", /costs 1\.$/);
    await visit.says("answer-danger", /Switched off/);
    await visit.press("g");
    await visit.says("code", /Wesnoth-like/);
  },

  async "Tab visits every control with a visible focus, and never sticks"({ open }) {
    const visit = await open();
    const stops = [
      "game",
      "board",
      "tool",
      ...LAYERS.map((layer) => `show-${layer}`),
      "budget",
      "sight",
      "undo",
      "redo",
      "clear",
      "reset",
      "copy-link",
      "copy-code",
      "code",
      "output",
    ];
    for (const stop of stops) {
      await visit.press("Tab");
      assert.equal(await focused(visit), stop);
      const outline = await visit.page.evaluate(() => {
        const { activeElement } = document;
        const shown = activeElement.type === "radio" ? activeElement.parentElement : activeElement;
        return getComputedStyle(shown).outline;
      });
      assert.match(outline, /solid 3px/);
    }
  },
};

export const phoneTests = {
  async "a finger points, drags and paints on a phone, where nothing overflows"({ open }) {
    const visit = await open();
    await visit.swipe([1, 3], [3, 3]);
    await visit.says("tile", /^\(3, 3\)/);
    await visit.swipe([4, 5], [4, 3], [4, 0]);
    await visit.says("tile", /^\(4, 0\).*Your Cavalier/);
    await visit.choose("Hill", "tap");
    await visit.swipe([0, 9], [3, 9]);
    await visit.says("code", /"hhhh\.\.\.=/);
    await visit.choose("Wall", "tap");
    await visit.swipe([2, 6.4]);
    await visit.says("tile", /^\(2, 6\).*Wall to the south/);
    for (const { name } of GAMES) {
      await visit.choose(name, "tap");
      assert.equal(
        await visit.page.evaluate(() => document.documentElement.scrollWidth),
        PHONE.viewport.width,
      );
    }
  },
};
