import { UINT8 } from "./arrays.js";
import { c } from "./calls.js";
import { exportCells, importCells } from "./cells.js";
import { int32, lengthOfArray, uint32 } from "./checks.js";
import { copyMap } from "./copies.js";
import { C, tac_obstacles } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { COVER, GRID } from "./kinds.js";
import { putObstacles, type ObstaclesLike } from "./obstacles.js";
import { CoverRecipe } from "./recipes/borders.js";
import { GridResource } from "./resource.js";
import { first, push, scoped } from "./scratch.js";
import { Slot, gridOf } from "./slot.js";
import { pushList, pushTile, putTile } from "./tiles.js";
import type { Bytes, Direction, Tile, Tiles } from "./types.js";
import { advised, check } from "./wasm.js";

const LEVELS = `a level of cover is from 0 to ${C.MAX_COVER}`;

/** A level from 0 to MAX_COVER on each side of each tile, which shields whoever stands there. */
export class Cover extends GridResource {
  /** Every side is at 0. */
  constructor(grid: Grid);
  /** @internal */
  constructor(slot: Slot);
  constructor(grid: Grid | Slot) {
    super();
    this.slot = grid instanceof Slot ? grid : create(gridOf(grid, GRID, "grid"));
  }

  /** 0 outside the grid. */
  get(tile: Tile, side: Direction): number {
    putTile(first, tile, "tile");
    return check(c.tac_cover_get(this.slot.read(COVER), first, int32(side, "side")));
  }

  /** The tile beyond that side has a level of its own. */
  set(tile: Tile, side: Direction, level: number): this {
    putTile(first, tile, "tile");
    check(recipeOf(this).set(first, int32(side, "side"), uint32(level, "level", 0, C.MAX_COVER)));
    return this;
  }

  /** Sets one side of every tile. */
  load(side: Direction, cells: Bytes): this {
    const way = int32(side, "side");
    importCells(this.slot.grid, cells, (address) =>
      advised(recipeOf(this).load(way, address), C.ERR_ARGUMENT, LEVELS),
    );
    return this;
  }

  /**
   * Replaces every side with the highest level that screens it now, by a wall, an opaque tile or a
   * top. The first obstacles give level 1, the second 2 and the third 3.
   */
  derive(byLevel: readonly ObstaclesLike[]): this {
    scoped(() => {
      const count = lengthOfArray(byLevel, "byLevel", "an array of obstacles, one for each level");
      const address = push(count * tac_obstacles.sizeof);
      for (let i = 0; i < count; i++) putObstacles(address + i * tac_obstacles.sizeof, byLevel[i]);
      advised(recipeOf(this).derive(address, count), C.ERR_LIMIT, LEVELS);
    });
    return this;
  }

  /** The least, over the shooters, of the highest level that faces each. MAX_COVER against none. */
  against(tile: Tile, shooters: Tiles): number {
    return scoped(() => {
      const [at, listed] = [pushTile(tile, "tile"), pushList(shooters, "shooters", this.slot.grid)];
      return check(c.tac_cover_against(this.slot.read(COVER), at, ...listed));
    });
  }

  /** As `against`, for the whole map. */
  map(shooters: Tiles, out?: Uint8Array): Uint8Array {
    return scoped(() => {
      const listed = pushList(shooters, "shooters", this.slot.grid);
      return exportCells(
        UINT8,
        (cover, ...map) => c.tac_cover_map(cover, ...listed, ...map),
        this.slot,
        COVER,
        out,
      );
    });
  }

  copy(out: Cover = new Cover(create(this.slot.grid))): Cover {
    check(copyMap(COVER, CoverRecipe, this, out));
    return out;
  }
}

const create = (grid: Grid) => Slot.fromRecipe(COVER, grid, new CoverRecipe(grid));
const recipeOf = ({ slot }: Cover) => slot.recipe(COVER, CoverRecipe);
