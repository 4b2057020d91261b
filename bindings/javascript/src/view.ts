import { c } from "./calls.js";
import { addToCells } from "./cells.js";
import {
  NO_OPTIONS,
  OptionNames,
  choice,
  flag,
  isArray,
  isObject,
  lengthOfArray,
  uint32,
  wrongType,
} from "./checks.js";
import { C, tac_eye } from "./generated/numbers.js";
import { gridOfObstacles, pushObstacles, type ObstaclesLike } from "./obstacles.js";
import { enter, leave, push } from "./scratch.js";
import { newSet, setToFill, type TileSet } from "./set.js";
import { pushTile, putTile } from "./tiles.js";
import type { Integers, Tile } from "./types.js";
import { advised, poke } from "./wasm.js";

export interface Eye {
  readonly at: Tile;
  /** In a view, the radius. */
  readonly sight: number;
}

export interface SeesOptions {
  /** An opaque tile is also seen beside a seen floor, so that the walls of a room show whole. */
  litWalls?: boolean;
  /** In place of a square grid's own. */
  metric?: "manhattan" | "chebyshev" | "round";
}

export interface ViewOptions extends SeesOptions {
  out?: TileSet;
}

const SEES = new OptionNames<SeesOptions>("sees", ["litWalls", "metric"]);
const INFLUENCE = new OptionNames<SeesOptions>("addViewInfluence", ["litWalls", "metric"]);
const VIEW = new OptionNames<ViewOptions>("view", ["litWalls", "metric", "out"]);
const METRICS = new Map([
  ["manhattan", C.VIEW_MANHATTAN],
  ["chebyshev", C.VIEW_CHEBYSHEV],
  ["round", C.VIEW_ROUND],
]);

const LIMITS = "a metric is for squares, and litWalls does not go with heights or lean";

const viewed = (status: number) => advised(status, C.ERR_UNSUPPORTED, LIMITS);

function flagsOf({ litWalls, metric }: SeesOptions): number {
  const shape = metric === undefined ? 0 : choice(metric, "metric", METRICS);
  return shape | flag(litWalls, "litWalls", C.VIEW_LIT_WALLS);
}

function putEye(struct: number, eye: Eye): number {
  const at = isObject(eye) ? eye.at : null;
  if (at == null) throw wrongType("an eye", "{at: {x, y}, sight}", eye);
  putTile(struct + tac_eye.at, at, "an eye's at");
  poke(struct + tac_eye.sight, uint32(eye.sight, "an eye's sight"));
  return struct;
}

/** @internal */
export function pushEye(eye: Eye): number {
  return putEye(push(tac_eye.sizeof), eye);
}

/** @internal */
export function countEyes(eyes: Eye | readonly Eye[]): number {
  return isArray(eyes) ? lengthOfArray(eyes, "eyes") : 1;
}

/** @internal */
export function pushEyes(eyes: Eye | readonly Eye[], count: number): number {
  if (!isArray(eyes)) return pushEye(eyes);
  const address = push(count * tac_eye.sizeof);
  for (let i = 0; i < count; i++) putEye(address + i * tac_eye.sizeof, eyes[i]);
  return address;
}

/** All that any of the eyes sees. */
export function view(
  obstacles: ObstaclesLike,
  eyes: Eye | readonly Eye[],
  options: ViewOptions = NO_OPTIONS,
): TileSet {
  const { out = newSet(gridOfObstacles(obstacles)) } = VIEW.check(options);
  const mark = enter();
  try {
    const count = countEyes(eyes);
    const past = pushObstacles(obstacles);
    const flags = flagsOf(options);
    viewed(c.tac_view_visible(past, pushEyes(eyes, count), count, flags, setToFill(out)));
  } finally {
    leave(mark);
  }
  return out;
}

/**
 * For each eye, adds `weights[distance]` to the cell of each tile that it sees, in a whole map, and
 * returns that. The distance is the least sight that would reach the tile.
 */
export function addViewInfluence(
  obstacles: ObstaclesLike,
  eyes: Eye | readonly Eye[],
  weights: Integers,
  cells: Int32Array,
  options: SeesOptions = NO_OPTIONS,
): Int32Array {
  const flags = flagsOf(INFLUENCE.check(options));
  return addToCells(gridOfObstacles(obstacles), weights, cells, (...influence) => {
    const count = countEyes(eyes);
    const [past, address] = [pushObstacles(obstacles), pushEyes(eyes, count)];
    return viewed(c.tac_view_add_influence(past, address, count, flags, ...influence));
  });
}

/** Whether one tile is in that eye's view. */
export function sees(
  obstacles: ObstaclesLike,
  eye: Eye,
  target: Tile,
  options: SeesOptions = NO_OPTIONS,
): boolean {
  const flags = flagsOf(SEES.check(options));
  const mark = enter();
  try {
    const past = pushObstacles(obstacles);
    return viewed(c.tac_view_sees(past, pushEye(eye), pushTile(target, "target"), flags)) === 1;
  } finally {
    leave(mark);
  }
}
