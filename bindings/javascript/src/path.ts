import { UINT8, countOf, deliver, deliverWords, list, pushNumbers, type Lister } from "./arrays.js";
import { c } from "./calls.js";
import { NO_OPTIONS, OptionNames, flag, int32, uint32 } from "./checks.js";
import type { Costs } from "./costs.js";
import { Cursor, advance, pushCursor, type Standstill } from "./cursor.js";
import { C, tac_piece } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { COSTS, GRID, PATH, SET } from "./kinds.js";
import { pushPiece, type Piece } from "./piece.js";
import { GridResource } from "./resource.js";
import { answer, push, scoped } from "./scratch.js";
import type { ReadonlyTileSet } from "./set.js";
import { Slot, gridOf, pointerOf, slotOf } from "./slot.js";
import {
  TILE_SIZE,
  countTiles,
  deliverCoordinates,
  deliverTiles,
  pushTile,
  pushTiles,
  tileAt,
} from "./tiles.js";
import type { Bytes, Direction, Tile, Tiles } from "./types.js";
import { advised, check, found, peek } from "./wasm.js";

export interface AssignOptions {
  /** Tiles that are not neighbours are a jump by a link, and not a mistake. */
  jumps?: boolean;
}

const ASSIGN = new OptionNames<AssignOptions>("Path", ["jumps"]);

const NO_FACING = "the path was not found, cut to a stop or straightened with a gait that faces";

const listFacings: Lister = (...values) => {
  const status = c.tac_path_facings(...values);
  return status === C.ERR_BUFFER ? status : advised(status, C.ERR_EMPTY, NO_FACING);
};

/** A list of tiles, both ends included. The methods that change it return it. */
export class Path extends GridResource {
  /** The cost that `route` found. Null for any other path, and once the path is changed. */
  cost: number | null = null;
  /** How far out of range a `nearest` route ends; 0 if it arrived. Null when `cost` is. */
  shortfall: number | null = null;

  constructor(grid: Grid, tiles?: Tiles, options?: AssignOptions);
  /** @internal */
  constructor(slot: Slot);
  constructor(grid: Grid | Slot, tiles?: Tiles, options?: AssignOptions) {
    super();
    this.slot = grid instanceof Slot ? grid : Slot.resident(PATH, gridOf(grid, GRID, "grid"));
    if (tiles !== undefined) this.assign(tiles, options);
  }

  /** The number of tiles. */
  get count(): number {
    return c.tac_path_count(this.slot.read(PATH));
  }

  /** As an array's `at`: -1 is the last tile. */
  at(index: number): Tile | undefined {
    const { count } = this;
    if (int32(index, "index") >= count || index < -count) return undefined;
    check(c.tac_path_get(this.slot.read(PATH), index < 0 ? count + index : index, answer));
    return tileAt(answer);
  }

  tiles(): Tile[] {
    return deliverTiles(list(c.tac_path_list, this.slot.read(PATH), TILE_SIZE));
  }

  /** The tiles as x, y, x, y... With `out`, fills its start and returns the number of tiles. */
  coordinates(): Int32Array;
  coordinates(out: Int32Array): number;
  coordinates(out?: Int32Array): Int32Array | number {
    return deliverCoordinates(
      list(c.tac_path_list, this.slot.read(PATH), TILE_SIZE),
      this.slot.grid,
      out,
    );
  }

  [Symbol.iterator](): IterableIterator<Tile> {
    return this.tiles().values();
  }

  /** For each turn, the index of the tile on which it ends. */
  turnEnds(): number[];
  turnEnds(out: Uint32Array): number;
  turnEnds(out?: Uint32Array): number[] | number {
    return deliverWords(list(c.tac_path_turn_ends, this.slot.read(PATH), 4), out);
  }

  /** For each tile, the way that the piece faces as it leaves; for the last, as it ends. */
  facings(): Direction[];
  facings(out: Uint8Array): number;
  facings(out?: Uint8Array): Direction[] | number {
    const facings = deliver(UINT8, list(listFacings, this.slot.read(PATH), 1), 1, out);
    return typeof facings === "number" ? facings : Array.from(facings);
  }

  /** The cost of walking it now, in its gait if it has one, or null if a step is forbidden. */
  costOn(costs: Costs): number | null {
    const cost = scoped(() =>
      c.tac_path_cost(this.slot.held().read(PATH), pointerOf(costs, COSTS, "costs")),
    );
    return found(cost) ? cost : null;
  }

  /** The number of steps before the first that enters `blocked`. */
  clearSteps(blocked: ReadonlyTileSet): number {
    return scoped(() =>
      check(
        c.tac_path_clear_steps(this.slot.held().read(PATH), pointerOf(blocked, SET, "blocked")),
      ),
    );
  }

  assign(tiles: Tiles, options: AssignOptions = NO_OPTIONS): this {
    const jumps = flag(ASSIGN.check(options).jumps, "jumps", 1);
    const assign = jumps ? c.tac_path_assign_with_jumps : c.tac_path_assign;
    const count = countTiles(tiles, "tiles", this.slot.grid);
    return this.edit((path) => assign(path, pushTiles(tiles, count, "tiles"), count), "refill");
  }

  /** Also makes it one turn, with no gait. */
  reverse(): this {
    return this.edit(c.tac_path_reverse);
  }

  /** Cuts it before the first step that is forbidden or that the budget does not cover. */
  cut(costs: Costs, budget: number): this {
    const points = uint32(budget, "budget");
    return this.edit((path) => c.tac_path_cut(path, pointerOf(costs, COSTS, "costs"), points));
  }

  /** Cuts it at the furthest stop that the piece gets to. It must begin where the piece does. */
  cutToStop(piece: Piece): this {
    return this.edit((path) => c.tac_path_cut_to_stop(path, pushMover(piece)));
  }

  /** Pulls it toward the taut line, at the same cost to the piece on each turn. */
  straighten(piece: Piece): this {
    return this.edit((path) => c.tac_path_straighten(path, pushMover(piece)));
  }

  /** Where a walker on or beside the path goes next. With a cursor, that needs no search. */
  follow(at: Tile, cursor: Cursor = new Cursor()): Tile | Standstill {
    return scoped(() => {
      const place = pushCursor(cursor);
      const next = push(TILE_SIZE);
      const outcome = c.tac_path_follow(
        this.slot.held().read(PATH),
        pushTile(at, "at"),
        place,
        next,
      );
      return advance(cursor, place, outcome) ?? tileAt(next);
    });
  }

  /** Bytes that every later release reads, in any language. */
  save(): Uint8Array;
  save(out: Uint8Array): number;
  save(out?: Uint8Array): Uint8Array | number {
    return deliver(UINT8, list(c.tac_path_save, this.slot.read(PATH), 1), 1, out);
  }

  /** Replaces it with a saved one. */
  load(saved: Bytes): this {
    const count = countOf(UINT8, saved, "saved");
    return this.edit(
      (path) => c.tac_path_load(path, pushNumbers(UINT8, saved, count, "saved"), count),
      "refill",
    );
  }

  /** @internal */
  edit(change: (path: number) => number, access: "edit" | "refill" = "edit"): this {
    scoped(() => check(changePath(this, change, this.slot.held()[access](PATH))));
    return this;
  }
}

/** @internal A piece that must have costs. */
export function pushMover(piece: Piece): number {
  const struct = pushPiece(piece);
  if (peek(struct + tac_piece.costs) === 0) throw new TypeError("the piece needs costs to move");
  return struct;
}

/** @internal */
export function newPath(grid: Grid): Path {
  return new Path(Slot.resident(PATH, grid));
}

/** @internal */
export function pathToFill(out: Path): number {
  return slotOf(out, PATH, "out").held().overwrite(PATH, "out");
}

/** @internal Clears the cost first, or a kill could leave new tiles with the old one. */
export function changePath(path: Path, change: (path: number) => number, pointer: number): number {
  const { cost, shortfall } = path;
  path.cost = path.shortfall = null;
  let status = -1;
  try {
    return (status = change(pointer));
  } finally {
    if (status < 0) {
      path.cost = cost;
      path.shortfall = shortfall;
    }
  }
}

/** @internal `out` as `fill` leaves it, or null if there is no path. */
export function traced(out: Path, fill: (path: number) => number): Path | null {
  return scoped(() => (found(changePath(out, fill, pathToFill(out))) ? out : null));
}
