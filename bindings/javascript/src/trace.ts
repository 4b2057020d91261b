import { list, type Lister } from "./arrays.js";
import { c } from "./calls.js";
import { C, tac_trace } from "./generated/numbers.js";
import { gridOfObstacles, pushObstacles, type ObstaclesLike } from "./obstacles.js";
import { first, push, scoped, second } from "./scratch.js";
import { TILE_SIZE, deliverTiles, pushTile, putEnds, tileAt } from "./tiles.js";
import type { Tile } from "./types.js";
import { check, peek } from "./wasm.js";

/**
 * The tile `at` is opaque, too high or outside the grid; or walls or a sealed corner stop the move
 * from `before` to `at`.
 */
export type TraceCause = "opaque" | "height" | "outside" | "wall" | "sealed";

const CAUSES = new Map<number, TraceCause>([
  [C.TRACE_OPAQUE, "opaque"],
  [C.TRACE_HEIGHT, "height"],
  [C.TRACE_OUTSIDE, "outside"],
  [C.TRACE_WALL, "wall"],
  [C.TRACE_SEALED, "sealed"],
]);

/** A clear line, or else the one that gets furthest and what stops it. */
export class Trace {
  readonly clear: boolean;
  /** Null if it is clear. */
  readonly cause: TraceCause | null;
  /** The line's ends: those given, unless it leans. Across a seam, one may lie outside the grid. */
  readonly from: Tile;
  readonly to: Tile;
  /** The last tile that it passes. This and `at` are both its end if it is clear. */
  readonly before: Tile;
  /** The next. */
  readonly at: Tile;
  readonly #layout: number;
  readonly #halves: number;

  /** @internal */
  constructor(struct: number, layout: number) {
    this.clear = peek(struct + tac_trace.cause) === C.TRACE_CLEAR;
    this.cause = CAUSES.get(peek(struct + tac_trace.cause)) ?? null;
    this.from = tileAt(struct + tac_trace.from);
    this.to = tileAt(struct + tac_trace.to);
    this.before = tileAt(struct + tac_trace.before);
    this.at = tileAt(struct + tac_trace.at);
    this.#layout = layout;
    this.#halves = peek(struct + tac_trace.halves);
  }

  /** The whole line from `from` to `to`, unbroken at a seam; `grid.tile` brings a tile back. */
  tiles(): Tile[] {
    putEnds(this.from, this.to);
    const lister: Lister = (layout, ...room) =>
      c.tac_line(layout, first, second, this.#halves, ...room);
    return deliverTiles(list(lister, this.#layout, TILE_SIZE));
  }
}

/** Whether a view or a line of fire has a clear line between two tiles, and if not, why. */
export function trace(obstacles: ObstaclesLike, from: Tile, to: Tile): Trace {
  return scoped(() => {
    const { layout } = gridOfObstacles(obstacles);
    const [past, struct] = [pushObstacles(obstacles), push(tac_trace.sizeof)];
    check(c.tac_obstacles_trace(past, pushTile(from, "from"), pushTile(to, "to"), struct));
    return new Trace(struct, layout);
  });
}
