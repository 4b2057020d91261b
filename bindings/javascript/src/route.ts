import type { Atlas } from "./atlas.js";
import { c } from "./calls.js";
import { putExtra } from "./cells.js";
import { NO_OPTIONS, OptionNames, flag, int32, needs, uint32 } from "./checks.js";
import type { Costs } from "./costs.js";
import { pushGait, type Gait } from "./gait.js";
import { C, tac_route_query } from "./generated/numbers.js";
import { ATLAS, COSTS, REGIONS, SET } from "./kinds.js";
import { pushObstacles, type ObstaclesLike } from "./obstacles.js";
import { changePath, newPath, pathToFill, pushMover, type Path } from "./path.js";
import { checkPiece, type Piece } from "./piece.js";
import type { Regions } from "./regions.js";
import { answer, enter, leave, pushStruct } from "./scratch.js";
import type { ReadonlyTileSet } from "./set.js";
import { gridOf, hasSlot, pointerOf } from "./slot.js";
import { putFootprint, putTile } from "./tiles.js";
import type { Bytes, Direction, Footprint, Tile } from "./types.js";
import { TacgridError, found, peek, poke } from "./wasm.js";

/** A path as `route` returns it. */
export interface Route extends Path {
  cost: number;
  shortfall: number;
}

export interface RouteInTurnsOptions {
  /** Ends on any tile this near the goal. */
  range?: number;
  /** A tile is in range only if it also has a line of fire to the goal, past these. */
  obstacles?: ObstaclesLike | null;
  /** A route that cannot arrive ends as near as it can. */
  nearest?: boolean;
  /** The most tiles that the search may touch before it throws WORK_LIMIT. */
  workLimit?: number;
  /** A goal in another region then needs no search. They must be up to date for this query. */
  regions?: Regions | null;
  out?: Path;
}

export interface RouteOptions extends RouteInTurnsOptions {
  /** Cannot be entered; the start is exempt. */
  blocked?: ReadonlyTileSet | null;
  footprint?: Footprint | null;
  /** The route also pays for its turning, or for its alternating diagonals. */
  gait?: Gait | null;
  /** How a gait that faces must end, if that matters. Not with `nearest`. */
  endFacing?: Direction | null;
  /** A whole map of what a step onto each tile also pays, after factors. The cost includes it. */
  extra?: Bytes | null;
  /** Makes a long route quicker to find. */
  atlas?: Atlas | null;
}

const SHARED = ["range", "obstacles", "nearest", "workLimit", "regions", "out"] as const;
const IN_TURNS = new OptionNames<RouteInTurnsOptions>("routeInTurns", SHARED);
const OPTIONS = new OptionNames<RouteOptions>("route", [
  ...SHARED,
  "blocked",
  "footprint",
  "gait",
  "endFacing",
  "extra",
  "atlas",
]);

const UPDATE_REGIONS =
  "update the regions with these costs, this footprint, and no tile blocked that is not here";

function pushQuery(to: Tile | ReadonlyTileSet, options: RouteInTurnsOptions): number {
  const { range, obstacles, nearest, workLimit, regions } = options;
  const query = pushStruct(tac_route_query.sizeof);
  if (nearest !== undefined)
    poke(query + tac_route_query.flags, flag(nearest, "nearest", C.ROUTE_NEAREST));
  if (range !== undefined) poke(query + tac_route_query.range, uint32(range, "range"));
  if (obstacles != null) poke(query + tac_route_query.obstacles, pushObstacles(obstacles));
  if (workLimit !== undefined)
    poke(query + tac_route_query.work_limit, uint32(workLimit, "workLimit", 1));
  if (regions != null)
    poke(query + tac_route_query.regions, pointerOf(regions, REGIONS, "regions"));
  poke(query + tac_route_query.shortfall, answer);
  if (hasSlot(to)) poke(query + tac_route_query.goals, pointerOf(to, SET, "to"));
  else putTile(query + tac_route_query.to, to as Tile, "to");
  return query;
}

/** What most routes leave out. */
function putExtras(query: number, costs: Costs, options: RouteOptions): void {
  const { gait, endFacing, extra, atlas } = options;
  if (atlas != null) poke(query + tac_route_query.atlas, pointerOf(atlas, ATLAS, "atlas"));
  if (extra != null)
    putExtra(query + tac_route_query.extra, query + tac_route_query.extra_size, extra, costs.grid);
  if (gait != null) poke(query + tac_route_query.gait, pushGait(gait, costs.grid));
  if (endFacing == null || endFacing === C.NO_DIRECTION) return;
  poke(query + tac_route_query.end_facing, int32(endFacing, "endFacing"));
  if (gait == null || gait.alternates) throw needs("endFacing", "a gait that faces");
  if (options.nearest) throw new TypeError("a route cannot have both endFacing and nearest");
}

function find(query: number, out: Path): Route | null {
  const cost = changePath(out, (path) => c.tac_route_find(query, path), pathToFill(out));
  if (cost === C.ERR_STALE) throw new TacgridError(cost, UPDATE_REGIONS);
  if (!found(cost)) return null;
  out.shortfall = peek(answer) >>> 0;
  out.cost = cost;
  return out as Route;
}

/** A cheapest path to a tile or to any of a set, or null if there is none. */
export function route(
  costs: Costs,
  from: Tile,
  to: Tile | ReadonlyTileSet,
  options: RouteOptions = NO_OPTIONS,
): Route | null {
  const {
    blocked,
    footprint,
    out = newPath(gridOf(costs, COSTS, "costs")),
  } = OPTIONS.check(options);
  const mark = enter();
  try {
    const query = pushQuery(to, options);
    putTile(query + tac_route_query.from, from, "from");
    putFootprint(query + tac_route_query.width, footprint);
    poke(query + tac_route_query.costs, pointerOf(costs, COSTS, "costs"));
    if (blocked != null) poke(query + tac_route_query.blocked, pointerOf(blocked, SET, "blocked"));
    putExtras(query, costs, options);
    return find(query, out);
  } finally {
    leave(mark);
  }
}

/** A route under all a piece's rules, in as many turns as it takes. Its cost is the last turn's. */
export function routeInTurns(
  piece: Piece,
  to: Tile | ReadonlyTileSet,
  options: RouteInTurnsOptions = NO_OPTIONS,
): Route | null {
  const { out = newPath(gridOf(checkPiece(piece).costs, COSTS, "costs")) } =
    IN_TURNS.check(options);
  const mark = enter();
  try {
    const query = pushQuery(to, options);
    poke(query + tac_route_query.piece, pushMover(piece));
    if (piece.gait != null) throw new TypeError("a route in turns has no gait: give it to route()");
    return find(query, out);
  } finally {
    leave(mark);
  }
}
