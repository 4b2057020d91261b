// The types of C object behind the native classes.
import { c, discard, parkPath, parkSet, unparkPath, unparkSet } from "./calls.js";
import { tac_grid_options } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { settle, spoiled } from "./guard.js";
import { answer, clearStruct, created } from "./scratch.js";
import { poke } from "./wasm.js";

export interface Kind {
  readonly name: string;
  readonly destroy: (pointer: number) => void;
  /** What to do with a spoiled one, short of making another. */
  readonly remedy?: string;
}

/** A type whose objects some call fills whole, so that a spoiled one can start again. */
export interface RenewableKind extends Kind {
  readonly create: (grid: number, answer: number) => number;
}

/** A type whose objects can wait outside wasm memory; see glue/parking.c. */
export interface ParkableKind extends RenewableKind {
  readonly clear: (pointer: number) => number;
  readonly park: (pointer: number, bytes: number, capacity: number) => number;
  readonly unpark: (pointer: number, bytes: number) => number;
  /** Roughly the bytes that one takes. */
  readonly weigh: (grid: Grid) => number;
}

export function destroy(kind: Kind, pointer: number): void {
  settle();
  if (spoiled.delete(pointer)) discard(pointer);
  else kind.destroy(pointer);
}

/** Returns the status, and leaves the C grid in `answer`. The other registers may be in use. */
export function createGrid({ width, height, layout, flags }: Grid): number {
  const options = answer + 8;
  clearStruct(options, tac_grid_options.sizeof);
  poke(options + tac_grid_options.flags, flags);
  return c.tac_grid_create(width, height, layout, options, answer);
}

let lastGridKey = -1;
let lastGrid = 0;

/** A C grid like this one, even if it has been freed. It lasts until the next call of this. */
export function gridLike(grid: Grid): number {
  if (grid.key !== lastGridKey) {
    const made = created(createGrid(grid));
    const old = lastGrid;
    lastGrid = made;
    lastGridKey = grid.key;
    c.tac_grid_destroy(old);
  }
  return lastGrid;
}

export const GRID: Kind = { name: "Grid", destroy: c.tac_grid_destroy };
export const TERRAIN: Kind = { name: "Terrain", destroy: c.tac_terrain_destroy };
export const COSTS: Kind = { name: "Costs", destroy: c.tac_costs_destroy };
export const WALLS: Kind = { name: "Walls", destroy: c.tac_walls_destroy };
export const HEIGHTS: Kind = { name: "Heights", destroy: c.tac_heights_destroy };
export const COVER: Kind = { name: "Cover", destroy: c.tac_cover_destroy };
export const SHAPE: Kind = { name: "Shape", destroy: c.tac_shape_destroy };
export const SIGHT: Kind = { name: "Sight", destroy: c.tac_sight_destroy };
export const WORLD: Kind = { name: "World", destroy: c.tac_screeps_world_destroy };

function computed(
  name: string,
  create: RenewableKind["create"],
  destroy: Kind["destroy"],
  verb = "compute",
): RenewableKind {
  return { name, remedy: `${verb} it again`, create, destroy };
}

export const REACH = computed("Reach", c.tac_reach_create, c.tac_reach_destroy);
export const FIELD = computed("Field", c.tac_field_create, c.tac_field_destroy);
export const REGIONS = computed("Regions", c.tac_regions_create, c.tac_regions_destroy, "update");
export const ATLAS = computed("Atlas", c.tac_atlas_create, c.tac_atlas_destroy, "update");

export const THREATS: RenewableKind = {
  name: "Threats",
  remedy: "clear it, and add the threats again",
  destroy: c.tac_threats_destroy,
  create: c.tac_threats_create,
};

export const SET: ParkableKind = {
  name: "TileSet",
  remedy: "clear it, load it, or pass it as out",
  destroy: c.tac_set_destroy,
  create: c.tac_set_create,
  clear: c.tac_set_clear,
  park: parkSet,
  unpark: unparkSet,
  weigh: (grid) => grid.tileCount >> 3,
};

export const PATH: ParkableKind = {
  name: "Path",
  remedy: "assign it, load it, or pass it as out",
  destroy: c.tac_path_destroy,
  create: c.tac_path_create,
  clear: (path) => c.tac_path_assign(path, 0, 0),
  park: parkPath,
  unpark: unparkPath,
  weigh: (grid) => 8 * (grid.width + grid.height),
};
