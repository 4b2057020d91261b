// The plain values that calls take and give.
import { C } from "./generated/numbers.js";

/** x runs to the right and y down. Any object with these two integers will do. */
export interface Tile {
  readonly x: number;
  readonly y: number;
}

/** A list of tiles, or their coordinates end to end: x, y, x, y... */
export type Tiles = readonly Tile[] | Int32Array;

/** Integers from 0 to 255. As a whole map, tile (x, y) has index y * width + x. */
export type Bytes = Uint8Array | readonly number[];

/** Signed 32-bit integers. */
export type Integers = Int32Array | readonly number[];

/** The tiles that a large piece covers, from its top-left one. */
export interface Footprint {
  readonly width: number;
  readonly height: number;
}

/** The cost or value of a tile that no walk reaches. */
export const UNREACHABLE: number = C.UNREACHABLE;

/** The cost of a tile that cannot be entered. */
export const BLOCKED: number = C.BLOCKED;

/** Clockwise from up, as in Screeps. Hexes lack two of the eight. */
export const Direction = Object.freeze({
  NONE: C.NO_DIRECTION as number,
  NORTH: C.NORTH as number,
  NORTH_EAST: C.NORTH_EAST as number,
  EAST: C.EAST as number,
  SOUTH_EAST: C.SOUTH_EAST as number,
  SOUTH: C.SOUTH as number,
  SOUTH_WEST: C.SOUTH_WEST as number,
  WEST: C.WEST as number,
  NORTH_WEST: C.NORTH_WEST as number,
  /** In a field: the walk takes a link here. */
  BY_LINK: C.BY_LINK as number,
});
export type Direction = number;
