// The rules of single steps, and links.
import { UINT16, pushNumbers } from "./arrays.js";
import { OptionNames, flag, uint32 } from "./checks.js";
import { C, tac_link } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { pushStruct } from "./scratch.js";
import { countTiles, pushTiles } from "./tiles.js";
import type { Tiles } from "./types.js";
import { poke, words } from "./wasm.js";

/** At most one of `closed`, `add` and `set`. With none, the terrain alone decides. */
export interface EdgeRule {
  closed?: boolean;
  /** The step costs this much more, 0 to 254. */
  add?: number;
  /** The step costs this instead, 0 to 254. */
  set?: number;
  /** With `add` or `set`: the step uses up what is left of a budget. */
  drains?: boolean;
  /** The step back gets the same rule. */
  bothWays?: boolean;
}

const RULE = new OptionNames<EdgeRule>("an edge", ["closed", "add", "set", "drains", "bothWays"]);

// A code is a form in the top four bits, over an amount. It is not C's own value, in which too
// large an amount runs into the flags and makes another rule.
const FORM_SHIFT = 12;
const MOST_AMOUNT = C.BLOCKED - 1;
const FORMS = [
  C.EDGE_NONE,
  C.EDGE_CLOSED,
  C.EDGE_ADD,
  C.EDGE_SET,
  C.EDGE_ADD | C.EDGE_DRAINS,
  C.EDGE_SET | C.EDGE_DRAINS,
].flatMap((form) => [form, form | C.EDGE_BOTH_WAYS]);

/** @internal The rule as C takes it. */
export function edgeOf(rule: EdgeRule): number {
  const { closed, add, set, drains, bothWays } = RULE.check(rule);
  const ways = [
    flag(closed, "closed", C.EDGE_CLOSED),
    add === undefined ? 0 : C.EDGE_ADD | uint32(add, "add", 0, MOST_AMOUNT),
    set === undefined ? 0 : C.EDGE_SET | uint32(set, "set", 0, MOST_AMOUNT),
  ].filter((way) => way !== 0);
  if (ways.length > 1) throw new TypeError("an edge has only one of closed, add and set");
  const way = ways.length === 0 ? C.EDGE_NONE : ways[0];
  const draining = flag(drains, "drains", C.EDGE_DRAINS);
  if (draining && !hasAmount(way)) throw new TypeError("an edge that drains needs add or set");
  return way | draining | flag(bothWays, "bothWays", C.EDGE_BOTH_WAYS);
}

function hasAmount(edge: number): boolean {
  return (edge & (C.EDGE_ADD | C.EDGE_SET)) !== 0;
}

/** A rule as a cell for `Costs.loadEdges`. */
export function edgeCode(rule: EdgeRule): number {
  const edge = edgeOf(rule);
  return (FORMS.indexOf(edge & ~C.EDGE_AMOUNT) << FORM_SHIFT) | (edge & C.EDGE_AMOUNT);
}

/** @internal A whole map of codes, as C takes it. */
export function pushEdges(codes: Uint16Array | readonly number[], count: number): number {
  const address = pushNumbers(UINT16, codes, count, "cells");
  const cells = new Uint16Array(words().buffer, address, count);
  for (let i = 0; i < count; i++) {
    const form = cells[i] >> FORM_SHIFT;
    const amount = cells[i] & ((1 << FORM_SHIFT) - 1);
    if (form >= FORMS.length || amount > (hasAmount(FORMS[form]) ? MOST_AMOUNT : 0))
      throw new RangeError(
        `cells[${i}] must be 0 or from edgeCode, as in edgeCode({add: 2}), not ${cells[i]}`,
      );
    cells[i] = FORMS[form] | amount;
  }
  return address;
}

/** @internal */
export function edgeRule(code: number): EdgeRule {
  const rule: EdgeRule = {};
  if (code & C.EDGE_CLOSED) rule.closed = true;
  if (code & C.EDGE_ADD) rule.add = code & C.EDGE_AMOUNT;
  if (code & C.EDGE_SET) rule.set = code & C.EDGE_AMOUNT;
  if (code & C.EDGE_DRAINS) rule.drains = true;
  return rule;
}

/** One step from any entry to any other exit: stairs, a portal, a group of teleporters. */
export interface Link {
  /** Only one link of a map may be without. That one is removed as 0, and never replaced. */
  id?: number;
  /** 0 to 65,535. */
  cost: number;
  entries: Tiles;
  /** By default the entries, so that it leads every way. */
  exits?: Tiles;
  /** Taking it also costs the exit tile's cost. */
  paysExit?: boolean;
}

const LINK = new OptionNames<Link>("a link", ["id", "cost", "entries", "exits", "paysExit"]);

/** @internal */
export function pushLink(link: Link, grid: Grid): [struct: number, hasId: boolean] {
  const { id, cost, entries, exits = entries, paysExit } = LINK.check(link);
  const struct = pushStruct(tac_link.sizeof);
  poke(struct + tac_link.flags, flag(paysExit, "paysExit", C.LINK_PAYS_EXIT));
  poke(struct + tac_link.id, id === undefined ? 0 : uint32(id, "id"));
  poke(struct + tac_link.cost, uint32(cost, "cost", 0, C.MAX_LINK_COST));
  const entryCount = countTiles(entries, "entries", grid);
  poke(struct + tac_link.entries, pushTiles(entries, entryCount, "entries"));
  poke(struct + tac_link.entry_count, entryCount);
  if (exits !== entries) {
    const exitCount = countTiles(exits, "exits", grid);
    poke(struct + tac_link.exits, pushTiles(exits, exitCount, "exits"));
    poke(struct + tac_link.exit_count, exitCount);
  }
  return [struct, id !== undefined];
}
