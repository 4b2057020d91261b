// Each rule set follows its rules. The answers here can be worked out on paper.
import assert from "node:assert/strict";
import { CIV, eastOf, EMBLEM, linkTo, only, ROGUE, TANKS, WESNOTH, XCOM } from "./boards.js";

export const tests = {
  async "Fire Emblem-like: a horse pays for forest, passes allies, and an archer has a gap"({
    show,
  }) {
    const pieces = [
      [0, 2, 2, 4],
      [1, 3, 2, 3],
      [4, 10, 5, 0],
    ];
    const visit = await show(linkTo(EMBLEM, { pieces, ground: only(EMBLEM, 1, [2, 3]) }));
    await visit.expectAt(
      [[2, 3], "reach", /pays 3/],
      [[4, 2], "reach", /pays 2/],
      [[3, 2], "reach", /This Lord/],
      [[11, 5], "danger", /No enemy/],
      [[12, 5], "danger", /Archer can strike/],
      [[10, 5], "route", /ending 1 tile short/],
    );
  },

  async "the selected piece blocks the enemies, unless the page says that it has left"({ show }) {
    // The Lord stands in the only way out of the Brigand's corner.
    const board = {
      pieces: [
        [1, 1, 0, 3],
        [3, 0, 0, 3],
      ],
      ground: only(EMBLEM, 5, [0, 1]),
    };
    const visit = await show(linkTo(EMBLEM, board));
    await visit.expectAt([[3, 0], "danger", /^Brigand can strike here once the Lord has left/]);
    assert.equal(await visit.page.locator(".ghost").count(), 1);
    await visit.page.uncheck("#lifted");
    await visit.expectAt([[3, 0], "danger", /^No enemy can strike here\./]);
    assert.equal(await visit.page.locator(".ghost").count(), 0);
  },

  async "no blow passes a wall, in any game, though some arrows fly over"({ show }) {
    const walledIn = (game, unit, wall) =>
      linkTo(game, { pieces: [[unit, 4, 4, 0]], barrier: () => wall });
    for (const [game, unit, wall] of [
      [EMBLEM, 3, 1],
      [WESNOTH, 2, 1],
      [CIV, 2, 2],
      [ROGUE, 1, 1],
    ]) {
      const visit = await show(walledIn(game, unit, wall));
      await visit.expectAt([[4, 5], "danger", /No enemy/]);
      await visit.follow(walledIn(game, unit, 0));
      await visit.expectAt([[4, 3], "danger", /^(?!No).* can strike/]);
    }
    const visit = await show(walledIn(EMBLEM, 4, 1));
    await visit.expectAt([[4, 6], "danger", /Archer can strike/]);
  },

  async "the enemies' moves are their stops, and danger reaches further"({ show }) {
    const pieces = [
      [3, 4, 4, 2],
      [4, 5, 4, 1],
    ];
    const visit = await show(linkTo(EMBLEM, { pieces, layers: 63 }));
    await visit.expectAt(
      [[6, 4], "moves", /^Brigand and Archer can stop here/],
      [[5, 4], "moves", /^Archer can stop here/],
      [[2, 4], "moves", /^Brigand can stop here/],
      [[1, 4], "moves", /^No enemy/],
      [[1, 4], "danger", /^Brigand can strike/],
    );
  },

  async "Wesnoth-like: a zone of control ends the move"({ show }) {
    const visit = await show(
      linkTo(WESNOTH, {
        pieces: [
          [0, 4, 2, 4],
          [2, 4, 4, 0],
        ],
      }),
    );
    await visit.expectAt(
      [[4, 3], "reach", /pays 1; zone of control/],
      [[5, 4], "reach", /pays 4; zone of control/],
      [[4, 5], "reach", /cannot stop/],
    );
  },

  async "X-COM-like: factors, corners, doors, and lines of fire"({ show }) {
    const [door, wall, pane] = [
      eastOf(XCOM, 2, [2, 2]),
      eastOf(XCOM, 1, [12, 5]),
      eastOf(XCOM, 3, [11, 5]),
    ];
    const board = {
      pieces: [
        [0, 2, 2, 20],
        [2, 12, 5, 0],
      ],
      ground: only(XCOM, 3, [1, 2]),
      barrier: (border) => door(border) + wall(border) + pane(border),
    };
    const visit = await show(linkTo(XCOM, board));
    await visit.expectAt(
      [[2, 3], "reach", /pays 4 /],
      [[3, 3], "reach", /pays 6 /],
      [[1, 3], "reach", /pays 8 /],
      [[3, 2], "reach", /pays 8 /],
      [[14, 5], "danger", /No enemy/],
      [[10, 5], "danger", /Turret can strike/],
    );
  },

  async "X-COM-like: a diagonal through a double door pays for it"({ show }) {
    const board = { pieces: [[0, 2, 2, 20]], barrier: eastOf(XCOM, 2, [2, 2], [2, 3]) };
    const visit = await show(linkTo(XCOM, board));
    await visit.expectAt([[3, 3], "reach", /pays 12 /], [[3, 1], "reach", /pays 6 /]);
  },

  async "Civilization-like: roads, rivers, overspending and turns"({ show }) {
    const [road, forest] = [only(CIV, 3, [4, 4], [3, 4], [2, 4]), only(CIV, 1, [1, 4])];
    const board = {
      pieces: [[1, 4, 4, 6]],
      ground: (tile) => road(tile) + forest(tile),
      barrier: eastOf(CIV, 1, [4, 4], [3, 4]),
    };
    const visit = await show(linkTo(CIV, board));
    await visit.expectAt(
      [[2, 4], "reach", /pays 2 in turn 1/],
      [[1, 4], "reach", /pays 6 in turn 1/],
      [[5, 4], "reach", /pays 6 in turn 1/],
      [[4, 10], "reach", /pays 6 in turn 3/],
      [[4, 11], "route", /in 4 turns/],
    );
  },

  async "Tank battle: reversing costs less than turning round"({ show }) {
    const visit = await show(
      linkTo(TANKS, { pieces: [[0, 4, 4, 6]], faces: true, facing: () => 2 }),
    );
    await visit.expectAt(
      [[4, 5], "reach", /pays 1 /],
      [[4, 3], "reach", /pays 2 /],
      [[4, 0], "route", /cost of 7/],
    );
  },

  async "Roguelike: the view is round, and the field is from every tile"({ show }) {
    const visit = await show(linkTo(ROGUE, { pieces: [[0, 0, 0, 3]], sight: 3 }));
    await visit.expectAt(
      [[8, 5], "view", /sees 29 tiles/],
      [[8, 5], "field", /From 175 tiles, at a cost of up to 8/],
      [[8, 5], "route", /8 steps at a cost of 8/],
    );
  },
};
