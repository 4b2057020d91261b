// Mouse and keyboard, on the Fire Emblem-like opening: the Cavalier is on (4, 5).
import assert from "node:assert/strict";
import { EMBLEM, LAYERS, linkTo } from "./boards.js";
import { eventually } from "./visit.js";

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

  async "undo and redo work wherever the focus is"({ open }) {
    const visit = await open();
    await visit.drag([4, 5], [4, 3]);
    await visit.choose("Water");
    for (const [key, y] of [
      ["Control+z", 5],
      ["Control+Shift+Z", 3],
      ["z", 5],
      ["Control+y", 3],
    ]) {
      await visit.press(key);
      await visit.says("code", new RegExp(`\\.at = \\{4, ${y}\\}`));
    }
  },

  async "selecting a piece is no edit: nothing to undo, and nothing lost to redo"({ open }) {
    const visit = await open();
    await visit.drag([6, 5]);
    await visit.says("tile", /Your Lord, selected/);
    assert.equal(await visit.page.getAttribute("#undo", "aria-disabled"), "true");
    await visit.drag([6, 5], [6, 3]);
    await visit.page.click("#undo");
    await visit.drag([4, 5]);
    await visit.page.click("#redo");
    await visit.says("code", /\{6, 3\}/);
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
      await visit.page.check(`#show-${layer}`);
      const drawn = visit.page.locator(`[data-layer=${layer}] > *`);
      await eventually(() => visit.says(`time-${layer}`, /^[\d.]+ [nµm]s$/));
      assert.ok((await drawn.count()) > 0);
      await visit.page.uncheck(`#show-${layer}`);
      await visit.says(`answer-${layer}`, /Switched off/);
      assert.equal(await drawn.count(), 0);
    }
    for (const layer of ["view", "route"]) await visit.page.check(`#show-${layer}`);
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

    await visit.press("t", "t", "t", "t", "Enter", "Shift+ArrowLeft", "ArrowLeft");
    await visit.says("code", /"\.\.ff\.\.\.\.~\.\.f\.\.\.\."/);
    await visit.press(...Array(7).fill("t"), "r", "Enter");
    await visit.says("tile", /^\(1, 6\).*Wall to the south/);
    await visit.press("z");
    await visit.says("tile", /costs 1\.$/);
    await visit.press("t", "t", "Enter");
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
      ...[
        "undo",
        "redo",
        "clear",
        "reset",
        "copy-link",
        "faces",
        "wraps-x",
        "wraps-y",
        "budget",
        "sight",
      ],
      ...["reach", "danger", "moves", "route", "field", "view"].map((layer) => `show-${layer}`),
      "lifted",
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
