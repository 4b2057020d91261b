import { INT32 } from "./arrays.js";
import { c } from "./calls.js";
import { exportCells } from "./cells.js";
import { NO_OPTIONS, OptionNames, uint32 } from "./checks.js";
import { copyResult } from "./copies.js";
import type { Costs } from "./costs.js";
import { C, tac_regions_query } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { COSTS, REGIONS, SET } from "./kinds.js";
import { GridResource } from "./resource.js";
import { first, pushStruct, scoped, second } from "./scratch.js";
import { newSet, setToFill, type ReadonlyTileSet, type TileSet } from "./set.js";
import { Slot, optionalPointer, pointerOf } from "./slot.js";
import { putEnds, putFootprint, putTile } from "./tiles.js";
import type { Footprint, Tile } from "./types.js";
import { advised, check, poke } from "./wasm.js";

export interface RegionsOptions {
  /** These tiles are in no region. */
  blocked?: ReadonlyTileSet | null;
  footprint?: Footprint | null;
}

const OPTIONS = new OptionNames<RegionsOptions>("update", ["blocked", "footprint"]);

const numbered = (status: number) =>
  advised(status, C.ERR_UNKNOWN_ID, "regions are numbered from 1 to their count");

/** Which tiles steps and links join at all, taken in either direction. */
export class Regions extends GridResource {
  /** No tile is in any until the first `update`. */
  constructor(grid: Grid);
  /** @internal */
  constructor(slot: Slot);
  constructor(grid: Grid | Slot) {
    super();
    this.slot = grid instanceof Slot ? grid : Slot.made(REGIONS, grid);
  }

  /** Finds what has changed since the last one. It may renumber the regions. */
  update(costs: Costs, options: RegionsOptions = NO_OPTIONS): this {
    const { blocked, footprint } = OPTIONS.check(options);
    scoped(() => {
      const query = pushStruct(tac_regions_query.sizeof);
      poke(query + tac_regions_query.costs, pointerOf(costs, COSTS, "costs"));
      poke(query + tac_regions_query.blocked, optionalPointer(blocked, SET, "blocked"));
      putFootprint(query + tac_regions_query.width, footprint);
      check(c.tac_regions_update(this.slot.overwrite(REGIONS), query));
    });
    return this;
  }

  get count(): number {
    return c.tac_regions_count(this.slot.read(REGIONS));
  }

  /** From 1, in the (y, x) order of the regions' first tiles; 0 for a position that is in none. */
  get(tile: Tile): number {
    putTile(first, tile, "tile");
    return c.tac_regions_get(this.slot.read(REGIONS), first);
  }

  /** Where every step can be taken back, this tells whether there is a route. */
  joined(from: Tile, to: Tile): boolean {
    putEnds(from, to);
    return c.tac_regions_joined(this.slot.read(REGIONS), first, second) === 1;
  }

  /** The number of its tiles. */
  size(region: number): number {
    return numbered(c.tac_regions_size(this.slot.read(REGIONS), uint32(region, "region")));
  }

  tiles(region: number, out: TileSet = newSet(this.slot.grid)): TileSet {
    scoped(() => {
      const tiles = setToFill(out);
      numbered(c.tac_regions_tiles(this.slot.read(REGIONS), uint32(region, "region"), tiles));
    });
    return out;
  }

  /** Every tile's region. */
  toArray(out?: Int32Array): Int32Array {
    return exportCells(INT32, c.tac_regions_export, this.slot, REGIONS, out);
  }

  /** The copy is up to date for whatever these are. */
  copy(out: Regions = new Regions(Slot.blank(REGIONS, this.slot.grid))): Regions {
    check(copyResult(REGIONS, c.tac_regions_copy, this, out));
    return out;
  }
}
