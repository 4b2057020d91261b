import { UINT8, countOf, pushNumbers } from "./arrays.js";
import { c } from "./calls.js";
import { exportCells, importCells } from "./cells.js";
import { NO_OPTIONS, OptionNames, choice, int32, positive, uint32 } from "./checks.js";
import { copyMap } from "./copies.js";
import { edgeOf, edgeRule, pushEdges, pushLink, type EdgeRule, type Link } from "./edges.js";
import { C, tac_costs_options } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import type { Heights } from "./heights.js";
import { COSTS, GRID, HEIGHTS, TERRAIN } from "./kinds.js";
import { CostsRecipe } from "./recipes/costs.js";
import { HeightsRecipe } from "./recipes/heights.js";
import { keep } from "./recipes/kept.js";
import { KindsRecipe } from "./recipes/terrain.js";
import { GridResource } from "./resource.js";
import { first, pushStruct, scoped, second } from "./scratch.js";
import { Slot, gridOf, slotOf } from "./slot.js";
import type { Terrain } from "./terrain.js";
import { putEnds, putTile } from "./tiles.js";
import type { Bytes, Direction, Tile } from "./types.js";
import { TacgridError, advised, check, found, poke } from "./wasm.js";

/** How many of the two tiles beside a diagonal step must be open. */
export type Corners = "any" | "oneOpen" | "bothOpen";

/** For a square8 grid. */
export interface CostsOptions {
  /** Multiplies the cost of a straight step, 1 to 1,024. */
  straight?: number;
  /** Multiplies the cost of a diagonal step, 1 to 1,024. */
  diagonal?: number;
  corners?: Corners;
}

/** A rise or a fall is forbidden if its entry is BLOCKED or the list is too short, so [] allows none. */
export interface Climbs {
  /** A step that rises by r costs `up[r - 1]` more. */
  up: Bytes;
  /** A step that falls by r costs `down[r - 1]` more. */
  down: Bytes;
}

const CLIMBS = new OptionNames<Climbs>("followHeights", ["up", "down"]);
const OPTIONS = new OptionNames<CostsOptions>("Costs", ["straight", "diagonal", "corners"]);
const CORNERS = new Map<Corners, number>([
  ["any", C.CORNERS_ANY],
  ["oneOpen", C.CORNERS_ONE_OPEN],
  ["bothOpen", C.CORNERS_BOTH_OPEN],
]);

const EDIT_TERRAIN =
  "these costs follow a terrain or hold a copy of pairs, so set or load the terrain instead";
const OWN_IDS = "a link with no id counts as link 0, so give each link its own";
const ASK_STEP = "costs by pair have no cost for a tile alone, so use step(from, to)";
const COPY_FOLLOWED =
  "out must agree with the terrain and heights that it follows, so copy those first";
const SAME_FORM =
  "costs that follow a terrain take only the same pairs, and those that follow heights need climbs";

const edited = (status: number) => advised(status, C.ERR_UNSUPPORTED, EDIT_TERRAIN);
const asked = (status: number) => advised(status, C.ERR_UNSUPPORTED, ASK_STEP);

function keepOptions(options: CostsOptions): Uint8Array {
  const { straight, diagonal, corners = "any" } = OPTIONS.check(options);
  const struct = pushStruct(tac_costs_options.sizeof);
  poke(struct + tac_costs_options.straight, positive(straight, "straight"));
  poke(struct + tac_costs_options.diagonal, positive(diagonal, "diagonal"));
  poke(struct + tac_costs_options.corners, choice(corners, "corners", CORNERS));
  return keep(struct, tac_costs_options.sizeof);
}

function create(grid: Grid, options: CostsOptions): Slot {
  return scoped(() => Slot.fromRecipe(COSTS, grid, new CostsRecipe(grid, keepOptions(options))));
}

function keepClimbs(prices: Bytes, name: string): Uint8Array {
  const count = uint32(countOf(UINT8, prices, name), `${name}.length`, 0, C.MAX_HEIGHT);
  return keep(pushNumbers(UINT8, prices, count, name), count);
}

function following(
  by: "kind" | "pair",
  terrain: Terrain,
  table: Bytes,
  options: CostsOptions,
): Costs {
  return scoped(() => {
    const grid = gridOf(terrain, TERRAIN, "terrain");
    const base = slotOf(terrain, TERRAIN, "terrain").held().recipe(TERRAIN, KindsRecipe);
    const { kindCount } = terrain;
    const count = by === "kind" ? kindCount : kindCount ** 2;
    const entries = keep(pushNumbers(UINT8, table, count, "table"), count);
    const recipe = new CostsRecipe(grid, keepOptions(options), base, { by, kindCount, entries });
    return new Costs(Slot.fromRecipe(COSTS, grid, recipe));
  });
}

/** @internal */
export function recipeOf(costs: Costs, name?: string): CostsRecipe {
  return slotOf(costs, COSTS, "costs").recipe(COSTS, CostsRecipe, name);
}

/** What each step costs one way of moving. Entering a tile costs 0 to 254, or is BLOCKED. */
export class Costs extends GridResource {
  /** Without `cells`, every tile costs 1. */
  constructor(grid: Grid, cells?: Bytes | null, options?: CostsOptions);
  /** @internal */
  constructor(slot: Slot);
  constructor(grid: Grid | Slot, cells?: Bytes | null, options: CostsOptions = NO_OPTIONS) {
    super();
    this.slot = grid instanceof Slot ? grid : create(gridOf(grid, GRID, "grid"), options);
    if (cells != null) this.load(cells);
  }

  /** Follows the terrain through every edit: entering a tile costs `table[kind]`. */
  static byKind(terrain: Terrain, table: Bytes, options: CostsOptions = NO_OPTIONS): Costs {
    return following("kind", terrain, table, options);
  }

  /** As `byKind`, but a step costs `table[fromKind * kindCount + toKind]`. */
  static byPair(terrain: Terrain, table: Bytes, options: CostsOptions = NO_OPTIONS): Costs {
    return following("pair", terrain, table, options);
  }

  /** The cost of entering a tile; BLOCKED outside the grid. Not for costs by pair: use `step`. */
  get(tile: Tile): number {
    putTile(first, tile, "tile");
    return asked(c.tac_costs_get(this.slot.read(COSTS), first));
  }

  /** Not for costs that follow a terrain. */
  set(tile: Tile, cost: number): this {
    putTile(first, tile, "tile");
    edited(recipeOf(this).set(first, uint32(cost, "cost", 0, C.BLOCKED)));
    return this;
  }

  load(cells: Bytes): this {
    importCells(this.slot.grid, cells, (address) => edited(recipeOf(this).load(address)));
    return this;
  }

  toArray(out?: Uint8Array): Uint8Array {
    return exportCells(UINT8, (...map) => asked(c.tac_costs_export(...map)), this.slot, COSTS, out);
  }

  /** The full cost of a step between neighbours or by a link, or null if it is forbidden. */
  step(from: Tile, to: Tile): number | null {
    putEnds(from, to);
    const cost = c.tac_costs_step(this.slot.read(COSTS), first, second);
    return found(cost) ? cost : null;
  }

  /** Prices climbs by the heights from now on, through every edit, in place of any before. */
  followHeights(heights: Heights, climbs: Climbs): this {
    const { up, down } = CLIMBS.check(climbs);
    scoped(() => {
      const kept = { up: keepClimbs(up, "up"), down: keepClimbs(down, "down") };
      const ground = slotOf(heights, HEIGHTS, "heights").recipe(HEIGHTS, HeightsRecipe, "heights");
      check(recipeOf(this).followHeights(ground, kept));
    });
    return this;
  }

  getEdge(from: Tile, direction: Direction): EdgeRule {
    putTile(first, from, "from");
    const costs = this.slot.read(COSTS);
    return edgeRule(check(c.tac_costs_get_edge(costs, first, int32(direction, "direction"))));
  }

  /** Replaces the rule of one step; `{}` removes it. */
  setEdge(from: Tile, direction: Direction, rule: EdgeRule): this {
    const code = edgeOf(rule);
    putTile(first, from, "from");
    check(recipeOf(this).setEdge(first, int32(direction, "direction"), code));
    return this;
  }

  /** Sets the step in one direction from every tile. Each cell is 0, or from `edgeCode`. */
  loadEdges(direction: Direction, cells: Uint16Array | readonly number[]): this {
    const way = int32(direction, "direction");
    const count = this.slot.grid.tileCount;
    scoped(() => {
      const address = pushEdges(cells, count);
      check(recipeOf(this).loadEdges(way, address));
    });
    return this;
  }

  /** Adds the link, or replaces the one with its id. */
  setLink(link: Link): this {
    scoped(() => {
      const pushed = pushLink(link, this.slot.grid);
      advised(recipeOf(this).setLink(...pushed), C.ERR_DUPLICATE_ID, OWN_IDS);
    });
    return this;
  }

  removeLink(id: number): this {
    check(recipeOf(this).removeLink(uint32(id, "id")));
    return this;
  }

  /**
   * Options, costs, edges, links and climbs. A new copy is a snapshot, which follows nothing. `out`
   * goes on following its terrain and heights, so copy those first.
   */
  copy(out: Costs = new Costs(create(this.slot.grid, NO_OPTIONS))): Costs {
    const status = copyMap(COSTS, CostsRecipe, this, out);
    if (status === C.ERR_STALE) throw new TacgridError(status, COPY_FOLLOWED);
    advised(status, C.ERR_UNSUPPORTED, SAME_FORM);
    return out;
  }
}
