import { UINT32, pushNumbers } from "./arrays.js";
import { c } from "./calls.js";
import { NO_OPTIONS, OptionNames, choice, flag, lengthOfArray } from "./checks.js";
import { C } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { GRID, SET, SHAPE, gridLike } from "./kinds.js";
import { pushObstacles, type ObstaclesLike } from "./obstacles.js";
import { GridResource } from "./resource.js";
import { answer, scoped } from "./scratch.js";
import { newSet, setToFill, type ReadonlyTileSet, type TileSet } from "./set.js";
import { Slot, gridOf, hasSlot, pointerOf } from "./slot.js";
import { countTiles, pushTile, pushTiles } from "./tiles.js";
import type { Tile, Tiles } from "./types.js";
import { check } from "./wasm.js";

/** Either `ranges` or `offsets`. */
export interface ShapeOptions {
  /** Pairs of the least and the greatest distance, both included. */
  ranges?: readonly (readonly [min: number, max: number])[];
  /** Axial (q, r) on hexes. */
  offsets?: Tiles;
  /** In place of a square grid's own, for ranges. */
  metric?: "manhattan" | "chebyshev";
  /** A stop is struck only where the shape covers it. */
  omitOwnTiles?: boolean;
}

export interface FireOptions {
  /** A tile counts only if there is a line of fire past these. */
  obstacles?: ObstaclesLike | null;
  out?: TileSet;
}

const OPTIONS = new OptionNames<ShapeOptions>("Shape", [
  "ranges",
  "offsets",
  "metric",
  "omitOwnTiles",
]);
const FIRE = new OptionNames<FireOptions>("a Shape's query", ["obstacles", "out"]);
const METRICS = new Map([
  ["manhattan", C.SHAPE_MANHATTAN],
  ["chebyshev", C.SHAPE_CHEBYSHEV],
]);

function flatten(ranges: NonNullable<ShapeOptions["ranges"]>): number[] {
  const ends: number[] = [];
  for (let i = 0; i < lengthOfArray(ranges, "ranges"); i++) {
    if (lengthOfArray(ranges[i], `ranges[${i}]`, "a pair [min, max]") !== 2)
      throw new RangeError(`ranges[${i}] must be a pair [min, max]`);
    ends.push(ranges[i][0], ranges[i][1]);
  }
  return ends;
}

/** Returns the status, and leaves the shape in `answer`. */
function create(grid: Grid, options: ShapeOptions): number {
  const { ranges, offsets, metric, omitOwnTiles } = OPTIONS.check(options);
  const flags =
    flag(omitOwnTiles, "omitOwnTiles", C.SHAPE_OMIT_OWN_TILES) |
    (metric === undefined ? 0 : choice(metric, "metric", METRICS));
  if (ranges !== undefined && offsets === undefined) {
    const ends = flatten(ranges);
    const address = pushNumbers(UINT32, ends, ends.length, "the ends of ranges");
    return c.tac_shape_create(gridLike(grid), address, ends.length / 2, flags, answer);
  }
  if (offsets !== undefined && ranges === undefined) {
    const count = countTiles(offsets, "offsets", grid);
    const address = pushTiles(offsets, count, "offsets");
    return c.tac_shape_create_by_offsets(gridLike(grid), address, count, flags, answer);
  }
  throw new TypeError("a Shape needs either ranges or offsets");
}

/** The tiles that a weapon covers. It never changes. */
export class Shape extends GridResource {
  /** @internal */
  readonly hasRanges: boolean;

  constructor(grid: Grid, options: ShapeOptions) {
    super();
    const own = gridOf(grid, GRID, "grid");
    this.slot = scoped(() => Slot.owning(SHAPE, own, create(own, options)));
    this.hasRanges = options.ranges !== undefined;
  }

  /** The tiles struck from one stop, or from any of a set of them. */
  area(stops: Tile | ReadonlyTileSet, options: FireOptions = NO_OPTIONS): TileSet {
    const { obstacles, out = newSet(this.slot.grid) } = FIRE.check(options);
    scoped(() => {
      const shape = this.slot.held().read(SHAPE);
      const area = setToFill(out);
      const past = obstacles == null ? 0 : pushObstacles(obstacles);
      if (hasSlot(stops)) {
        const strike = past ? c.tac_shape_area_past : c.tac_shape_area;
        check(strike(shape, pointerOf(stops, SET, "stops"), past, area));
      } else {
        const stop = pushTile(stops as Tile, "stops");
        if (past) check(c.tac_shape_area_past(shape, setOfStop(stop, this.slot.grid), past, area));
        else check(c.tac_shape_area_from(shape, stop, 0, area));
      }
    });
    return out;
  }

  /** Those of `stops` from which the target is struck. */
  firingTiles(stops: ReadonlyTileSet, target: Tile, options: FireOptions = NO_OPTIONS): TileSet {
    const { obstacles, out = newSet(this.slot.grid) } = FIRE.check(options);
    scoped(() => {
      const past = obstacles == null ? 0 : pushObstacles(obstacles);
      const find = past ? c.tac_shape_firing_tiles_past : c.tac_shape_firing_tiles;
      const from = pointerOf(stops, SET, "stops");
      const at = pushTile(target, "target");
      check(find(this.slot.held().read(SHAPE), from, at, past, setToFill(out)));
    });
    return out;
  }
}

let loneStop: TileSet | undefined;

/** @internal For the calls that take stops only as a set. A stop outside the grid leaves it empty. */
export function setOfStop(stop: number, grid: Grid): number {
  if (loneStop?.grid.key !== grid.key) {
    const old = loneStop;
    loneStop = newSet(grid);
    old?.free();
  }
  const stops = setToFill(loneStop.clear());
  c.tac_set_add(stops, stop);
  return stops;
}
