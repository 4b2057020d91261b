import {
  FLOAT64,
  INT32,
  UINT8,
  copyOut,
  deliverWords,
  exactly,
  list,
  pushNumbers,
  type Element,
  type Typed,
} from "./arrays.js";
import { c } from "./calls.js";
import { exportCells } from "./cells.js";
import { isArray, lengthOfArray, uint32 } from "./checks.js";
import { copyResult } from "./copies.js";
import { C } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { SET, THREATS } from "./kinds.js";
import { checkPiece, namedBy, pushPiece, pushPieces, type Piece } from "./piece.js";
import { GridResource } from "./resource.js";
import { enter, first, leave, outbox, push, scoped } from "./scratch.js";
import { TileSet, newSet, setToFill, type ReadonlyTileSet } from "./set.js";
import { Slot, hasSlot, placings, pointerOf, slotOf } from "./slot.js";
import { TILE_SIZE, countTiles, pushTiles, putTile } from "./tiles.js";
import type { Bytes, Integers, Tile, Tiles } from "./types.js";
import { advised, bytes, check, peekWide } from "./wasm.js";

const OWN_IDS = "ids default to 0, so give each piece its own";

const added = (status: number) => advised(status, C.ERR_DUPLICATE_ID, OWN_IDS);

const listReaching = (threats: number, ids: number, capacity: number, count: number) =>
  c.tac_threats_reaches(threats, first, ids, capacity, count);

/** What one side can strike: an area for each id, as it was when it was added or replaced. */
export class Threats extends GridResource {
  /** The union of all the areas. */
  readonly zone: ReadonlyTileSet;
  /** @internal No threat is older than this value of `placings`. */
  private since = Infinity;
  /** @internal The ids, if the last change to begin was an update. */
  private updatedIds: number[] | undefined;

  constructor(grid: Grid);
  /** @internal */
  constructor(slot: Slot);
  constructor(grid: Grid | Slot) {
    super();
    this.slot = grid instanceof Slot ? grid : Slot.made(THREATS, grid);
    this.zone = new TileSet(this.slot.lend(SET, c.tac_threats_zone, "read"));
  }

  get count(): number {
    return c.tac_threats_count(this.slot.read(THREATS));
  }

  /** Adds all that each piece can strike, under its id, which must be new. All are added, or none. */
  add(pieces: Piece | readonly Piece[]): this {
    const mark = enter();
    try {
      this.slot.held();
      const threats = this.writable();
      if (placings < this.since) this.since = placings;
      if (isArray(pieces)) {
        const count = lengthOfArray(pieces, "pieces");
        added(c.tac_threats_add_all(threats, pushPieces(pieces, count), count, 0));
      } else {
        added(c.tac_threats_add(threats, pushPiece(pieces)));
      }
    } finally {
      leave(mark);
    }
    return this;
  }

  /** Computes anew the threat with the piece's id, which keeps its place in the order. */
  replace(piece: Piece): this {
    const mark = enter();
    try {
      if (placings < this.since) this.since = placings;
      const struct = pushPiece(piece);
      check(c.tac_threats_replace(this.writable(), struct));
    } finally {
      leave(mark);
    }
    return this;
  }

  /** Adds a copy of an area of the game's own. */
  addArea(id: number, area: ReadonlyTileSet): this {
    scoped(() => {
      const set = pointerOf(area, SET, "area");
      check(c.tac_threats_add_area(this.writable(), uint32(id, "id"), set));
    });
    return this;
  }

  replaceArea(id: number, area: ReadonlyTileSet): this {
    scoped(() => {
      const set = pointerOf(area, SET, "area");
      check(c.tac_threats_replace_area(this.writable(), uint32(id, "id"), set));
    });
    return this;
  }

  /**
   * Brings the pieces' threats up to date, and counts those replaced. It sees by itself how pieces,
   * costs and heights have changed; `changed` is the tiles at which their sets, walls or cover have.
   */
  update(pieces: readonly Piece[], changed: Tiles): number {
    return scoped(() => {
      const count = lengthOfArray(pieces, "pieces");
      const inOrder = this.slot.isLost(THREATS) ? this.ofKilledUpdate(pieces) : undefined;
      if (inOrder) return this.refill(inOrder);
      const side = pushPieces(pieces, count);
      const changes = countTiles(changed, "changed", this.slot.grid);
      const given = pushTiles(changed, changes, "changed");
      // C knows a piece's sets by their addresses, which parking hands from one set to another.
      const moved = placings === this.since ? [] : pieces.filter((it) => this.namesMoved(it));
      const total = changes + moved.length;
      const tiles = push(total * TILE_SIZE);
      bytes().copyWithin(tiles, given, given + changes * TILE_SIZE);
      moved.forEach(({ at }, i) => putTile(tiles + (changes + i) * TILE_SIZE, at, "at"));
      const threats = this.writable();
      this.updatedIds = this.ids();
      const replaced = check(c.tac_threats_update(threats, side, count, 0, tiles, total));
      if (count === this.count) this.since = placings;
      return replaced;
    });
  }

  /** @internal The pieces in the order of their threats, if they are all that a killed update had. */
  private ofKilledUpdate(pieces: readonly Piece[]): Piece[] | undefined {
    const byId = new Map(pieces.map((piece) => [checkPiece(piece).id, piece]));
    const found = this.updatedIds?.flatMap((id) => byId.get(id) ?? []);
    return found?.length === pieces.length && found.length === this.updatedIds?.length
      ? found
      : undefined;
  }

  /** @internal In one call, so that a kill cannot leave it empty. */
  private refill(pieces: readonly Piece[]): number {
    const side = pushPieces(pieces, pieces.length);
    this.since = placings;
    check(c.tac_threats_add_all(this.slot.held().overwrite(THREATS), side, pieces.length, 0));
    return pieces.length;
  }

  /** @internal */
  private writable(): number {
    const threats = this.slot.write(THREATS);
    this.updatedIds = undefined;
    return threats;
  }

  /** @internal */
  private namesMoved(piece: Piece): boolean {
    return namedBy(piece).some((it) => hasSlot(it) && it.slot.hasMovedSince(this.since));
  }

  remove(id: number): this {
    check(c.tac_threats_remove(this.writable(), uint32(id, "id")));
    return this;
  }

  clear(): this {
    this.updatedIds = undefined;
    c.tac_threats_clear(this.slot.overwrite(THREATS));
    this.since = Infinity;
    return this;
  }

  /** Ids, order and areas, and what `update` knows of each. */
  copy(out: Threats = new Threats(Slot.blank(THREATS, this.slot.grid))): Threats {
    if (slotOf(out, THREATS, "out").kind === THREATS) {
      out.updatedIds = undefined;
      // Until the copy is made, `out` may hold the threats of either.
      out.since = Math.min(out.since, this.since);
    }
    check(copyResult(THREATS, c.tac_threats_copy, this, out));
    out.since = this.since;
    return out;
  }

  /** In the order in which they were added, which is the order of `weights` below. */
  ids(): number[];
  ids(out: Uint32Array): number;
  ids(out?: Uint32Array): number[] | number {
    return deliverWords(list(c.tac_threats_list, this.slot.read(THREATS), 4), out);
  }

  area(id: number, out: TileSet = newSet(this.slot.grid)): TileSet {
    scoped(() => {
      const area = setToFill(out);
      check(c.tac_threats_area(this.slot.read(THREATS), uint32(id, "id"), area));
    });
    return out;
  }

  safe(tile: Tile): boolean {
    putTile(first, tile, "tile");
    return c.tac_threats_safe(this.slot.read(THREATS), first) === 1;
  }

  /** 1 or 0 for each of the tiles. */
  safeAll(tiles: Tiles, out?: Uint8Array): Uint8Array {
    return scoped(() => {
      const count = countTiles(tiles, "tiles", this.slot.grid);
      const address = pushTiles(tiles, count, "tiles");
      check(c.tac_threats_safe_all(this.slot.held().read(THREATS), address, count, outbox(count)));
      return copyOut(UINT8, outbox(0), count, exactly(UINT8, out, count));
    });
  }

  /** The ids of the threats that reach a tile. */
  reaches(tile: Tile): number[];
  reaches(tile: Tile, out: Uint32Array): number;
  reaches(tile: Tile, out?: Uint32Array): number[] | number {
    putTile(first, tile, "tile");
    return deliverWords(list(listReaching, this.slot.read(THREATS), 4), out);
  }

  /** For each tile, the exact sum of the weights of the threats that reach it; by default 1 each. */
  weigh(tiles: Tiles, weights?: Integers | null, out?: Float64Array): Float64Array {
    return scoped(() => {
      const count = countTiles(tiles, "tiles", this.slot.grid);
      const address = pushTiles(tiles, count, "tiles");
      const [table, length] = pushWeights(INT32, weights, this);
      const threats = this.slot.held().read(THREATS);
      const wide = outbox(8 * count);
      check(c.tac_threats_weigh_all(threats, address, count, table, length, wide));
      const sums = exactly(FLOAT64, out, count);
      for (let i = 0; i < count; i++) sums[i] = peekWide(wide + 8 * i);
      return sums;
    });
  }

  /** As `weigh`, for the whole map. A sum past 32 bits is an error. */
  dangerMap(weights?: Integers | null, out?: Int32Array): Int32Array {
    return mapDanger(INT32, c.tac_threats_danger_map32, this, weights, out);
  }

  /** The same in bytes, ready to be an `extra` or penalties. A sum over 255 is 255. */
  dangerMap8(weights?: Bytes | null, out?: Uint8Array): Uint8Array {
    return mapDanger(UINT8, c.tac_threats_danger_map8, this, weights, out);
  }
}

function mapDanger<Numbers extends Typed>(
  type: Element<Numbers>,
  write: typeof c.tac_threats_danger_map8,
  side: Threats,
  weights: unknown,
  out: Numbers | undefined,
): Numbers {
  return scoped(() => {
    const table = pushWeights(type, weights, side);
    return exportCells(
      type,
      (threats, ...map) => write(threats, ...table, ...map),
      side.slot,
      THREATS,
      out,
    );
  });
}

/** @internal One for each threat, or none to count them. */
export function pushWeights<Numbers extends Typed>(
  type: Element<Numbers>,
  weights: unknown,
  threats: Threats,
  name = "weights",
): [address: number, count: number] {
  if (weights == null) return [0, 0];
  const { count } = threats;
  return [pushNumbers(type, weights, count, name), count];
}
