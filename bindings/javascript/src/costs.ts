import { UINT8, pushNumbers } from "./arrays.js";
import { c } from "./calls.js";
import { exportCells, importCells } from "./cells.js";
import { NO_OPTIONS, OptionNames, choice, int32, positive, uint32 } from "./checks.js";
import { edgeOf, edgeRule, pushEdges, pushLink, type EdgeRule, type Link } from "./edges.js";
import { C, tac_costs_options } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { COSTS, GRID, TERRAIN, gridLike } from "./kinds.js";
import { CostsRecipe, type CreateCosts } from "./recipes/costs.js";
import { keep, pushKept } from "./recipes/recipe.js";
import { KindsRecipe } from "./recipes/terrain.js";
import { GridResource } from "./resource.js";
import { first, pushStruct, scoped, second } from "./scratch.js";
import { Slot, gridOf, slotOf } from "./slot.js";
import type { Terrain } from "./terrain.js";
import { putEnds, putTile } from "./tiles.js";
import type { Bytes, Direction, Tile } from "./types.js";
import { advised, check, found, poke } from "./wasm.js";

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

const OPTIONS = new OptionNames<CostsOptions>("Costs", ["straight", "diagonal", "corners"]);
const CORNERS = new Map<Corners, number>([
  ["any", C.CORNERS_ANY],
  ["oneOpen", C.CORNERS_ONE_OPEN],
  ["bothOpen", C.CORNERS_BOTH_OPEN],
]);

const EDIT_TERRAIN = "these costs follow a terrain, so set or load the terrain instead";
const OWN_IDS = "a link with no id counts as link 0, so give each link its own";
const ASK_STEP = "costs by pair have no cost for a tile alone, so use step(from, to)";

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
  return scoped(() => {
    const rules = keepOptions(options);
    const make: CreateCosts = (made) => c.tac_costs_create(gridLike(grid), pushKept(rules), made);
    return Slot.fromRecipe(COSTS, grid, new CostsRecipe(grid, make));
  });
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
    const count = by === "kind" ? terrain.kindCount : terrain.kindCount ** 2;
    const createBy = by === "kind" ? c.tac_costs_create_by_kind : c.tac_costs_create_by_pair;
    const entries = keep(pushNumbers(UINT8, table, count, "table"), count);
    const rules = keepOptions(options);
    const make: CreateCosts = (made, owner) =>
      createBy(base.terrainOf(owner), pushKept(entries), count, pushKept(rules), made);
    return new Costs(Slot.fromRecipe(COSTS, grid, new CostsRecipe(grid, make, base)));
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
}
