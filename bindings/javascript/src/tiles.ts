// Tiles, copied into wasm memory and out of it.
import { INT32, deliver, is, lengthOf, pushNumbers } from "./arrays.js";
import { int32, isInt32, isObject, lengthOfArray, uint32, wrongType } from "./checks.js";
import { C, tac_pos } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { first, outbox, push, second } from "./scratch.js";
import type { Footprint, Tile, Tiles } from "./types.js";
import { peek, poke, words } from "./wasm.js";

export const TILE_SIZE: number = tac_pos.sizeof;

function refuse(tile: unknown, name: string, x?: unknown, y?: unknown): never {
  if (x !== undefined || y !== undefined) {
    int32(x, `${name}.x`);
    int32(y, `${name}.y`);
  }
  throw wrongType(name, "a tile {x, y}", tile);
}

function roomLost(name: string): TypeError {
  return new TypeError(
    `${name} has a roomName, which a tile would lose: pass world.tile(position), or {x, y} alone`,
  );
}

export function putTile(address: number, tile: Tile, name: string): number {
  if (!isObject(tile)) refuse(tile, name);
  if ((tile as { roomName?: unknown }).roomName !== undefined) throw roomLost(name);
  return putCoordinates(address, tile, name);
}

/** Reads both before it writes either. */
export function putCoordinates(
  address: number,
  place: Pick<Tile, "x" | "y">,
  name: string,
): number {
  const { x, y } = place;
  if (!isInt32(x) || !isInt32(y)) refuse(place, name, x, y);
  const memory = words();
  memory[address >> 2] = x;
  memory[(address >> 2) + 1] = y;
  return address;
}

/** Fills both registers, although reading the second tile may overwrite the first. */
export function putEnds(from: Tile, to: Tile): void {
  const { x, y } = tileAt(putTile(first, from, "from"));
  putTile(second, to, "to");
  poke(first, x);
  poke(first + tac_pos.y, y);
}

export function pushTile(tile: Tile, name: string): number {
  return putTile(push(TILE_SIZE), tile, name);
}

/** Those arrays from `coordinates()` that happen to be as long as a whole map. */
const knownCoordinates = new WeakSet<Int32Array>();

export function countTiles(tiles: Tiles, name: string, grid: Grid): number {
  if (!is(INT32, tiles)) return lengthOfArray(tiles, name, "an array of tiles or an Int32Array");
  const length = lengthOf(tiles);
  if (length === grid.tileCount && !knownCoordinates.has(tiles))
    throw new TypeError(
      `${name} is an Int32Array as long as a whole map, and would be read as x, y, x, y: ` +
        "give a map to a TileSet's load() or as seedCells, and this many tiles as {x, y} objects",
    );
  if (length % 2 !== 0) throw new RangeError(`${name} must have an x and a y for each tile`);
  return length / 2;
}

/** The tiles that have been listed in the outbox: as a new array, or in `out` and counted. */
export function deliverCoordinates(
  count: number,
  grid: Grid,
  out: Int32Array | undefined,
): Int32Array | number {
  const delivered = deliver(INT32, count, 2, out);
  if (2 * count === grid.tileCount && typeof delivered !== "number")
    knownCoordinates.add(delivered);
  return delivered;
}

export function pushTiles(tiles: Tiles, count: number, name: string): number {
  if (is(INT32, tiles)) return pushNumbers(INT32, tiles, 2 * count, name);
  const address = push(count * TILE_SIZE);
  for (let i = 0; i < count; i++) putTile(address + i * TILE_SIZE, tiles[i], name);
  return address;
}

export function pushList(tiles: Tiles, name: string, grid: Grid): [address: number, count: number] {
  const count = countTiles(tiles, name, grid);
  return [pushTiles(tiles, count, name), count];
}

/** Fills a struct's `width`, and the `height` that follows it. */
export function putFootprint(address: number, footprint: Footprint | null | undefined): void {
  if (footprint == null) return;
  if (!isObject(footprint)) throw wrongType("footprint", "{width, height}", footprint);
  poke(address, uint32(footprint.width, "footprint.width", 1));
  poke(address + 4, uint32(footprint.height, "footprint.height", 1));
}

export function tileAt(address: number): Tile {
  const memory = words();
  return { x: memory[address >> 2], y: memory[(address >> 2) + 1] };
}

const modulo = (value: number, period: number) => ((value % period) + period) % period;

/** Brings a coordinate within the grid if that axis wraps, and otherwise leaves it. */
export function wrapX(x: number, { flags, width }: Grid): number {
  return flags & C.GRID_WRAPS_X ? modulo(x, width) : x;
}

export function wrapY(y: number, { flags, height }: Grid): number {
  return flags & C.GRID_WRAPS_Y ? modulo(y, height) : y;
}

/** The same for the tile at an address, in place. */
export function wrapAt(address: number, grid: Grid): number {
  if (grid.flags === 0) return address;
  poke(address + tac_pos.x, wrapX(peek(address + tac_pos.x), grid));
  poke(address + tac_pos.y, wrapY(peek(address + tac_pos.y), grid));
  return address;
}

/** Where the position at an address lies in a whole map, if it names a tile. */
export function indexAt(address: number, grid: Grid): number {
  const [x, y] = [peek(address + tac_pos.x), peek(address + tac_pos.y)];
  return wrapY(y, grid) * grid.width + wrapX(x, grid);
}

/** The tiles that have been listed in the outbox. */
export function deliverTiles(count: number): Tile[] {
  const memory = words();
  const tiles = new Array<Tile>(count);
  for (let i = 0, at = outbox(0) >> 2; i < count; i++, at += 2)
    tiles[i] = { x: memory[at], y: memory[at + 1] };
  return tiles;
}
