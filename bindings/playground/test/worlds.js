// Hills, cover, wrapping and facing. The answers here can be worked out on paper.
import assert from "node:assert/strict";
import { CIV, EMBLEM, linkTo, only, ROGUE, WESNOTH, XCOM } from "./boards.js";

const [LORD, PEGASUS, BRIGAND, ARCHER] = [1, 2, 3, 4];

/** The greatest width or height of any one line of a drawing. */
async function longestLine(visit, selector) {
  const drawn = await visit.page.getAttribute(`#picture ${selector}`, "d");
  const lines = [...drawn.matchAll(/M(\S+) (\S+?)L(\S+) ([^ML]+)/g)];
  assert.ok(lines.length > 0);
  return Math.max(...lines.map(([, x, y, toX, toY]) => Math.hypot(toX - x, toY - y)));
}

export const tests = {
  async "painted hills are climbed, two levels are a cliff, and wings fly over"({ show }) {
    const pieces = [
      [LORD, 2, 2, 5],
      [PEGASUS, 2, 4, 5],
    ];
    const visit = await show(linkTo(EMBLEM, { pieces }));
    await visit.choose("Raise");
    await visit.drag([3, 2], [3, 0]);
    await visit.doubleClick([1, 4]);
    await visit.says("tile", /^\(1, 4\) Plain at height 2/);
    await visit.choose("Move");
    await visit.expectAt(
      [[3, 2], "reach", /pays 2 /],
      [[3, 1], "reach", /pays 3 /],
      [[4, 2], "reach", /pays 3 /],
      [[1, 4], "reach", /cannot stop/],
    );
    await visit.drag([2, 4]);
    await visit.expectAt([[1, 4], "reach", /Pegasus pays 1 /]);
    await visit.choose("Lower");
    await visit.drag([1, 4], [1, 5]);
    await visit.says("code", /"0100000000000000",\s+"0000000000000000",/);
  },

  async "a hill hides what is behind it, but not from its top"({ show }) {
    const height = only(ROGUE, 1, [9, 5]);
    const visit = await show(linkTo(ROGUE, { pieces: [[2, 8, 5, 0]], sight: 2, height }));
    await visit.expectAt(
      [[8, 5], "view", /sees 12 tiles/],
      [[9, 5], "view", /sees 13 tiles/],
      [[10, 5], "danger", /No enemy/],
      [[6, 5], "danger", /Archer can strike/],
    );
  },

  async "high ground adds range, and no blow reaches up a cliff"({ show }) {
    const pieces = [
      [ARCHER, 3, 3, 0],
      [BRIGAND, 10, 3, 0],
    ];
    const [hills, cliff] = [only(EMBLEM, 1, [3, 3], [9, 3]), only(EMBLEM, 2, [11, 3])];
    const visit = await show(
      linkTo(EMBLEM, { pieces, height: (tile) => hills(tile) + cliff(tile) }),
    );
    await visit.expectAt(
      [[6, 3], "danger", /Archer can strike/],
      [[7, 3], "danger", /No enemy/],
      [[9, 3], "danger", /Brigand can strike/],
      [[11, 3], "danger", /No enemy/],
    );
  },

  async "painted cover stops a shot from the front, but not from the flank or a blow"({ show }) {
    const visit = await show(linkTo(XCOM, { pieces: [[2, 8, 5, 0]] }));
    await visit.choose("Cover");
    await visit.drag([4.5, 4.5], [4.5, 5.5], [3.5, 5.5]);
    await visit.drag([11, 5.45]);
    await visit.choose("Move");
    await visit.expectAt(
      [[4, 5], "danger", /No enemy/],
      [[3, 5], "danger", /Turret can strike/],
      [[11, 5], "danger", /Turret can strike/],
      [[11, 6], "danger", /No enemy/],
    );
    await visit.follow(linkTo(EMBLEM, { pieces: [[BRIGAND, 4, 4, 0]], barrier: () => 2 }));
    await visit.expectAt([[5, 4], "danger", /Brigand can strike/]);
  },

  async "a board wraps either way, with walls on its seams, and the keys go round"({ show }) {
    const visit = await show(linkTo(EMBLEM, { pieces: [[LORD, 0, 0, 3]] }));
    await visit.page.check("#wraps-x");
    await visit.expectAt([[15, 0], "reach", /pays 1 /], [[0, 10], "reach", /cannot stop/]);
    await visit.page.check("#wraps-y");
    await visit.expectAt([[15, 10], "reach", /pays 2 /]);
    for (const drawing of [".route-line", ".flow"])
      assert.ok((await longestLine(visit, drawing)) < 48);
    await visit.choose("Wall");
    await visit.drag([-0.4, 0]);
    await visit.choose("Move");
    await visit.expectAt([[15, 0], "reach", /pays 3 /]);
    await visit.says("tile", /Wall to the east/);
    await visit.page.press("#board", "ArrowRight");
    await visit.says("tile", /^\(0, 0\).*Wall to the west/);
    await visit.page.uncheck("#wraps-x");
    await visit.says("tile", /selected\.$/);
  },

  async "hexes wrap too, but an odd number of them is refused with the cause"({ show }) {
    const visit = await show(
      linkTo(WESNOTH, {
        pieces: [
          [0, 4, 0, 3],
          [2, 4, 9, 0],
        ],
      }),
    );
    await visit.page.click("#wraps-x");
    await visit.says("hint", /odd number/);
    assert.ok(!(await visit.page.isChecked("#wraps-x")));
    await visit.page.check("#wraps-y");
    await visit.expectAt([[5, 9], "reach", /pays 1; zone of control/]);
  },

  async "a piece that faces pays to rotate, and the Rotate tool turns it"({ show }) {
    const visit = await show(linkTo(EMBLEM, { pieces: [[LORD, 4, 4, 3]] }));
    await visit.page.check("#faces");
    await visit.expectAt(
      [[5, 4], "reach", /pays 1 /],
      [[4, 5], "reach", /pays 2 /],
      [[3, 4], "reach", /pays 3 /],
      [[0, 4], "route", /4 steps at a cost of 6/],
    );
    await visit.page.uncheck("#faces");
    await visit.choose("Rotate");
    await visit.drag([4, 4]);
    await visit.says("tile", /facing south/);
    assert.match(
      await visit.page.getAttribute('#picture [href="#facing"]', "transform"),
      /rotate\(90\)/,
    );
    await visit.choose("Move");
    await visit.expectAt([[4, 5], "reach", /pays 1 /]);
  },

  async "with facing, a reach covers one turn and the key says no more"({ show }) {
    const visit = await show(linkTo(CIV, { pieces: [[1, 4, 4, 6]], faces: true }));
    await visit.expectAt([[6, 4], "reach", /pays 6 to get/], [[7, 4], "reach", /cannot stop/]);
    assert.doesNotMatch(await visit.text("key-reach"), /T2/);
  },
};
