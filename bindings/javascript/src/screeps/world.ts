import { UINT32, UINT8, countOf, deliver, list, pushNumbers, type Lister } from "../arrays.js";
import { c } from "../calls.js";
import { NO_OPTIONS, OptionNames, isObject, uint32, wrongType } from "../checks.js";
import { recipeOf, type Costs } from "../costs.js";
import { C } from "../generated/numbers.js";
import { Grid } from "../grid.js";
import { PATH, SET, TERRAIN, WORLD } from "../kinds.js";
import { newPath, traced, type Path } from "../path.js";
import { ROOM_PITCH, WorldRecipe } from "../recipes/world.js";
import { GridResource } from "../resource.js";
import { route, type RouteOptions } from "../route.js";
import { answer, push, scoped } from "../scratch.js";
import { newSet, type TileSet } from "../set.js";
import { Slot, slotOf } from "../slot.js";
import { Terrain } from "../terrain.js";
import { TILE_SIZE, putTile, tileAt } from "../tiles.js";
import type { Bytes, Tile } from "../types.js";
import { TacgridError, bytes, check } from "../wasm.js";
import { pushBody, travelOf, type Body, type Travel } from "./creeps.js";
import {
  packed,
  parseRoom,
  pushPositions,
  putRoom,
  type Position,
  type Positions,
} from "./positions.js";

/** The kinds of a world's terrain. */
export const Ground: Readonly<Record<"WALL" | "PLAIN" | "SWAMP" | "ROAD" | "EXIT", number>> =
  Object.freeze({
    WALL: C.SCREEPS_WALL,
    PLAIN: C.SCREEPS_PLAIN,
    SWAMP: C.SCREEPS_SWAMP,
    ROAD: C.SCREEPS_ROAD,
    EXIT: C.SCREEPS_EXIT,
  });

/** 2,500 costs indexed x * 50 + y, or an object that has them as `_bits`. 0 keeps the ground's. */
export type CostMatrix = Bytes | { readonly _bits: Bytes };

/** The costs are by default the fatigue levels: 1, 2 and 10. */
export interface FillOptions {
  road?: number;
  plain?: number;
  swamp?: number;
  /** By the names of their rooms. */
  matrices?: Readonly<Record<string, CostMatrix>>;
}

/** As in the game, `range` never crosses rooms. */
export type WorldRouteOptions = Pick<
  RouteOptions,
  "range" | "blocked" | "nearest" | "workLimit" | "extra" | "regions" | "atlas"
>;

export interface WorldRoute {
  /** Packed, with both ends included. */
  readonly positions: Uint32Array;
  readonly cost: number;
  readonly shortfall: number;
}

const ROOM_TILES = C.SCREEPS_ROOM_SIDE * C.SCREEPS_ROOM_SIDE;
const FILL = new OptionNames<FillOptions>("fillCosts", ["road", "plain", "swamp", "matrices"]);
const ROUTE = new OptionNames<WorldRouteOptions>("route", [
  "range",
  "blocked",
  "nearest",
  "workLimit",
  "extra",
  "regions",
  "atlas",
]);

function pushTable({ road, plain, swamp }: FillOptions): number {
  const levels = c.tac_screeps_fatigue_table();
  const table = Array.from(bytes().subarray(levels, levels + C.SCREEPS_KINDS));
  if (road !== undefined) table[C.SCREEPS_ROAD] = uint32(road, "road", 0, C.BLOCKED);
  if (plain !== undefined) table[C.SCREEPS_PLAIN] = uint32(plain, "plain", 0, C.BLOCKED);
  if (swamp !== undefined) table[C.SCREEPS_SWAMP] = uint32(swamp, "swamp", 0, C.BLOCKED);
  return pushNumbers(UINT8, table, table.length, "table");
}

function pushMatrices({
  matrices = {},
}: FillOptions): [rooms: number, count: number, cells: number] {
  if (!isObject(matrices) || Symbol.iterator in matrices)
    throw wrongType("matrices", "an object with rooms' names as its keys", matrices);
  const entries = Object.entries(matrices);
  const rooms = push(entries.length * TILE_SIZE);
  const cells = push(entries.length * ROOM_TILES);
  entries.forEach(([name, matrix], i) => {
    putTile(rooms + i * TILE_SIZE, parseRoom(name), "room");
    const bits = isObject(matrix) && "_bits" in matrix ? matrix._bits : matrix;
    const copy = pushNumbers(UINT8, bits, ROOM_TILES, `the matrix of ${name}`);
    bytes().copyWithin(cells + i * ROOM_TILES, copy, copy + ROOM_TILES);
  });
  return [rooms, entries.length, cells];
}

function pushDigits(digits: string | Bytes): [address: number, count: number] {
  if (typeof digits !== "string") {
    const count = countOf(UINT8, digits, "digits");
    return [pushNumbers(UINT8, digits, count, "digits"), count];
  }
  const address = push(digits.length);
  const memory = bytes();
  for (let i = 0; i < digits.length; i++)
    memory[address + i] = Math.min(digits.charCodeAt(i), 0xff);
  return [address, digits.length];
}

/** A rectangle of rooms on one square8 grid, on which each exit is a single tile. */
export class World extends GridResource {
  /** Of the kinds in `Ground`. Lay roads on it. */
  readonly terrain: Terrain;
  /** @internal */
  private spare: { goals: TileSet; path: Path } | undefined;

  /** Between two corner rooms, in either order. It is all walls until rooms are loaded. */
  constructor(corner: string, opposite: string = corner) {
    super();
    const [one, other] = [tileAt(putRoom(corner, "corner")), tileAt(putRoom(opposite, "opposite"))];
    const least = { x: Math.min(one.x, other.x), y: Math.min(one.y, other.y) };
    const greatest = { x: Math.max(one.x, other.x), y: Math.max(one.y, other.y) };
    const width = (greatest.x - least.x + 1) * ROOM_PITCH + 1;
    const height = (greatest.y - least.y + 1) * ROOM_PITCH + 1;
    if (Math.max(width, height) > C.MAX_SIDE) throw new TacgridError(C.ERR_LIMIT);
    const grid = new Grid(width, height, "square8");
    this.slot = Slot.fromRecipe(WORLD, grid, new WorldRecipe(grid, least, greatest));
    const terrain = this.slot.lend(TERRAIN, c.tac_screeps_world_terrain, "write");
    this.terrain = new Terrain(terrain, C.SCREEPS_KINDS);
  }

  /** Sets a room from its terrain string, or from the bytes of `getRawBuffer()`. */
  load(room: string, digits: string | Bytes): this {
    scoped(() => {
      const cells = pushDigits(digits);
      const recipe = this.slot.recipe(WORLD, WorldRecipe);
      check(recipe.loadRoom(putRoom(room, "room"), ...cells));
    });
    return this;
  }

  /** The tile of `grid` at a position. */
  tile(position: Position): Tile {
    const word = packed(position, "position");
    check(c.tac_screeps_world_tile(this.slot.read(WORLD), word, answer));
    return tileAt(answer);
  }

  /** Sets every tile of a `new Costs(world.grid)`, and returns that. Call it again after a change. */
  fillCosts(costs: Costs, options: FillOptions = NO_OPTIONS): Costs {
    scoped(() => {
      const table = pushTable(FILL.check(options));
      const [rooms, count, cells] = pushMatrices(options);
      const size = BigInt(count * ROOM_TILES);
      const recipe = recipeOf(costs, "costs");
      const world = this.slot.read(WORLD);
      check(
        recipe.rewrite((map) =>
          c.tac_screeps_world_fill_costs(world, table, rooms, count, cells, size, map),
        ),
      );
    });
    return costs;
  }

  /** Adds to a set the tiles within `range` of a position and in its room, and returns the set. */
  addRange(position: Position, range: number, set: TileSet = newSet(this.slot.grid)): TileSet {
    const word = packed(position, "position");
    const tiles = slotOf(set, SET, "set").edit(SET, "set");
    check(
      c.tac_screeps_world_add_range(this.slot.read(WORLD), word, uint32(range, "range"), tiles),
    );
    return set;
  }

  /** A cheapest route, or null if there is none. */
  route(
    costs: Costs,
    from: Position,
    to: Position,
    options: WorldRouteOptions = NO_OPTIONS,
  ): WorldRoute | null {
    const { range = 0, blocked, nearest, workLimit, extra, regions, atlas } = ROUTE.check(options);
    const start = this.tile(packed(from, "from"));
    const goal = packed(to, "to");
    const { goals, path } = (this.spare ??= { goals: newSet(this.grid), path: newPath(this.grid) });
    const end = range === 0 ? this.tile(goal) : this.addRange(goal, range, goals.clear());
    const found = route(costs, start, end, {
      blocked,
      nearest,
      workLimit,
      extra,
      regions,
      atlas,
      out: path,
    });
    return (
      found && { positions: this.packPath(found), cost: found.cost, shortfall: found.shortfall }
    );
  }

  /** A path on `grid` as the packed positions that a creep lands on. */
  packPath(path: Path): Uint32Array;
  packPath(path: Path, out: Uint32Array): number;
  packPath(path: Path, out?: Uint32Array): Uint32Array | number {
    const tiles = slotOf(path, PATH, "path").read(PATH, "path");
    const lister: Lister = (world, ...room) => c.tac_screeps_world_pack_path(world, tiles, ...room);
    return deliver(UINT32, list(lister, this.slot.read(WORLD), 4), 1, out);
  }

  /** Positions as a path on `grid`. */
  unpackPath(positions: Positions, out: Path = newPath(this.slot.grid)): Path {
    traced(out, (path) => {
      const listed = pushPositions(positions);
      return check(c.tac_screeps_world_unpack_path(this.slot.read(WORLD), ...listed, path));
    });
    return out;
  }

  /** The fatigue level of each step of a path on `grid`. */
  fatigue(path: Path): Uint8Array;
  fatigue(path: Path, out: Uint8Array): number;
  fatigue(path: Path, out?: Uint8Array): Uint8Array | number {
    const table = c.tac_screeps_fatigue_table();
    const tiles = slotOf(path, PATH, "path").read(PATH, "path");
    const terrain = c.tac_screeps_world_terrain(this.slot.read(WORLD));
    const lister: Lister = (walk, ...room) =>
      c.tac_path_fatigue(walk, terrain, table, C.SCREEPS_KINDS, ...room);
    return deliver(UINT8, list(lister, tiles, 1), 1, out);
  }

  /** The ticks that a creep, rested on the first position, takes along them. */
  travelTime(positions: Positions, body: Body): Travel {
    return scoped(() => {
      const listed = pushPositions(positions);
      const world = this.slot.held().read(WORLD);
      return travelOf(c.tac_screeps_world_travel_time(world, ...listed, pushBody(body), answer));
    });
  }
}
