import { UINT8 } from "./arrays.js";
import { c } from "./calls.js";
import { exportCells, importCells } from "./cells.js";
import { uint32 } from "./checks.js";
import { copyMap } from "./copies.js";
import { C } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { GRID, TERRAIN } from "./kinds.js";
import { KindsRecipe, TerrainRecipe } from "./recipes/terrain.js";
import { GridResource } from "./resource.js";
import { first } from "./scratch.js";
import { Slot, gridOf } from "./slot.js";
import { putTile } from "./tiles.js";
import type { Bytes, Tile } from "./types.js";
import { advised, check } from "./wasm.js";

/** A kind for every tile. Costs that are made from it follow every edit. */
export class Terrain extends GridResource {
  readonly kindCount: number;

  /** Kinds are from 0 to `kindCount - 1`. Without `cells`, every tile is of kind 0. */
  constructor(grid: Grid, kindCount: number, cells?: Bytes);
  /** @internal */
  constructor(slot: Slot, kindCount: number);
  constructor(grid: Grid | Slot, kindCount: number, cells?: Bytes) {
    super();
    this.kindCount = uint32(kindCount, "kindCount", 1, C.MAX_KINDS);
    this.slot = grid instanceof Slot ? grid : create(gridOf(grid, GRID, "grid"), kindCount);
    if (cells !== undefined) this.load(cells);
  }

  get(tile: Tile): number {
    putTile(first, tile, "tile");
    return check(c.tac_terrain_get(this.slot.read(TERRAIN), first));
  }

  set(tile: Tile, kind: number): this {
    putTile(first, tile, "tile");
    check(recipeOf(this).set(first, uint32(kind, "kind")));
    return this;
  }

  load(cells: Bytes): this {
    importCells(this.slot.grid, cells, (address) => recipeOf(this).load(address));
    return this;
  }

  toArray(out?: Uint8Array): Uint8Array {
    return exportCells(UINT8, c.tac_terrain_export, this.slot, TERRAIN, out);
  }

  /** `out` needs as many kinds. Costs that follow it take the changes. */
  copy(
    out: Terrain = new Terrain(create(this.slot.grid, this.kindCount), this.kindCount),
  ): Terrain {
    const status = copyMap(TERRAIN, KindsRecipe, this, out);
    advised(status, C.ERR_COUNT_MISMATCH, "out has another kindCount");
    return out;
  }
}

function create(grid: Grid, kindCount: number): Slot {
  return Slot.fromRecipe(TERRAIN, grid, new TerrainRecipe(grid, kindCount));
}

const recipeOf = ({ slot }: Terrain) => slot.recipe(TERRAIN, KindsRecipe);
