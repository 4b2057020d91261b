// The rules of single steps, and links.
import { OptionNames, flag, uint32 } from "./checks.js";
import { C, tac_link } from "./generated/numbers.js";
import { pushStruct } from "./scratch.js";
import { countTiles, pushTiles } from "./tiles.js";
import type { Tiles } from "./types.js";
import { poke } from "./wasm.js";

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

/** A rule as a cell for `Costs.loadEdges`. */
export function edgeCode(rule: EdgeRule): number {
  const { closed, add, set, drains, bothWays } = RULE.check(rule);
  const ways = [
    flag(closed, "closed", C.EDGE_CLOSED),
    add === undefined ? 0 : C.EDGE_ADD | uint32(add, "add", 0, C.BLOCKED - 1),
    set === undefined ? 0 : C.EDGE_SET | uint32(set, "set", 0, C.BLOCKED - 1),
  ].filter((way) => way !== 0);
  if (ways.length > 1) throw new TypeError("an edge has only one of closed, add and set");
  const way = ways.length === 0 ? C.EDGE_NONE : ways[0];
  return way | flag(drains, "drains", C.EDGE_DRAINS) | flag(bothWays, "bothWays", C.EDGE_BOTH_WAYS);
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
  id: number;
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
export function pushLink(link: Link): number {
  const { id, cost, entries, exits = entries, paysExit } = LINK.check(link);
  const struct = pushStruct(tac_link.sizeof);
  poke(struct + tac_link.flags, flag(paysExit, "paysExit", C.LINK_PAYS_EXIT));
  poke(struct + tac_link.id, uint32(id, "id"));
  poke(struct + tac_link.cost, uint32(cost, "cost", 0, C.MAX_LINK_COST));
  const entryCount = countTiles(entries, "entries");
  poke(struct + tac_link.entries, pushTiles(entries, entryCount, "entries"));
  poke(struct + tac_link.entry_count, entryCount);
  if (exits !== entries) {
    const exitCount = countTiles(exits, "exits");
    poke(struct + tac_link.exits, pushTiles(exits, exitCount, "exits"));
    poke(struct + tac_link.exit_count, exitCount);
  }
  return struct;
}
