import { c } from "../calls.js";
import { C } from "../generated/numbers.js";
import type { Grid } from "../grid.js";
import { WALLS, gridLike } from "../kinds.js";
import { scoped } from "../scratch.js";
import { indexAt } from "../tiles.js";
import { check } from "../wasm.js";
import { Recipe, keep, pushKept } from "./recipe.js";
import { Sides } from "./sides.js";

export class WallsRecipe extends Recipe {
  readonly #grid: Grid;
  readonly #sides: Sides;

  constructor(grid: Grid) {
    super(WALLS);
    this.#grid = grid;
    this.#sides = new Sides(grid);
  }

  protected create(made: number): number {
    return c.tac_walls_create(gridLike(this.#grid), made);
  }

  protected fill(walls: number): void {
    for (const [side, map] of this.#sides.maps) {
      const size = BigInt(map.length);
      scoped(() => check(c.tac_walls_import(walls, side, pushKept(new Uint8Array(map)), size, 0)));
    }
  }

  set(tile: number, side: number, stands: number): number {
    const index = indexAt(tile, this.#grid);
    return this.edit(
      (walls) => c.tac_walls_set(walls, tile, side, stands),
      () => this.#sides.put(side, index, [stands | C.EDGE_BOTH_WAYS]),
    );
  }

  load(side: number, cells: number): number {
    const kept = new Uint16Array(keep(cells, this.#grid.tileCount));
    for (let i = 0; i < kept.length; i++) kept[i] |= C.EDGE_BOTH_WAYS;
    return this.edit(
      (walls) => c.tac_walls_import(walls, side, cells, BigInt(kept.length), 0),
      () => this.#sides.put(side, 0, kept),
    );
  }
}
