import { c } from "../calls.js";
import { C } from "../generated/numbers.js";
import type { Grid } from "../grid.js";
import { push, scoped } from "../scratch.js";
import { TILE_SIZE, pushTile, tileAt, wrapX, wrapY } from "../tiles.js";
import type { Tile } from "../types.js";
import { check } from "../wasm.js";
import { share, writable } from "./kept.js";

const DIRECTIONS = 8;
const strides = new Map<number, Tile[]>();

/** A step as an offset, for each parity of x and of y, on which alone it depends. */
function stridesOf(layout: number, direction: number): Tile[] {
  const key = layout * DIRECTIONS + direction;
  let found = strides.get(key);
  if (found === undefined) {
    found = [0, 1, 2, 3].map((parities) =>
      scoped(() => {
        const from = { x: parities & 1, y: parities >> 1 };
        const to = push(TILE_SIZE);
        check(c.tac_step(layout, pushTile(from, "from"), direction, to));
        return { x: tileAt(to).x - from.x, y: tileAt(to).y - from.y };
      }),
    );
    strides.set(key, found);
  }
  return found;
}

/** A value for each side of each tile: the edges of a cost map, walls, or cover. */
export class Sides {
  readonly #grid: Grid;
  /** A whole map for each direction that has been set. */
  readonly maps = new Map<number, Uint16Array>();

  constructor(grid: Grid) {
    this.#grid = grid;
  }

  copy(): Sides {
    const copy = new Sides(this.#grid);
    for (const [direction, map] of this.maps) copy.maps.set(direction, share(map));
    return copy;
  }

  #map(direction: number): Uint16Array {
    const old = this.maps.get(direction);
    const map = old ? writable(old) : new Uint16Array(this.#grid.tileCount);
    this.maps.set(direction, map);
    return map;
  }

  /** Sets one side of a run of tiles. With EDGE_BOTH_WAYS, a value is the facing side's too. */
  put(direction: number, start: number, values: ArrayLike<number>): void {
    const { width, height, layout } = this.#grid;
    const steps = stridesOf(layout, direction);
    const own = this.#map(direction);
    let facing: Uint16Array | undefined;
    for (let i = 0; i < values.length; i++) {
      const value = values[i] & ~C.EDGE_BOTH_WAYS;
      own[start + i] = value;
      if (value === values[i]) continue;
      const x = (start + i) % width;
      const y = (start + i - x) / width;
      const step = steps[(x & 1) + 2 * (y & 1)];
      const toX = wrapX(x + step.x, this.#grid);
      const toY = wrapY(y + step.y, this.#grid);
      if (toX < 0 || toX >= width || toY < 0 || toY >= height) continue;
      facing ??= this.#map(((direction + DIRECTIONS / 2 - 1) % DIRECTIONS) + 1);
      facing[toY * width + toX] = value;
    }
  }
}
