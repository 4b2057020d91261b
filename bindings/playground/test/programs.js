// The C on the page compiles cleanly, and prints what the page shows.
import assert from "node:assert/strict";
import { GAMES, LAYERS, linkTo, randomBoard, sealed, WESNOTH, XCOM } from "./boards.js";
import { assertSameAsC } from "./native.js";

const everyGame = (game, index) => [
  `${game.name}: the opening scene, an edited one and random ones agree with C`,
  async ({ show, runC }) => {
    const visit = await show(sealed([(index + 1) % GAMES.length, 0, 127, 0]));
    await visit.choose(game.name);
    const opening = await assertSameAsC(visit, runC);
    for (const layer of LAYERS) assert.match(opening, new RegExp(`^${layer}`, "m"));

    await visit.page.locator(".ground-tool").last().click();
    await visit.drag([7, 2], [7, 4]);
    await visit.choose("Wall");
    await visit.drag([3, 3], [3, 6]);
    await visit.page.locator(".unit-tool").last().click();
    await visit.drag([9, 5]);
    await visit.hover([8, 7]);
    assert.notEqual(await assertSameAsC(visit, runC), opening);

    const everyWay = game === WESNOTH ? 1 : 3;
    for (const [seed, more] of [
      [1001, { hills: true, wraps: index % 2 }],
      [2002, { faces: true, wraps: everyWay }],
      [3003, { hills: true, faces: true, wraps: everyWay - 1 }],
    ]) {
      await visit.follow(linkTo(game, randomBoard(game, seed * (index + 7), more)));
      await visit.says("notice", /^$/);
      await assertSameAsC(visit, runC);
    }
  },
];

export const tests = {
  ...Object.fromEntries(GAMES.map(everyGame)),

  async "the C compiles with one layer alone, and with none"({ show, runC }) {
    for (const [index, layer] of [...LAYERS, undefined].entries()) {
      const visit = await show(
        linkTo(XCOM, {
          ...randomBoard(XCOM, 77777, { hills: true, faces: true, wraps: 1 }),
          layers: layer ? 1 << index : 0,
        }),
      );
      const printed = await assertSameAsC(visit, runC);
      assert.deepEqual(
        printed.match(new RegExp(`^(${LAYERS.join("|")})`, "gm")),
        layer ? [layer] : null,
      );
    }
  },

  async "the C compiles with no pieces, with one side only, and from an enemy's tile"({
    show,
    runC,
  }) {
    const visit = await show(sealed([0, 0, 31, 0]));
    await visit.page.click("#clear");
    await visit.says("answer-route", /Add a piece/);
    await assertSameAsC(visit, runC);
    for (const pieces of [[[0, 3, 3, 0]], [[1, 0, 0, 9]]]) {
      await visit.follow(linkTo(XCOM, { pieces }));
      await assertSameAsC(visit, runC);
    }
    await visit.says("answer-reach", /This enemy Alien/);
  },
};
