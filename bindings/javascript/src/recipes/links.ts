// The links of a cost map, as its recipe keeps them.
import { c } from "../calls.js";
import { tac_link, tac_pos } from "../generated/numbers.js";
import { scoped } from "../scratch.js";
import { check, peek, poke } from "../wasm.js";
import { keep, pushKept } from "./kept.js";

export interface KeptLink {
  readonly hasId: boolean;
  readonly struct: Uint8Array;
  readonly entries: Uint8Array;
  readonly exits: Uint8Array | null;
}

export function keepLink(link: number, hasId: boolean): KeptLink {
  const tiles = (list: number, count: number) =>
    keep(peek(link + list), peek(link + count) * tac_pos.sizeof);
  return {
    hasId,
    struct: keep(link, tac_link.sizeof),
    entries: tiles(tac_link.entries, tac_link.entry_count),
    exits: peek(link + tac_link.exits) ? tiles(tac_link.exits, tac_link.exit_count) : null,
  };
}

export function restoreLink(costs: number, { struct, entries, exits }: KeptLink): void {
  scoped(() => {
    const link = pushKept(struct);
    poke(link + tac_link.entries, pushKept(entries));
    if (exits) poke(link + tac_link.exits, pushKept(exits));
    check(c.tac_costs_set_link(costs, link));
  });
}
