import { c } from "../calls.js";
import { C, tac_link, tac_pos } from "../generated/numbers.js";
import type { Grid } from "../grid.js";
import { COSTS } from "../kinds.js";
import { push, scoped } from "../scratch.js";
import { indexAt } from "../tiles.js";
import { check, peek, poke } from "../wasm.js";
import { Recipe, keep, pushKept } from "./recipe.js";
import { Sides } from "./sides.js";

/** Makes a blank map at `made`, and returns the status. `base` is the object that it follows. */
export type CreateCosts = (made: number, base: number) => number;

interface KeptLink {
  readonly hasId: boolean;
  readonly struct: Uint8Array;
  readonly entries: Uint8Array;
  readonly exits: Uint8Array | null;
}

function keepLink(link: number, hasId: boolean): KeptLink {
  const tiles = (list: number, count: number) =>
    keep(peek(link + list), peek(link + count) * tac_pos.sizeof);
  return {
    hasId,
    struct: keep(link, tac_link.sizeof),
    entries: tiles(tac_link.entries, tac_link.entry_count),
    exits: peek(link + tac_link.exits) ? tiles(tac_link.exits, tac_link.exit_count) : null,
  };
}

function restoreLink(costs: number, { struct, entries, exits }: KeptLink): void {
  scoped(() => {
    const link = pushKept(struct);
    poke(link + tac_link.entries, pushKept(entries));
    if (exits) poke(link + tac_link.exits, pushKept(exits));
    check(c.tac_costs_set_link(costs, link));
  });
}

export class CostsRecipe extends Recipe {
  protected readonly create: CreateCosts;
  readonly #grid: Grid;
  #cells: Uint8Array | undefined;
  readonly #edges: Sides;
  readonly #links = new Map<number, KeptLink>();

  constructor(grid: Grid, create: CreateCosts, base?: Recipe) {
    super(COSTS, base);
    this.create = create;
    this.#grid = grid;
    this.#edges = new Sides(grid);
  }

  protected fill(costs: number): void {
    const cells = this.#cells;
    if (cells) check(c.tac_costs_import(costs, pushKept(cells), BigInt(cells.length), 0));
    for (const [direction, map] of this.#edges.maps) {
      const size = BigInt(map.byteLength);
      scoped(() => check(c.tac_costs_import_edges(costs, direction, pushKept(map), size, 0)));
    }
    for (const link of this.#links.values()) restoreLink(costs, link);
  }

  set(tile: number, cost: number): number {
    const index = indexAt(tile, this.#grid);
    return this.edit(
      (costs) => c.tac_costs_set(costs, tile, cost),
      () => ((this.#cells ??= new Uint8Array(this.#grid.tileCount).fill(1))[index] = cost),
    );
  }

  load(cells: number): number {
    const kept = keep(cells, this.#grid.tileCount);
    return this.edit(
      (costs) => c.tac_costs_import(costs, cells, BigInt(kept.length), 0),
      () => (this.#cells = kept),
    );
  }

  /** For any other call that sets every tile. */
  rewrite(change: (costs: number) => number): number {
    const count = this.#grid.tileCount;
    const cells = push(count);
    let kept: Uint8Array;
    return this.edit(
      (costs) => {
        const status = change(costs);
        if (status < 0) return status;
        check(c.tac_costs_export(costs, cells, BigInt(count), 0));
        kept = keep(cells, count);
        return status;
      },
      () => (this.#cells = kept),
    );
  }

  setEdge(from: number, direction: number, edge: number): number {
    const index = indexAt(from, this.#grid);
    return this.edit(
      (costs) => c.tac_costs_set_edge(costs, from, direction, edge),
      () => this.#edges.put(direction, index, [edge]),
    );
  }

  loadEdges(direction: number, cells: number): number {
    const size = 2 * this.#grid.tileCount;
    const kept = new Uint16Array(keep(cells, size).buffer);
    return this.edit(
      (costs) => c.tac_costs_import_edges(costs, direction, cells, BigInt(size), 0),
      () => this.#edges.put(direction, 0, kept),
    );
  }

  /** C cannot tell the id 0 from none, and replaces neither. Here a 0 that was given is an id. */
  setLink(link: number, hasId: boolean): number {
    const id = peek(link + tac_link.id) >>> 0;
    const [old, kept] = [this.#links.get(id), keepLink(link, hasId)];
    return this.edit(
      (costs) => {
        const status = c.tac_costs_set_link(costs, link);
        if (status !== C.ERR_DUPLICATE_ID || !hasId || !old?.hasId) return status;
        c.tac_costs_remove_link(costs, id);
        const again = c.tac_costs_set_link(costs, link);
        if (again < 0) restoreLink(costs, old);
        return again;
      },
      () => this.#links.set(id, kept),
    );
  }

  removeLink(id: number): number {
    return this.edit(
      (costs) => c.tac_costs_remove_link(costs, id),
      () => this.#links.delete(id),
    );
  }
}
