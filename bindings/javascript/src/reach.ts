import {
  INT32,
  UINT8,
  checkRoom,
  copyOut,
  deliver,
  list,
  pushNumbers,
  type Lister,
} from "./arrays.js";
import { c } from "./calls.js";
import { addToCells, exportValues } from "./cells.js";
import { NO_OPTIONS, OptionNames, flag, int32 } from "./checks.js";
import { C, tac_reach_lists, tac_strike } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { REACH, SET } from "./kinds.js";
import { newPath, pushMover, traced, type Path } from "./path.js";
import { pushPiece, type Piece } from "./piece.js";
import { rankChoices, type Choice, type RankOptions } from "./rank.js";
import { GridResource } from "./resource.js";
import { answer, clearStruct, enter, first, leave, outbox, scoped } from "./scratch.js";
import { TileSet, type ReadonlyTileSet } from "./set.js";
import { Slot } from "./slot.js";
import { pushList, pushTile, putTile, tileAt } from "./tiles.js";
import type { Bytes, Direction, Integers, Tile, Tiles, Values } from "./types.js";
import { advised, check, peek, poke, words } from "./wasm.js";

/** A tile of a reach, with its cost within the first turn that reaches it. */
export interface Stop extends Tile {
  readonly cost: number;
  readonly turn: number;
}

/** Each is optional, and gets one entry for each tile; an x and a y where the entry is a tile. */
export interface ReachLists {
  coordinates?: Int32Array;
  costs?: Int32Array;
  turns?: Int32Array;
  /** The tile before it on its path. */
  previous?: Int32Array;
}

export interface ListOptions {
  /** Lists the `noStop` tiles too. */
  allTiles?: boolean;
  out?: ReachLists;
}

export interface Strike {
  readonly stop: Tile;
  readonly cost: number;
  /** An index into the targets. */
  readonly target: number;
  /** An index into the piece's `weapons`, or -1 for its `shape`. */
  readonly weapon: number;
}

const LIST = new OptionNames<ListOptions>("list", ["allTiles", "out"]);
const LISTS = new OptionNames<ReachLists>("list's out", [
  "coordinates",
  "costs",
  "turns",
  "previous",
]);

const faced = (status: number) =>
  advised(status, C.ERR_UNSUPPORTED, "the piece had no gait that faces");

/** Where a piece can go, at what cost and by which path. Keep one, and compute it again. */
export class Reach extends GridResource {
  /** Where the move may end. */
  readonly stops: ReadonlyTileSet;
  /** All that is reached, `noStop` tiles too. */
  readonly tiles: ReadonlyTileSet;

  constructor(grid: Grid) {
    super();
    this.slot = Slot.made(REACH, grid);
    this.stops = new TileSet(this.slot.lend(SET, c.tac_reach_stops, "read"));
    this.tiles = new TileSet(this.slot.lend(SET, c.tac_reach_tiles, "read"));
  }

  compute(piece: Piece): this {
    const mark = enter();
    try {
      check(c.tac_reach_compute(this.slot.held().overwrite(REACH), pushMover(piece)));
    } finally {
      leave(mark);
    }
    return this;
  }

  /**
   * As `compute`, for one turn, but keeps the walk to each tile with the least sum of `penalties`,
   * a whole map, and then the least cost. Every cost and path is then that walk's.
   */
  computeSafest(piece: Piece, penalties: Bytes): this {
    scoped(() => {
      const { tileCount } = this.slot.grid;
      const reach = this.slot.held().overwrite(REACH);
      const [mover, cells] = [
        pushMover(piece),
        pushNumbers(UINT8, penalties, tileCount, "penalties"),
      ];
      if (piece.turns !== 1) throw new TypeError("the safest walk has only one turn");
      check(c.tac_reach_compute_safest(reach, mover, cells, BigInt(tileCount), 0));
    });
    return this;
  }

  /**
   * Computes the piece's reach, and gives its choices with the highest scores, best first. Ties go
   * to the least (y, x), then to no strike, then to the first target and weapon.
   */
  rank(piece: Piece, options: RankOptions = NO_OPTIONS): Choice[] {
    const mark = enter();
    try {
      return rankChoices(this.slot, piece, options);
    } finally {
      leave(mark);
    }
  }

  /** Within the first turn that reaches the tile, or UNREACHABLE. */
  cost(tile: Tile): number {
    putTile(first, tile, "tile");
    return c.tac_reach_cost(this.slot.read(REACH), first);
  }

  /** As `cost`, for a walk that ends with this facing. */
  facingCost(tile: Tile, facing: Direction): number {
    putTile(first, tile, "tile");
    return faced(c.tac_reach_facing_cost(this.slot.read(REACH), first, int32(facing, "facing")));
  }

  /** The sum of the penalties on the safest walk, or UNREACHABLE. */
  penalty(tile: Tile): number {
    putTile(first, tile, "tile");
    const status = c.tac_reach_penalty(this.slot.read(REACH), first);
    return advised(status, C.ERR_UNSUPPORTED, "only computeSafest counts penalties");
  }

  /** The first turn that reaches the tile, from 1, or 0 if none does. */
  turn(tile: Tile): number {
    putTile(first, tile, "tile");
    return c.tac_reach_turn(this.slot.read(REACH), first);
  }

  /** The stops in (y, x) order. With `out`, fills the start of its arrays and returns the count. */
  list(options: ListOptions & { out: ReachLists }): number;
  list(options?: ListOptions & { out?: undefined }): Stop[];
  list(options: ListOptions = NO_OPTIONS): Stop[] | number {
    const { allTiles, out } = LIST.check(options);
    const flags = flag(allTiles, "allTiles", C.REACH_ALL_TILES);
    return out === undefined ? listStops(this.slot, flags) : fillLists(this.slot, flags, out);
  }

  /** Every tile's cost, or UNREACHABLE. */
  toArray(): Float64Array;
  toArray<Out extends Values>(out: Out): Out;
  toArray(out?: Values): Values {
    return exportValues(c.tac_reach_export, this.slot, REACH, out);
  }

  /** The cheapest walk from the start, or null. */
  path(to: Tile, out: Path = newPath(this.slot.grid)): Path | null {
    return traced(out, (path) =>
      c.tac_reach_path(this.slot.held().read(REACH), pushTile(to, "to"), path),
    );
  }

  /** As `path`, for a walk that ends with this facing. */
  facingPath(to: Tile, facing: Direction, out: Path = newPath(this.slot.grid)): Path | null {
    const way = int32(facing, "facing");
    return traced(out, (path) => {
      const status = c.tac_reach_facing_path(
        this.slot.held().read(REACH),
        pushTile(to, "to"),
        way,
        path,
      );
      return status === C.ERR_NO_PATH ? status : faced(status);
    });
  }

  /**
   * Every way for the piece to strike a target from these stops, by target, weapon and stop. With
   * `out`, writes x, y, cost, target and weapon for each, and returns the count.
   */
  strikes(piece: Piece, targets: Tiles): Strike[];
  strikes(piece: Piece, targets: Tiles, out: Int32Array): number;
  strikes(piece: Piece, targets: Tiles, out?: Int32Array): Strike[] | Int32Array | number {
    return scoped(() => {
      const striker = pushPiece(piece);
      const [tiles, length] = pushList(targets, "targets", this.slot.grid);
      const lister: Lister = (reach, ...room) =>
        c.tac_reach_strikes(reach, striker, tiles, length, ...room);
      const count = list(lister, this.slot.held().read(REACH), tac_strike.sizeof);
      if (out !== undefined) return deliver(INT32, count, tac_strike.sizeof / 4, out);
      return Array.from({ length: count }, (_, i) => strikeAt(outbox(0) + i * tac_strike.sizeof));
    });
  }

  /**
   * Adds `weights[cost]` to the cell of each tile reached, in a whole map, and returns that. Over
   * several turns, that cost includes the whole budgets of the turns before.
   */
  addInfluence(weights: Integers, cells: Int32Array): Int32Array {
    return addToCells(this.slot.grid, weights, cells, (...influence) =>
      c.tac_reach_add_influence(this.slot.read(REACH), ...influence),
    );
  }
}

function strikeAt(struct: number): Strike {
  return {
    stop: tileAt(struct + tac_strike.stop),
    cost: peek(struct + tac_strike.cost),
    target: peek(struct + tac_strike.target),
    weapon: peek(struct + tac_strike.weapon),
  };
}

// The outbox holds each list in turn, at these multiples of the capacity, in bytes.
const enum Column {
  tiles = 0,
  costs = 8,
  turns = 12,
  previous = 16,
  end = 24,
}

let capacity = 1024;

function column(start: Column): number {
  return outbox(Column.end * capacity) + start * capacity;
}

function listInOutbox(reach: number, flags: number, turns: boolean, previous: boolean): number {
  clearStruct(first, tac_reach_lists.sizeof);
  poke(first + tac_reach_lists.flags, flags);
  poke(first + tac_reach_lists.tiles, column(Column.tiles));
  poke(first + tac_reach_lists.costs, column(Column.costs));
  if (turns) poke(first + tac_reach_lists.turns, column(Column.turns));
  if (previous) poke(first + tac_reach_lists.previous, column(Column.previous));
  const status = c.tac_reach_list(reach, first, capacity, answer);
  const count = peek(answer);
  if (status !== C.ERR_BUFFER) check(status);
  if (count <= capacity) return count;
  outbox(Column.end * count);
  capacity = count;
  return listInOutbox(reach, flags, turns, previous);
}

function listStops(slot: Slot, flags: number): Stop[] {
  const stops = new Array<Stop>(listInOutbox(slot.read(REACH), flags, true, false));
  const tiles = column(Column.tiles) >> 2;
  const costs = column(Column.costs) >> 2;
  const turns = column(Column.turns) >> 2;
  const memory = words();
  for (let i = 0; i < stops.length; i++) {
    const at = tiles + 2 * i;
    stops[i] = {
      x: memory[at],
      y: memory[at + 1],
      cost: memory[costs + i],
      turn: memory[turns + i],
    };
  }
  return stops;
}

function fillLists(slot: Slot, flags: number, lists: ReachLists): number {
  const { coordinates, costs, turns, previous } = LISTS.check(lists);
  const count = listInOutbox(slot.read(REACH), flags, turns !== undefined, previous !== undefined);
  fillList(Column.tiles, 2 * count, coordinates, "out.coordinates");
  fillList(Column.costs, count, costs, "out.costs");
  fillList(Column.turns, count, turns, "out.turns");
  fillList(Column.previous, 2 * count, previous, "out.previous");
  return count;
}

function fillList(start: Column, length: number, out: Int32Array | undefined, name: string): void {
  if (out === undefined) return;
  checkRoom(INT32, out, length, name);
  copyOut(INT32, column(start), length, out);
}
