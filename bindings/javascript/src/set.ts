import { UINT8, is, list } from "./arrays.js";
import { c } from "./calls.js";
import { exportCells, importCells } from "./cells.js";
import { isArray, uint32 } from "./checks.js";
import type { Grid } from "./grid.js";
import { GRID, SET } from "./kinds.js";
import { GridResource } from "./resource.js";
import { first, scoped } from "./scratch.js";
import { Slot, gridOf, pointerOf, slotOf } from "./slot.js";
import {
  TILE_SIZE,
  countTiles,
  deliverCoordinates,
  deliverTiles,
  pushTiles,
  putTile,
} from "./tiles.js";
import type { Bytes, Tile, Tiles } from "./types.js";
import { check } from "./wasm.js";

/** A set that belongs to a Reach or to Threats, which keep it up to date. */
export type ReadonlyTileSet = Pick<
  TileSet,
  | "grid"
  | "handle"
  | "count"
  | "contains"
  | "equals"
  | "tiles"
  | "coordinates"
  | "toArray"
  | "copy"
  | "zoneOfControl"
  | typeof Symbol.iterator
>;

function isCells(contents: Bytes | Tiles): contents is Bytes {
  return is(UINT8, contents) || (isArray(contents) && typeof contents[0] === "number");
}

/** One bit for each tile. The methods that change it return it. */
export class TileSet extends GridResource {
  /** Empty, or with some tiles, or with those whose cell in a whole map is not 0. */
  constructor(grid: Grid, contents?: Bytes | Tiles);
  /** @internal */
  constructor(slot: Slot);
  constructor(grid: Grid | Slot, contents?: Bytes | Tiles) {
    super();
    this.slot = grid instanceof Slot ? grid : Slot.resident(SET, gridOf(grid, GRID, "grid"));
    if (contents === undefined) return;
    if (isCells(contents)) this.load(contents);
    else this.addAll(contents);
  }

  get count(): number {
    return c.tac_set_count(this.slot.read(SET));
  }

  /** Any position is valid. */
  contains(tile: Tile): boolean {
    putTile(first, tile, "tile");
    return c.tac_set_contains(this.slot.read(SET), first) === 1;
  }

  equals(other: ReadonlyTileSet): boolean {
    return scoped(
      () =>
        check(c.tac_set_equals(this.slot.held().read(SET), pointerOf(other, SET, "other"))) === 1,
    );
  }

  add(tile: Tile): this {
    putTile(first, tile, "tile");
    check(this.slot.editTile(first, true));
    return this;
  }

  /** Adds none if one is outside the grid. */
  addAll(tiles: Tiles): this {
    scoped(() => {
      const count = countTiles(tiles, "tiles", this.slot.grid);
      const address = pushTiles(tiles, count, "tiles");
      check(c.tac_set_add_all(this.slot.edit(SET), address, count));
    });
    return this;
  }

  remove(tile: Tile): this {
    putTile(first, tile, "tile");
    check(this.slot.editTile(first, false));
    return this;
  }

  clear(): this {
    c.tac_set_clear(this.slot.refill(SET));
    return this;
  }

  /** Replaces the set with the tiles whose cell is not 0. */
  load(cells: Bytes): this {
    const { grid } = this.slot;
    importCells(grid, cells, (address) =>
      c.tac_set_import(this.slot.refill(SET), address, BigInt(grid.tileCount), 0),
    );
    return this;
  }

  /** The whole map, as 1 and 0. */
  toArray(out?: Uint8Array): Uint8Array {
    return exportCells(UINT8, c.tac_set_export, this.slot, SET, out);
  }

  /** In (y, x) order. */
  tiles(): Tile[] {
    return deliverTiles(list(c.tac_set_list, this.slot.read(SET), TILE_SIZE));
  }

  /** The tiles as x, y, x, y... With `out`, fills its start and returns the number of tiles. */
  coordinates(): Int32Array;
  coordinates(out: Int32Array): number;
  coordinates(out?: Int32Array): Int32Array | number {
    return deliverCoordinates(
      list(c.tac_set_list, this.slot.read(SET), TILE_SIZE),
      this.slot.grid,
      out,
    );
  }

  [Symbol.iterator](): IterableIterator<Tile> {
    return this.tiles().values();
  }

  union(other: ReadonlyTileSet): this {
    return this.combine(c.tac_set_union, other);
  }

  intersect(other: ReadonlyTileSet): this {
    return this.combine(c.tac_set_intersect, other);
  }

  subtract(other: ReadonlyTileSet): this {
    return this.combine(c.tac_set_subtract, other);
  }

  invert(): this {
    c.tac_set_invert(this.slot.edit(SET));
    return this;
  }

  /** Adds every neighbour of every tile, `steps` times over. */
  dilate(steps = 1): this {
    check(c.tac_set_dilate(this.slot.edit(SET), uint32(steps, "steps")));
    return this;
  }

  /** Removes every tile that has a neighbour outside the set, `steps` times over. */
  erode(steps = 1): this {
    check(c.tac_set_erode(this.slot.edit(SET), uint32(steps, "steps")));
    return this;
  }

  copy(out: TileSet = newSet(this.slot.grid)): TileSet {
    scoped(() => check(c.tac_set_copy(setToFill(out), this.slot.held().read(SET))));
    return out;
  }

  /** Every tile next to one of these, ready to be a piece's `halts`. */
  zoneOfControl(out: TileSet = newSet(this.slot.grid)): TileSet {
    scoped(() => check(c.tac_set_zone_of_control(setToFill(out), this.slot.held().read(SET))));
    return out;
  }

  /** @internal */
  private combine(operation: (set: number, other: number) => number, other: ReadonlyTileSet): this {
    scoped(() => {
      const operand = pointerOf(other, SET, "other");
      check(operation(this.slot.edit(SET), operand));
    });
    return this;
  }
}

/** @internal */
export function newSet(grid: Grid): TileSet {
  return new TileSet(Slot.resident(SET, grid));
}

/** @internal */
export function setToFill(out: TileSet): number {
  return slotOf(out, SET, "out").held().overwrite(SET, "out");
}
