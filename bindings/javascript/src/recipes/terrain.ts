import { c } from "../calls.js";
import { C } from "../generated/numbers.js";
import type { Grid } from "../grid.js";
import { TERRAIN, gridLike, type Kind } from "../kinds.js";
import { push } from "../scratch.js";
import { indexAt } from "../tiles.js";
import { bytes, check } from "../wasm.js";
import { keep, keepExport } from "./kept.js";
import { Recipe } from "./recipe.js";

/** In place of a kind: the tile is as the object was made, or as its room was loaded. */
export const UNEDITED = C.MAX_KINDS;

/** A terrain, or an object that has one. */
export abstract class KindsRecipe extends Recipe {
  protected readonly grid: Grid;
  protected kinds: Uint8Array | undefined;

  constructor(kind: Kind, grid: Grid) {
    super(kind);
    this.grid = grid;
  }

  abstract terrainOf(pointer: number): number;

  protected fill(pointer: number): void {
    const { kinds } = this;
    if (!kinds) return;
    const map = [this.terrainOf(pointer), push(kinds.length), BigInt(kinds.length), 0] as const;
    check(c.tac_terrain_export(...map));
    const cells = bytes().subarray(map[1]);
    for (let i = 0; i < kinds.length; i++) if (kinds[i] !== UNEDITED) cells[i] = kinds[i];
    check(c.tac_terrain_import(...map));
  }

  set(tile: number, kind: number): number {
    const index = indexAt(tile, this.grid);
    return this.edit(
      (pointer) => c.tac_terrain_set(this.terrainOf(pointer), tile, kind),
      () => ((this.kinds ??= new Uint8Array(this.grid.tileCount).fill(UNEDITED))[index] = kind),
    );
  }

  load(cells: number): number {
    const kept = keep(cells, this.grid.tileCount);
    return this.edit(
      (pointer) => c.tac_terrain_import(this.terrainOf(pointer), cells, BigInt(kept.length), 0),
      () => (this.kinds = kept),
    );
  }

  /** Every tile's kind. For a call in a scope. */
  snapshot(): Uint8Array {
    return keepExport(c.tac_terrain_export, this.terrainOf(this.find()), this.grid.tileCount);
  }

  copyFrom(source: KindsRecipe): number {
    const [kinds, other] = [source.snapshot(), source.terrainOf(source.pointer)];
    return this.edit(
      (pointer) => c.tac_terrain_copy(this.terrainOf(pointer), other),
      () => (this.kinds = kinds),
    );
  }
}

export class TerrainRecipe extends KindsRecipe {
  readonly #kindCount: number;

  constructor(grid: Grid, kindCount: number) {
    super(TERRAIN, grid);
    this.#kindCount = kindCount;
  }

  protected create(made: number): number {
    return c.tac_terrain_create(gridLike(this.grid), this.#kindCount, made);
  }

  terrainOf(pointer: number): number {
    return pointer;
  }
}
