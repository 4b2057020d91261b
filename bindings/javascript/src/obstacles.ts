import { c } from "./calls.js";
import { importCells } from "./cells.js";
import { OptionNames, flag, int32, wrongType } from "./checks.js";
import { C, tac_obstacles } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { GRID, SET, WALLS } from "./kinds.js";
import { WallsRecipe } from "./recipes/walls.js";
import { GridResource } from "./resource.js";
import { first, pushStruct, scoped } from "./scratch.js";
import type { ReadonlyTileSet } from "./set.js";
import { Slot, gridOf, hasSlot, optionalPointer, pointerOf } from "./slot.js";
import { putTile } from "./tiles.js";
import type { Bytes, Direction, Tile } from "./types.js";
import { check, poke } from "./wasm.js";

/** Borders between tiles that stop a line, either way. To stop feet, close an edge of the Costs. */
export class Walls extends GridResource {
  constructor(grid: Grid) {
    super();
    const own = gridOf(grid, GRID, "grid");
    this.slot = Slot.fromRecipe(WALLS, own, new WallsRecipe(own));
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
}

const recipeOf = ({ slot }: Walls) => slot.recipe(WALLS, WallsRecipe);

export type ObstaclesOptions = Partial<Pick<Obstacles, "opaque" | "walls" | "sealed">>;

const OPTIONS = new OptionNames<ObstaclesOptions>("Obstacles", ["opaque", "walls", "sealed"]);

/** What stops a line. It names its set and its walls, so each query sees them as they then are. */
export class Obstacles {
  /** A line may end on these tiles, but not pass them. */
  opaque: ReadonlyTileSet | null;
  walls: Walls | null;
  /** No line passes between two opaque squares that touch at a corner. */
  sealed: boolean;

  /** It needs `opaque`, `walls` or both. */
  constructor(options: ObstaclesOptions) {
    const { opaque = null, walls = null, sealed = false } = OPTIONS.check(options);
    this.opaque = opaque;
    this.walls = walls;
    this.sealed = sealed;
    Object.seal(this);
    gridOfObstacles(this);
    scoped(() => pushObstacles(this));
  }
}

/** A set alone stands for its tiles being opaque. */
export type ObstaclesLike = Obstacles | ReadonlyTileSet;

function checked(obstacles: unknown): Obstacles {
  if (obstacles instanceof Obstacles) return obstacles;
  throw wrongType("obstacles", "of type Obstacles or TileSet", obstacles);
}

/** @internal */
export function gridOfObstacles(obstacles: ObstaclesLike): Grid {
  if (hasSlot(obstacles)) return gridOf(obstacles, SET, "obstacles");
  const { opaque, walls } = checked(obstacles);
  if (opaque != null) return gridOf(opaque, SET, "opaque");
  if (walls != null) return gridOf(walls, WALLS, "walls");
  throw new TypeError("Obstacles needs opaque, walls or both");
}

/** @internal */
export function pushObstacles(obstacles: ObstaclesLike): number {
  const struct = pushStruct(tac_obstacles.sizeof);
  if (hasSlot(obstacles)) {
    poke(struct + tac_obstacles.opaque, pointerOf(obstacles, SET, "obstacles"));
    return struct;
  }
  const { opaque, walls, sealed } = checked(obstacles);
  poke(struct + tac_obstacles.flags, flag(sealed, "sealed", C.OBSTACLES_SEALED));
  poke(struct + tac_obstacles.opaque, optionalPointer(opaque, SET, "opaque"));
  poke(struct + tac_obstacles.walls, optionalPointer(walls, WALLS, "walls"));
  return struct;
}
