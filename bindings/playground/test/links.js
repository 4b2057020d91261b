// The state in the URL.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import {
  boardBytes,
  CIV,
  EMBLEM,
  GAMES,
  linkTo,
  randomBoard,
  sealed,
  WESNOTH,
  XCOM,
} from "./boards.js";
import { eventually } from "./visit.js";

const LONGER_THAN_A_WRITE_MS = 1100;
/** Links that the playground of 1.1 made, each with a digest of the answers that it showed. */
const SHARED = JSON.parse(readFileSync(new URL("links-1.1.json", import.meta.url)));
const digest = (text) => createHash("sha256").update(text).digest("hex").slice(0, 16);
const good = linkTo(CIV, { ...randomBoard(CIV, 424242), layers: 31 });
const plain = boardBytes(EMBLEM, {});

const BAD_LINKS = [
  [/newer/, good.replace("v2.", "v3.")],
  [/too long/, `v1.${"A".repeat(100000)}`],
  ...[
    "v1.",
    "v0.AAAA",
    "%E0%A4%A",
    "<img src=x onerror=alert(1)>",
    "v1.AAAAAAAA",
    good.slice(0, -4),
    good.slice(0, -1),
    `${good.slice(0, 40)}${good[40] === "B" ? "C" : "B"}${good.slice(41)}`,
    // These pass the checksum.
    sealed([6, 0, 31, 0]),
    sealed([0, 176, 31, 0]),
    sealed([0, 0, 128, 0]),
    sealed([0, 0, 31, 64]),
    sealed([...plain, 0]),
    sealed(plain.slice(0, -1)),
    sealed(plain.with(-1, 1)),
    linkTo(EMBLEM, { sight: 17 }),
    linkTo(EMBLEM, { ground: () => 6 }),
    linkTo(EMBLEM, { barrier: () => 3 }),
    sealed(plain, 2),
    linkTo(EMBLEM, { height: () => 4 }),
    linkTo(EMBLEM, { seam: () => 3 }),
    linkTo(EMBLEM, { pieces: [[0, 0, 0, 1]], facing: () => 4 }),
    linkTo(WESNOTH, { wraps: 2 }),
    linkTo(EMBLEM, { pieces: [[5, 0, 0, 1]] }),
    linkTo(EMBLEM, { pieces: [[0, 0, 11, 1]] }),
    linkTo(EMBLEM, { pieces: [[0, 0, 0, 13]] }),
    linkTo(EMBLEM, {
      pieces: [
        [0, 1, 1, 1],
        [1, 1, 1, 1],
      ],
    }),
    linkTo(EMBLEM, { pieces: Array.from({ length: 25 }, (_, i) => [0, i % 16, i >> 4, 1]) }),
  ].map((link) => [/damaged/, link]),
];

export const tests = {
  async "the address brings back every game's board, and adds nothing to the history"({ open }) {
    const visit = await open();
    const entries = await visit.page.evaluate(() => history.length);
    await visit.choose("Water");
    await visit.drag([0, 3], [3, 3]);
    await visit.choose(XCOM.name);
    await visit.choose("Door");
    await visit.drag([3.4, 9]);
    await visit.page.uncheck("#show-danger");
    const fragment = (await visit.copy("copy-link")).split("#")[1];
    await eventually(async () => assert.equal(await visit.fragment(), fragment));
    assert.match(fragment, /^v2\.[\w-]{50,400}$/);
    assert.equal(await visit.page.evaluate(() => history.length), entries);

    const code = await visit.text("code");
    const again = await open({ fragment });
    assert.equal(await again.text("code"), code);
    await again.choose(EMBLEM.name);
    await again.says("code", /"~~~~\.\.\.\.~/);
  },

  async "a link keeps hills, cover, wrapping and facings, in every game"({ show }) {
    for (const game of GAMES) {
      const board = randomBoard(game, 8642, {
        hills: true,
        faces: true,
        wraps: game === WESNOTH ? 1 : 3,
      });
      const visit = await show(linkTo(game, board));
      await visit.page.click("#lifted");
      const [code, rewritten] = [await visit.text("code"), await visit.fragment()];
      await visit.follow(good);
      await visit.follow(rewritten);
      assert.equal(await visit.text("code"), code);
    }
  },

  async "links that 1.1 shared open whole, and are shared again whole"({ show }) {
    for (const { about, link, printed } of SHARED) {
      const visit = await show(link);
      await visit.says("notice", /^$/);
      assert.equal(digest(await visit.text("output")), printed, about);
    }
    // The last link has all five boards, which the others show one by one.
    for (const [index, { link }] of SHARED.slice(1).entries()) {
      const board = async (visit) =>
        /lay_ground\(void\)[^]*(?=const tac_pos cursor)/.exec(await visit.text("code"))[0];
      const alone = await board(await show(link));
      const visit = await show(SHARED.at(-1).link);
      await visit.choose(GAMES[index].name);
      await visit.page.click("#lifted");
      const again = await visit.fragment();
      assert.match(again, /^v2\./);
      await visit.follow(good);
      assert.equal(await board(await visit.follow(again)), alone);
    }
  },

  async "a press pins the cursor, and the link has the pin wherever the mouse leaves"({ open }) {
    const visit = await open();
    await visit.drag([9, 3]);
    await visit.hover([15, 0]);
    await visit.says("code", /cursor = \{15, 0\}/);
    const fragment = (await visit.copy("copy-link")).split("#")[1];
    await visit.says("code", /cursor = \{9, 3\}/);
    await visit.choose("Forest");
    await visit.drag([1, 6]);
    await visit.says("asked", /pin, \(9, 3\)/);
    await visit.says("tile", /^\(1, 6\) Forest/);
    await (await open({ fragment })).says("tile", /^\(9, 3\)/);
  },

  async "an edit just before a reload is kept"({ open }) {
    const visit = await open();
    // No timer fires, so this is the same however slow the machine is.
    const stopTimers = () => visit.page.evaluate(() => void (globalThis.setTimeout = () => 1));
    await stopTimers();
    await visit.drag([4, 5], [4, 3]);
    await visit.reload();
    await visit.says("code", /\.at = \{4, 3\}/);
    await stopTimers();
    await visit.page.press("#sight", "End");
    await visit.reload();
    await visit.says("sight-value", /^16$/);
  },

  async "a write that the browser refuses is made later"({ open }) {
    const visit = await open();
    await visit.page.evaluate(() => {
      history.replaceState = () => {
        throw new DOMException("too many", "SecurityError");
      };
    });
    await visit.drag([4, 5], [4, 3]);
    await visit.page.evaluate(() => delete history.replaceState);
    await eventually(async () => assert.match(await visit.fragment(), /^v2\./));
  },

  async "following a link, clearing and resetting can all be undone"({ open }) {
    const visit = await open({ fragment: sealed([0, 0, 31, 0]) });
    await visit.drag([4, 5], [4, 3]);
    await visit.page.mouse.move(0, 0);
    const edited = await visit.text("code");
    const click = (id) => () => visit.page.click(id);
    for (const change of [() => visit.follow(good), click("#clear"), click("#reset")]) {
      await change();
      assert.notEqual(await visit.text("code"), edited);
      await visit.page.click("#undo");
      assert.equal(await visit.text("code"), edited);
    }
  },

  async "bad links get a message and change nothing"({ open }) {
    const visit = await open({ fragment: good });
    const code = await visit.text("code");
    assert.match(code, /Civilization-like/);
    for (const [message, link] of BAD_LINKS) {
      await visit.follow(link);
      await visit.says("notice", message);
    }
    assert.equal(await visit.text("code"), code);
    assert.doesNotMatch(await visit.page.content(), /onerror=alert/);
    await visit.follow(good);
    await visit.says("notice", /^$/);
  },

  async "a bad link opens a usable page, and stays until the first edit"({ open }) {
    const fragment = good.slice(0, 60);
    const visit = await open({ fragment });
    await visit.drag([3, 3]);
    await visit.page.uncheck("#show-route");
    await visit.says("answer-reach", /pays 3/);
    await sleep(LONGER_THAN_A_WRITE_MS);
    await visit.says("notice", /damaged/);
    assert.equal(await visit.fragment(), fragment);
    await visit.drag([4, 5], [4, 4], [4, 3]);
    await visit.says("code", /\.at = \{4, 3\}/);
    await visit.says("notice", /^$/);
    await eventually(async () => assert.notEqual(await visit.fragment(), fragment));
  },
};
