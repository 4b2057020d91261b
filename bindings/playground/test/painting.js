// Strokes of the mouse. On squares, halves name borders and corners.
import assert from "node:assert/strict";
import { CIV, eastOf, EMBLEM, linkTo, WESNOTH } from "./boards.js";

const wallsIn = async (visit) =>
  (await visit.text("code")).match(/(?<=\{\{)\d+, \d+\}, TAC_\w+(?=, wall\})/g) ?? [];
const east = (x, ...rows) => rows.map((y) => `${x}, ${y}}, TAC_EAST`);

async function withWalls(show, ...tiles) {
  const visit = await show(linkTo(EMBLEM, { barrier: eastOf(EMBLEM, 1, ...tiles) }));
  await visit.choose("Wall");
  return visit;
}

/** How many sides end at each corner that a barrier has. */
async function degrees(visit, barrier) {
  await visit.text("hint");
  const drawn = await visit.page.getAttribute(`#picture .${barrier} .outer`, "d");
  const corners = drawn.split(/[ML]/).filter(Boolean);
  return [...new Set(corners)].map((corner) => corners.filter((each) => each === corner).length);
}

export const tests = {
  async "a quick stroke paints every tile, and walls without spurs"({ show }) {
    const visit = await show(linkTo(EMBLEM, {}));
    await visit.choose("Stone");
    await visit.drag([1, 0], [14, 0]);
    await visit.says("code", /"\.#{14}\."/);
    await visit.choose("Wall");
    await visit.drag([2.45, 3], [2.45, 5]);
    assert.deepEqual(await wallsIn(visit), east(2, 3, 4, 5));
    await visit.drag([2.55, 4]);
    assert.deepEqual(await wallsIn(visit), east(2, 3, 5));
    await visit.drag([-0.4, 4]);
    await visit.says("hint", /rim/);
  },

  async "a stroke from a wall's end lengthens it, and one along it removes it"({ show }) {
    for (const start of [4.4, 4]) {
      const visit = await withWalls(show, [2, 3], [2, 4]);
      await visit.drag([2.5, start], [2.5, 6.5]);
      assert.deepEqual(await wallsIn(visit), east(2, 3, 4, 5, 6));
      await visit.drag([2.5, 3.5], [2.5, 5.5]);
      assert.deepEqual(await wallsIn(visit), east(2, 3, 6));
    }
  },

  async "a stroke from a corner adds no stray wall, nor does one that goes back"({ show }) {
    for (const start of [
      [2.4, 2.48],
      [2.6, 2.52],
      [2.5, 2.4],
    ]) {
      const visit = await withWalls(show);
      await visit.drag(start, [2.5, 4.5], [3.4, 4.5], [2.5, 4.5], [2.5, 5.5]);
      assert.deepEqual(await wallsIn(visit), east(2, 3, 4, 5));
    }
  },

  async "a river or a wall drawn across hexes is one line with no gaps"({ show }) {
    for (const [game, barrier] of [
      [CIV, "River"],
      [WESNOTH, "Wall"],
    ])
      for (const [from, to] of [
        [
          [9.5, 1],
          [12.5, 8],
        ],
        [
          [2, 4],
          [12, 4],
        ],
        [
          [4, 1],
          [4, 8],
        ],
      ]) {
        const visit = await show(linkTo(game, {}));
        await visit.choose(barrier);
        await visit.drag(from, to);
        const ends = await degrees(visit, barrier.toLowerCase());
        assert.ok(ends.length > 10);
        assert.deepEqual(
          ends.filter((sides) => sides !== 2),
          [1, 1],
        );
      }
  },

  async "a double click adds one piece, and refuses nothing"({ show }) {
    const visit = await show(linkTo(EMBLEM, {}));
    await visit.choose("Lord");
    await visit.doubleClick([5, 5]);
    await visit.says("tile", /Your Lord/);
    await visit.says("hint", /^Press on a tile/);
    await visit.choose("Pegasus");
    await visit.drag([5, 5]);
    await visit.says("hint", /The Lord is already here/);
  },

  async "a double click builds one wall"({ show, needs }) {
    needs("dblclick events");
    const visit = await withWalls(show);
    await visit.doubleClick([2.45, 3]);
    assert.deepEqual(await wallsIn(visit), east(2, 3));
  },

  async "a stroke ends when its board is switched or undone under it"({ show }) {
    const visit = await withWalls(show);
    for (const key of ["z", "g"]) {
      await visit.hover([2.5, 2.5]);
      await visit.page.mouse.down();
      await visit.hover([2.5, 4.5]);
      await visit.press(key);
      await visit.hover([2.5, 6.5]);
      await visit.page.mouse.up();
      assert.deepEqual(await wallsIn(visit), []);
    }
  },
};
