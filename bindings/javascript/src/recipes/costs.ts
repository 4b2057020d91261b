import { c } from "../calls.js";
import { C, tac_link } from "../generated/numbers.js";
import type { Grid } from "../grid.js";
import { COSTS, gridLike } from "../kinds.js";
import { push, scoped } from "../scratch.js";
import { indexAt } from "../tiles.js";
import { check, peek } from "../wasm.js";
import type { HeightsRecipe } from "./heights.js";
import { importKept, keep, keepExport, pushKept, share, writable } from "./kept.js";
import { keepLink, restoreLink, type KeptLink } from "./links.js";
import { Recipe } from "./recipe.js";
import { Sides } from "./sides.js";
import type { KindsRecipe } from "./terrain.js";

/** How kinds of terrain become costs. */
export interface Table {
  readonly by: "kind" | "pair";
  readonly kindCount: number;
  readonly entries: Uint8Array;
}

export interface KeptClimbs {
  readonly up: Uint8Array;
  readonly down: Uint8Array;
}

function createByTable(terrain: number, { by, entries }: Table, options: Uint8Array, made: number) {
  const create = by === "kind" ? c.tac_costs_create_by_kind : c.tac_costs_create_by_pair;
  return create(terrain, pushKept(entries), entries.length, pushKept(options), made);
}

function follow(costs: number, heights: number, { up, down }: KeptClimbs): number {
  return c.tac_costs_follow_heights(
    costs,
    heights,
    pushKept(up),
    up.length,
    pushKept(down),
    down.length,
  );
}

function temporary(create: (made: number) => number): number {
  const made = push(4);
  check(create(made));
  return peek(made);
}

export class CostsRecipe extends Recipe {
  readonly #grid: Grid;
  readonly #terrain: KindsRecipe | undefined;
  #options: Uint8Array;
  /** Without a terrain, the map is a copy of one by pair, and its cells are kinds. */
  #table: Table | undefined;
  #cells: Uint8Array | undefined;
  #edges: Sides;
  #links = new Map<number, KeptLink>();
  #climbs: KeptClimbs | undefined;
  #heights: HeightsRecipe | undefined;
  /** The heights of a copy that has climbs and follows none. */
  #copiedHeights: Uint8Array | undefined;

  /** `options` is a tac_costs_options. */
  constructor(grid: Grid, options: Uint8Array, terrain?: KindsRecipe, table?: Table) {
    super(COSTS, terrain);
    this.#grid = grid;
    this.#options = options;
    this.#terrain = terrain;
    this.#table = table;
    this.#edges = new Sides(grid);
  }

  protected override followed(): Recipe[] {
    return [this.#terrain, this.#heights].filter((base) => base !== undefined);
  }

  protected create(made: number): number {
    const terrain = this.#terrain;
    return terrain && this.#table
      ? createByTable(terrain.terrainOf(terrain.pointer), this.#table, this.#options, made)
      : c.tac_costs_create(gridLike(this.#grid), pushKept(this.#options), made);
  }

  protected fill(costs: number): void {
    if (this.#cells && this.#table) this.#fillPairs(costs, this.#table, this.#cells);
    else if (this.#cells) importKept(c.tac_costs_import, costs, this.#cells);
    if (this.#climbs) this.#fillClimbs(costs, this.#climbs);
    for (const [direction, map] of this.#edges.maps) {
      const size = BigInt(map.byteLength);
      scoped(() => check(c.tac_costs_import_edges(costs, direction, pushKept(map), size, 0)));
    }
    for (const link of this.#links.values()) restoreLink(costs, link);
  }

  /** Only a copy gives pairs to a map that was made without. A failure sweeps the temporaries. */
  #fillPairs(costs: number, table: Table, kinds: Uint8Array): void {
    const grid = gridLike(this.#grid);
    const terrain = temporary((made) => c.tac_terrain_create(grid, table.kindCount, made));
    importKept(c.tac_terrain_import, terrain, kinds);
    const original = temporary((made) => createByTable(terrain, table, this.#options, made));
    check(c.tac_costs_copy(costs, original));
    c.tac_costs_destroy(original);
    c.tac_terrain_destroy(terrain);
  }

  #fillClimbs(costs: number, climbs: KeptClimbs): void {
    if (this.#heights) {
      check(follow(costs, this.#heights.pointer, climbs));
    } else if (this.#copiedHeights) {
      const heights = temporary((made) => c.tac_heights_create(gridLike(this.#grid), made));
      importKept(c.tac_heights_import, heights, this.#copiedHeights);
      check(follow(costs, heights, climbs));
      c.tac_heights_destroy(heights);
    }
  }

  /** For a call in a scope. */
  followHeights(heights: HeightsRecipe, climbs: KeptClimbs): number {
    const old = this.#heights;
    const pointer = heights.find();
    this.join(heights);
    heights.retain();
    const status = this.edit(
      (costs) => follow(costs, pointer, climbs),
      () => {
        this.#heights = heights;
        this.#climbs = climbs;
      },
    );
    (status < 0 ? heights : old)?.release();
    return status;
  }

  /** Its costs, or its kinds if it is by pair. */
  #snapshot(): Uint8Array | undefined {
    if (!this.#terrain) return this.#cells && share(this.#cells);
    if (this.#table?.by === "pair") return this.#terrain.snapshot();
    return keepExport(c.tac_costs_export, this.find(), this.#grid.tileCount);
  }

  /** As in C, what this map follows stays. For a call in a scope. */
  copyFrom(source: CostsRecipe): number {
    const pairs = source.#table?.by === "pair" ? source.#table : undefined;
    const [table, cells] = this.#terrain ? [this.#table] : [pairs, source.#snapshot()];
    const heights = this.#heights
      ? undefined
      : (source.#heights?.snapshot() ?? source.#copiedHeights);
    const [options, climbs] = [source.#options, source.#climbs];
    const [edges, links] = [source.#edges.copy(), new Map(source.#links)];
    return this.editFrom(source, c.tac_costs_copy, () => {
      this.#options = options;
      this.#table = table;
      this.#cells = cells;
      this.#edges = edges;
      this.#links = links;
      this.#climbs = climbs;
      this.#copiedHeights = heights;
    });
  }

  set(tile: number, cost: number): number {
    const index = indexAt(tile, this.#grid);
    return this.edit(
      (costs) => c.tac_costs_set(costs, tile, cost),
      () => {
        this.#cells = writable(this.#cells ?? new Uint8Array(this.#grid.tileCount).fill(1));
        this.#cells[index] = cost;
      },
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
    let kept: Uint8Array;
    return this.edit(
      (costs) => {
        const status = change(costs);
        if (status >= 0) kept = keepExport(c.tac_costs_export, costs, this.#grid.tileCount);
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
