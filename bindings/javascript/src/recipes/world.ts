import { c } from "../calls.js";
import { C } from "../generated/numbers.js";
import type { Grid } from "../grid.js";
import { WORLD } from "../kinds.js";
import { scoped } from "../scratch.js";
import { pushTile, tileAt } from "../tiles.js";
import type { Tile } from "../types.js";
import { check } from "../wasm.js";
import { keep, pushKept } from "./kept.js";
import { KindsRecipe, UNEDITED } from "./terrain.js";

/** From one room to the next on a world's grid, where neighbours share their edge. */
export const ROOM_PITCH = C.SCREEPS_ROOM_SIDE - 1;

export class WorldRecipe extends KindsRecipe {
  readonly #least: Tile;
  readonly #greatest: Tile;
  /** By the index of each room's first tile. */
  readonly #rooms = new Map<number, [room: Tile, digits: Uint8Array]>();

  /** The two rooms are its north-west and south-east corners. */
  constructor(grid: Grid, least: Tile, greatest: Tile) {
    super(WORLD, grid);
    this.#least = least;
    this.#greatest = greatest;
  }

  protected create(made: number): number {
    const corner = pushTile(this.#least, "corner");
    return c.tac_screeps_world_create(corner, pushTile(this.#greatest, "opposite"), 0, made);
  }

  terrainOf(world: number): number {
    return c.tac_screeps_world_terrain(world);
  }

  protected override fill(world: number): void {
    for (const [room, digits] of this.#rooms.values()) {
      scoped(() => {
        const at = pushTile(room, "room");
        check(c.tac_screeps_world_load(world, at, pushKept(digits), digits.length));
      });
    }
    super.fill(world);
  }

  loadRoom(room: number, digits: number, count: number): number {
    const [at, kept] = [tileAt(room), keep(digits, count)];
    const { width } = this.grid;
    const start = ((at.y - this.#least.y) * width + at.x - this.#least.x) * ROOM_PITCH;
    return this.edit(
      (world) => c.tac_screeps_world_load(world, room, digits, count),
      () => {
        this.#rooms.set(start, [at, kept]);
        for (let y = 0, row = start; y < C.SCREEPS_ROOM_SIDE; y++, row += width)
          this.kinds?.fill(UNEDITED, row, row + C.SCREEPS_ROOM_SIDE);
      },
    );
  }
}
