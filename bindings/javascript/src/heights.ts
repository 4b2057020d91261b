import { UINT8 } from "./arrays.js";
import { c } from "./calls.js";
import { exportCells, importCells } from "./cells.js";
import { uint32 } from "./checks.js";
import { copyMap } from "./copies.js";
import { C } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { GRID, HEIGHTS } from "./kinds.js";
import { HeightsRecipe } from "./recipes/heights.js";
import { GridResource } from "./resource.js";
import { first } from "./scratch.js";
import { Slot, gridOf } from "./slot.js";
import { putTile } from "./tiles.js";
import type { Bytes, Tile } from "./types.js";
import { check } from "./wasm.js";

/** A height from 0 to MAX_HEIGHT for every tile. One serves costs, weapons and obstacles. */
export class Heights extends GridResource {
  /** Without `cells`, every tile is at 0. */
  constructor(grid: Grid, cells?: Bytes);
  /** @internal */
  constructor(slot: Slot);
  constructor(grid: Grid | Slot, cells?: Bytes) {
    super();
    this.slot = grid instanceof Slot ? grid : create(gridOf(grid, GRID, "grid"));
    if (cells !== undefined) this.load(cells);
  }

  get(tile: Tile): number {
    putTile(first, tile, "tile");
    return check(c.tac_heights_get(this.slot.read(HEIGHTS), first));
  }

  set(tile: Tile, height: number): this {
    putTile(first, tile, "tile");
    check(recipeOf(this).set(first, uint32(height, "height", 0, C.MAX_HEIGHT)));
    return this;
  }

  load(cells: Bytes): this {
    importCells(this.slot.grid, cells, (address) => recipeOf(this).load(address));
    return this;
  }

  toArray(out?: Uint8Array): Uint8Array {
    return exportCells(UINT8, c.tac_heights_export, this.slot, HEIGHTS, out);
  }

  /** Costs that follow `out` take the changes. */
  copy(out: Heights = new Heights(create(this.slot.grid))): Heights {
    check(copyMap(HEIGHTS, HeightsRecipe, this, out));
    return out;
  }
}

const create = (grid: Grid) => Slot.fromRecipe(HEIGHTS, grid, new HeightsRecipe(grid));
const recipeOf = ({ slot }: Heights) => slot.recipe(HEIGHTS, HeightsRecipe);
