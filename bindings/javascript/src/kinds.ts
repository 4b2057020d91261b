// The types of C object behind the native classes.
import type { Grid } from "./grid.js";
import { answer, created } from "./scratch.js";
import { c } from "./wasm.js";

export interface Kind {
  readonly name: string;
  readonly destroy: (pointer: number) => void;
}

/** A type whose objects can wait outside wasm memory; see parking.c. */
export interface ParkableKind extends Kind {
  readonly create: (grid: number, answer: number) => number;
  readonly clear: (pointer: number) => number;
  readonly park: (pointer: number, bytes: number, capacity: number) => number;
  readonly unpark: (pointer: number, bytes: number) => number;
  /** Roughly the bytes that one takes. */
  readonly weigh: (grid: Grid) => number;
}

let lastGridKey = -1;
let lastGrid = 0;

/** A C grid like this one, even if it has been freed. It lasts until the next call of this. */
export function gridLike(grid: Grid): number {
  if (grid.key !== lastGridKey) {
    const made = created(c.tac_grid_create(grid.width, grid.height, grid.layout, 0, answer));
    c.tac_grid_destroy(lastGrid);
    lastGrid = made;
    lastGridKey = grid.key;
  }
  return lastGrid;
}

export const GRID: Kind = { name: "Grid", destroy: (it) => c.tac_grid_destroy(it) };
export const TERRAIN: Kind = { name: "Terrain", destroy: (it) => c.tac_terrain_destroy(it) };
export const COSTS: Kind = { name: "Costs", destroy: (it) => c.tac_costs_destroy(it) };
export const WALLS: Kind = { name: "Walls", destroy: (it) => c.tac_walls_destroy(it) };
export const SHAPE: Kind = { name: "Shape", destroy: (it) => c.tac_shape_destroy(it) };
export const REACH: Kind = { name: "Reach", destroy: (it) => c.tac_reach_destroy(it) };
export const THREATS: Kind = { name: "Threats", destroy: (it) => c.tac_threats_destroy(it) };
export const FIELD: Kind = { name: "Field", destroy: (it) => c.tac_field_destroy(it) };
export const SIGHT: Kind = { name: "Sight", destroy: (it) => c.tac_sight_destroy(it) };
export const WORLD: Kind = { name: "World", destroy: (it) => c.tac_screeps_world_destroy(it) };

export const SET: ParkableKind = {
  name: "TileSet",
  destroy: (set) => c.tac_set_destroy(set),
  create: (grid, answer) => c.tac_set_create(grid, answer),
  clear: (set) => c.tac_set_clear(set),
  park: (set, bytes, capacity) => c.park_set(set, bytes, capacity),
  unpark: (set, bytes) => c.unpark_set(set, bytes),
  weigh: (grid) => grid.tileCount >> 3,
};

export const PATH: ParkableKind = {
  name: "Path",
  destroy: (path) => c.tac_path_destroy(path),
  create: (grid, answer) => c.tac_path_create(grid, answer),
  clear: (path) => c.tac_path_assign(path, 0, 0),
  park: (path, bytes, capacity) => c.park_path(path, bytes, capacity),
  unpark: (path, bytes) => c.unpark_path(path, bytes),
  weigh: (grid) => 8 * (grid.width + grid.height),
};
