import { OptionNames, flag, needs, uint32, wrongType } from "./checks.js";
import { C, tac_obstacles } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import type { Heights } from "./heights.js";
import { HEIGHTS, SET, WALLS } from "./kinds.js";
import { clearStruct, push, scoped } from "./scratch.js";
import type { ReadonlyTileSet } from "./set.js";
import { gridOf, hasSlot, optionalPointer, pointerOf } from "./slot.js";
import type { Walls } from "./walls.js";
import { poke } from "./wasm.js";

export type ObstaclesOptions = Partial<Obstacles>;

/** What stops a line. It names its objects, so each query sees them as they then are. */
export class Obstacles {
  /** A line may end on these tiles, but not pass them. */
  opaque: ReadonlyTileSet | null = null;
  walls: Walls | null = null;
  /** No line passes between two opaque squares that touch at a corner. */
  sealed = false;
  /** Either end may step out sideways from behind a wall or an opaque square. */
  lean = false;
  /** The ground, which then stops lines. The rest are rules for it. */
  heights: Heights | null = null;
  /** What a line must clear in place of the ground, such as trees; also measured from 0. */
  tops: Heights | null = null;
  /** How far above the ground a line begins. */
  eyeHeight = 0;
  /** How far above the ground a line ends. */
  targetHeight = 0;
  /** A top stops a line if it is above the eye and no lower than the target, whatever the slope. */
  levelRule = false;

  /** It needs at least one of `opaque`, `walls` and `heights`. */
  constructor(options: ObstaclesOptions) {
    (names ??= OptionNames.of<Obstacles>("Obstacles", this)).assign(this, options);
    gridOfObstacles(this);
    scoped(() => pushObstacles(this));
  }
}

let names: OptionNames<ObstaclesOptions> | undefined;

/** A set alone stands for its tiles being opaque. */
export type ObstaclesLike = Obstacles | ReadonlyTileSet;

function checked(obstacles: unknown): Obstacles {
  if (obstacles instanceof Obstacles) return obstacles;
  throw wrongType("obstacles", "of type Obstacles or TileSet", obstacles);
}

/** @internal */
export function gridOfObstacles(obstacles: ObstaclesLike): Grid {
  if (hasSlot(obstacles)) return gridOf(obstacles, SET, "obstacles");
  const { opaque, walls, heights } = checked(obstacles);
  if (opaque != null) return gridOf(opaque, SET, "opaque");
  if (walls != null) return gridOf(walls, WALLS, "walls");
  if (heights != null) return gridOf(heights, HEIGHTS, "heights");
  throw new TypeError("Obstacles needs opaque, walls or heights");
}

function putHills(struct: number, obstacles: Obstacles): void {
  const { heights, tops, eyeHeight, targetHeight, levelRule } = obstacles;
  if (heights == null) {
    if (tops != null) throw needs("tops", "heights");
    if (eyeHeight !== 0) throw needs("eyeHeight", "heights");
    if (targetHeight !== 0) throw needs("targetHeight", "heights");
    if (levelRule) throw needs("levelRule", "heights");
    return;
  }
  poke(struct + tac_obstacles.heights, pointerOf(heights, HEIGHTS, "heights"));
  poke(struct + tac_obstacles.tops, optionalPointer(tops, HEIGHTS, "tops"));
  poke(struct + tac_obstacles.eye_height, uint32(eyeHeight, "eyeHeight", 0, C.MAX_HEIGHT));
  poke(struct + tac_obstacles.target_height, uint32(targetHeight, "targetHeight", 0, C.MAX_HEIGHT));
}

/** @internal */
export function putObstacles(struct: number, obstacles: ObstaclesLike): number {
  clearStruct(struct, tac_obstacles.sizeof);
  if (hasSlot(obstacles)) {
    poke(struct + tac_obstacles.opaque, pointerOf(obstacles, SET, "obstacles"));
    return struct;
  }
  const own = checked(obstacles);
  const { opaque, walls, sealed, lean, levelRule } = own;
  const flags =
    flag(sealed, "sealed", C.OBSTACLES_SEALED) |
    flag(lean, "lean", C.OBSTACLES_LEAN) |
    flag(levelRule, "levelRule", C.OBSTACLES_LEVEL_RULE);
  if (lean && gridOfObstacles(own).topology.startsWith("hex"))
    throw needs("lean", "a grid of squares");
  poke(struct + tac_obstacles.flags, flags);
  poke(struct + tac_obstacles.opaque, optionalPointer(opaque, SET, "opaque"));
  poke(struct + tac_obstacles.walls, optionalPointer(walls, WALLS, "walls"));
  putHills(struct, own);
  return struct;
}

/** @internal */
export function pushObstacles(obstacles: ObstaclesLike): number {
  return putObstacles(push(tac_obstacles.sizeof), obstacles);
}
