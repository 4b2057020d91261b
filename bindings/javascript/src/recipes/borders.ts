// Walls and cover, which are each a byte for every side of every tile.
import { c } from "../calls.js";
import { C, tac_pos } from "../generated/numbers.js";
import type { Grid } from "../grid.js";
import { COVER, WALLS, gridLike, type Kind } from "../kinds.js";
import { push, scoped } from "../scratch.js";
import { TILE_SIZE, indexAt, putCoordinates } from "../tiles.js";
import { check, poke } from "../wasm.js";
import { keep, pushKept } from "./kept.js";
import { Recipe, type Copy } from "./recipe.js";
import { Sides } from "./sides.js";

interface Calls {
  readonly create: typeof c.tac_walls_create;
  readonly set: typeof c.tac_walls_set;
  readonly import: typeof c.tac_walls_import;
  readonly copy: Copy;
  /** EDGE_BOTH_WAYS if two tiles have their border in common. */
  readonly ways: number;
}

abstract class BordersRecipe extends Recipe {
  readonly #calls: Calls;
  protected readonly grid: Grid;
  protected sides: Sides;

  constructor(kind: Kind, grid: Grid, calls: Calls) {
    super(kind);
    this.#calls = calls;
    this.grid = grid;
    this.sides = new Sides(grid);
  }

  protected create(made: number): number {
    return this.#calls.create(gridLike(this.grid), made);
  }

  protected fill(borders: number): void {
    for (const [side, map] of this.sides.maps) {
      const [cells, size] = [new Uint8Array(map), BigInt(map.length)];
      scoped(() => check(this.#calls.import(borders, side, pushKept(cells), size, 0)));
    }
  }

  set(tile: number, side: number, value: number): number {
    const index = indexAt(tile, this.grid);
    return this.edit(
      (borders) => this.#calls.set(borders, tile, side, value),
      () => this.sides.put(side, index, [value | this.#calls.ways]),
    );
  }

  load(side: number, cells: number): number {
    const kept = new Uint16Array(keep(cells, this.grid.tileCount));
    for (let i = 0; i < kept.length; i++) kept[i] |= this.#calls.ways;
    return this.edit(
      (borders) => this.#calls.import(borders, side, cells, BigInt(kept.length), 0),
      () => this.sides.put(side, 0, kept),
    );
  }

  copyFrom(source: this): number {
    const sides = source.sides.copy();
    return this.editFrom(source, this.#calls.copy, () => (this.sides = sides));
  }
}

export class WallsRecipe extends BordersRecipe {
  constructor(grid: Grid) {
    super(WALLS, grid, {
      create: c.tac_walls_create,
      set: c.tac_walls_set,
      import: c.tac_walls_import,
      copy: c.tac_walls_copy,
      ways: C.EDGE_BOTH_WAYS,
    });
  }
}

export class CoverRecipe extends BordersRecipe {
  constructor(grid: Grid) {
    super(COVER, grid, {
      create: c.tac_cover_create,
      set: c.tac_cover_set,
      import: c.tac_cover_import,
      copy: c.tac_cover_copy,
      ways: 0,
    });
  }

  /** The obstacles may change afterwards, so the note is of the levels that they gave. */
  derive(obstacles: number, count: number): number {
    const sides = new Sides(this.grid);
    return this.edit(
      (cover) => {
        const status = c.tac_cover_derive(cover, obstacles, count, 0);
        if (status >= 0) readLevels(cover, this.grid, sides);
        return status;
      },
      () => (this.sides = sides),
    );
  }
}

function readLevels(cover: number, { width, height }: Grid, sides: Sides): void {
  const tile = putCoordinates(push(TILE_SIZE), { x: 0, y: 0 }, "tile");
  for (let side: number = C.NORTH; side <= C.NORTH_WEST; side++) {
    if (c.tac_cover_get(cover, tile, side) === C.ERR_DIRECTION) continue;
    const levels = new Uint16Array(width * height);
    for (let y = 0, i = 0; y < height; y++) {
      poke(tile + tac_pos.y, y);
      for (let x = 0; x < width; x++) {
        poke(tile + tac_pos.x, x);
        levels[i++] = c.tac_cover_get(cover, tile, side);
      }
    }
    sides.maps.set(side, levels);
  }
}
