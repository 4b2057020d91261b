import { c } from "./calls.js";
import { importCells } from "./cells.js";
import { flag, int32 } from "./checks.js";
import { copyMap } from "./copies.js";
import type { Grid } from "./grid.js";
import { GRID, WALLS } from "./kinds.js";
import { WallsRecipe } from "./recipes/borders.js";
import { GridResource } from "./resource.js";
import { first } from "./scratch.js";
import { Slot, gridOf } from "./slot.js";
import { putTile } from "./tiles.js";
import type { Bytes, Direction, Tile } from "./types.js";
import { check } from "./wasm.js";

/** Borders between tiles that stop a line, either way. To stop feet, close an edge of the Costs. */
export class Walls extends GridResource {
  constructor(grid: Grid);
  /** @internal */
  constructor(slot: Slot);
  constructor(grid: Grid | Slot) {
    super();
    this.slot = grid instanceof Slot ? grid : create(gridOf(grid, GRID, "grid"));
  }

  get(tile: Tile, side: Direction): boolean {
    putTile(first, tile, "tile");
    return check(c.tac_walls_get(this.slot.read(WALLS), first, int32(side, "side"))) === 1;
  }

  /** Both tiles must be on the grid. */
  set(tile: Tile, side: Direction, stands = true): this {
    putTile(first, tile, "tile");
    check(recipeOf(this).set(first, int32(side, "side"), flag(stands, "stands", 1)));
    return this;
  }

  /** Sets one side of every tile: a wall stands where the cell is not 0. */
  load(side: Direction, cells: Bytes): this {
    const way = int32(side, "side");
    importCells(this.slot.grid, cells, (address) => recipeOf(this).load(way, address));
    return this;
  }

  copy(out: Walls = new Walls(create(this.slot.grid))): Walls {
    check(copyMap(WALLS, WallsRecipe, this, out));
    return out;
  }
}

const create = (grid: Grid) => Slot.fromRecipe(WALLS, grid, new WallsRecipe(grid));
const recipeOf = ({ slot }: Walls) => slot.recipe(WALLS, WallsRecipe);
