import { c } from "../calls.js";
import type { Grid } from "../grid.js";
import { HEIGHTS, gridLike } from "../kinds.js";
import { indexAt } from "../tiles.js";
import { importKept, keep, share, writable } from "./kept.js";
import { Recipe } from "./recipe.js";

export class HeightsRecipe extends Recipe {
  readonly #grid: Grid;
  #cells: Uint8Array;

  constructor(grid: Grid) {
    super(HEIGHTS);
    this.#grid = grid;
    this.#cells = new Uint8Array(grid.tileCount);
  }

  protected create(made: number): number {
    return c.tac_heights_create(gridLike(this.#grid), made);
  }

  protected fill(heights: number): void {
    importKept(c.tac_heights_import, heights, this.#cells);
  }

  snapshot(): Uint8Array {
    return share(this.#cells);
  }

  set(tile: number, height: number): number {
    const index = indexAt(tile, this.#grid);
    return this.edit(
      (heights) => c.tac_heights_set(heights, tile, height),
      () => ((this.#cells = writable(this.#cells))[index] = height),
    );
  }

  load(cells: number): number {
    const kept = keep(cells, this.#grid.tileCount);
    return this.edit(
      (heights) => c.tac_heights_import(heights, cells, BigInt(kept.length), 0),
      () => (this.#cells = kept),
    );
  }

  copyFrom(source: HeightsRecipe): number {
    const cells = source.snapshot();
    return this.editFrom(source, c.tac_heights_copy, () => (this.#cells = cells));
  }
}
