import { INT32, UINT8, is, pushNumbers } from "./arrays.js";
import { c } from "./calls.js";
import { addToCells, exportCells, exportValues, pushSeedCells, putExtra } from "./cells.js";
import { NO_OPTIONS, OptionNames, flag, int32, isArray, needs } from "./checks.js";
import { copyResult } from "./copies.js";
import type { Costs } from "./costs.js";
import { C, tac_field_query } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { COSTS, FIELD, SET } from "./kinds.js";
import { newPath, traced, type Path } from "./path.js";
import { GridResource } from "./resource.js";
import { answer, enter, first, leave, pushStruct } from "./scratch.js";
import type { ReadonlyTileSet } from "./set.js";
import { Slot, hasSlot, optionalPointer, pointerOf } from "./slot.js";
import { countTiles, pushTile, pushTiles, putFootprint, putTile, tileAt } from "./tiles.js";
import type { Bytes, Direction, Footprint, Integers, Tile, Tiles, Values } from "./types.js";
import { advised, check, found, peek, poke } from "./wasm.js";

export type Seeds = Tile | Tiles | ReadonlyTileSet;

export interface FieldOptions {
  /** Where the seeds start: one value each for a list, or one number for a tile or a set. */
  values?: Integers | number;
  /** More seeds: a starting value, or UNREACHABLE, for every tile of the map. */
  seedCells?: Integers | Float64Array;
  /** Cannot be entered, even if it is a seed. */
  blocked?: ReadonlyTileSet | null;
  /** `blocked` holds pieces: a walk may begin or end on its tiles, but not pass through. */
  occupied?: boolean;
  /** Walks leave the seeds. By default they end on them. */
  fromSources?: boolean;
  /** Tiles whose value would exceed this get none, and cost no work. */
  limit?: number;
  /** Of its best steps, a tile takes one that keeps its row or its column. */
  straight?: boolean;
  /** Mends the last field of the same query where the costs and `blocked` have changed. */
  repair?: boolean;
  footprint?: Footprint | null;
  /** Also finds each tile's owner: the first of a list of seeds that gives it its value. */
  owners?: boolean;
  /** A whole map of what a step onto each tile also pays, after factors. */
  extra?: Bytes | null;
}

const OPTIONS = new OptionNames<FieldOptions>("compute", [
  "values",
  "seedCells",
  "blocked",
  "occupied",
  "fromSources",
  "limit",
  "straight",
  "repair",
  "footprint",
  "owners",
  "extra",
]);

const owned = (status: number) => advised(status, C.ERR_NOT_BUILT, "compute it with owners: true");

function putSeeds(query: number, grid: Grid, seeds: Seeds, values: FieldOptions["values"]): void {
  if (hasSlot(seeds)) {
    poke(query + tac_field_query.seed_set, pointerOf(seeds, SET, "seeds"));
    if (values !== undefined) poke(query + tac_field_query.seed_set_value, int32(values, "values"));
  } else if (isArray(seeds) || is(INT32, seeds)) {
    const count = countTiles(seeds, "seeds", grid);
    poke(query + tac_field_query.seeds, pushTiles(seeds, count, "seeds"));
    poke(query + tac_field_query.seed_count, count);
    if (values !== undefined)
      poke(query + tac_field_query.seed_values, pushNumbers(INT32, values, count, "values"));
  } else {
    putSeeds(
      query,
      grid,
      [seeds as Tile],
      values === undefined ? values : [int32(values, "values")],
    );
  }
}

function pushQuery(seeds: Seeds, options: FieldOptions, grid: Grid): number {
  const { values, seedCells, blocked, occupied, fromSources, limit, straight, repair, footprint } =
    OPTIONS.check(options);
  const { owners, extra } = options;
  const query = pushStruct(tac_field_query.sizeof);
  const flags =
    flag(fromSources, "fromSources", C.FIELD_FROM_SOURCES) |
    flag(occupied, "occupied", C.FIELD_OCCUPIED) |
    flag(straight, "straight", C.FIELD_STRAIGHT) |
    flag(repair, "repair", C.FIELD_REPAIR) |
    flag(owners, "owners", C.FIELD_OWNERS) |
    (limit === undefined ? 0 : C.FIELD_LIMITED);
  poke(query + tac_field_query.flags, flags);
  if (limit !== undefined) poke(query + tac_field_query.limit, int32(limit, "limit"));
  poke(query + tac_field_query.blocked, optionalPointer(blocked, SET, "blocked"));
  putFootprint(query + tac_field_query.width, footprint);
  if (owners && (hasSlot(seeds) || seedCells !== undefined))
    throw needs("owners", "all its seeds in a list, since an owner is an index");
  if (extra != null)
    putExtra(query + tac_field_query.extra, query + tac_field_query.extra_size, extra, grid);
  putSeeds(query, grid, seeds, values);
  if (seedCells !== undefined) {
    poke(query + tac_field_query.seed_cells, pushSeedCells(seedCells, grid.tileCount));
    poke(query + tac_field_query.seed_cells_size, 4 * grid.tileCount);
  }
  return query;
}

/** The cheapest walk between every tile and some seeds. Keep one, and compute it again. */
export class Field extends GridResource {
  constructor(grid: Grid);
  /** @internal */
  constructor(slot: Slot);
  constructor(grid: Grid | Slot) {
    super();
    this.slot = grid instanceof Slot ? grid : Slot.made(FIELD, grid);
  }

  compute(costs: Costs, seeds: Seeds, options: FieldOptions = NO_OPTIONS): this {
    const mark = enter();
    try {
      const address = pointerOf(costs, COSTS, "costs");
      const query = pushQuery(seeds, options, this.slot.grid);
      poke(query + tac_field_query.costs, address);
      check(c.tac_field_compute(this.slot.held().overwrite(FIELD), query));
    } finally {
      leave(mark);
    }
    return this;
  }

  /** The value at any position, or UNREACHABLE. */
  get(tile: Tile): number {
    putTile(first, tile, "tile");
    c.tac_field_get(this.slot.read(FIELD), first, answer);
    return peek(answer);
  }

  /** The way down from a tile; NONE where the walk ends or there is no value. */
  direction(tile: Tile): Direction {
    putTile(first, tile, "tile");
    return c.tac_field_direction(this.slot.read(FIELD), first);
  }

  /** Where that leads: the tile itself where the walk ends, and null if it has no value. */
  next(tile: Tile): Tile | null {
    putTile(first, tile, "tile");
    return found(c.tac_field_next(this.slot.read(FIELD), first, answer)) ? tileAt(answer) : null;
  }

  /** Every tile's value, or UNREACHABLE. */
  toArray(): Float64Array;
  toArray<Out extends Values>(out: Out): Out;
  toArray(out?: Values): Values {
    return exportValues(c.tac_field_export, this.slot, FIELD, out);
  }

  /** Every tile's direction. */
  directions(out?: Uint8Array): Uint8Array {
    return exportCells(UINT8, c.tac_field_export_directions, this.slot, FIELD, out);
  }

  /** The index among the seeds of a position's owner, or null if it has no value. */
  owner(tile: Tile): number | null {
    putTile(first, tile, "tile");
    const owner = owned(c.tac_field_owner(this.slot.read(FIELD), first));
    return owner === C.UNREACHABLE ? null : owner;
  }

  /** Every tile's owner, or UNREACHABLE. */
  owners(out?: Int32Array): Int32Array {
    return exportCells(
      INT32,
      (...map) => owned(c.tac_field_export_owners(...map)),
      this.slot,
      FIELD,
      out,
    );
  }

  /** Adds `weights[value]` to the cell of each tile that has one, in a whole map, and returns that. */
  addInfluence(weights: Integers, cells: Int32Array): Int32Array {
    return addToCells(this.slot.grid, weights, cells, (...influence) =>
      c.tac_field_add_influence(this.slot.read(FIELD), ...influence),
    );
  }

  /** The way from a tile down to a seed, or null. With `fromSources`, reverse it to get the walk. */
  path(from: Tile, out: Path = newPath(this.slot.grid)): Path | null {
    return traced(out, (path) =>
      c.tac_field_path(this.slot.held().read(FIELD), pushTile(from, "from"), path),
    );
  }

  /** Values, ways and owners, and what a repair starts from. */
  copy(out: Field = new Field(Slot.blank(FIELD, this.slot.grid))): Field {
    check(copyResult(FIELD, c.tac_field_copy, this, out));
    return out;
  }
}
