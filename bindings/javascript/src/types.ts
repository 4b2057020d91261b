// The plain values that calls take and give.
import { C } from "./generated/numbers.js";

/** x runs to the right and y down. Any object with these two integers will do. */
export interface Tile {
  readonly x: number;
  readonly y: number;
  /** A position in a room is no tile: `world.tile(position)` gives its tile. */
  readonly roomName?: undefined;
}

/** A list of tiles, or their coordinates end to end: x, y, x, y... */
export type Tiles = readonly Tile[] | Int32Array;

/** Integers from 0 to 255. As a whole map, tile (x, y) has index y * width + x. */
export type Bytes = Uint8Array | Int32Array | readonly number[];

/** Signed 32-bit integers. */
export type Integers = Int32Array | readonly number[];

/** A whole map of costs or values, with UNREACHABLE where there is none. */
export type Values = Float64Array | Int32Array;

/** The tiles that a large piece covers, from its top-left one. */
export interface Footprint {
  readonly width: number;
  readonly height: number;
}

/** The cost or value of a tile that no walk reaches. */
export const UNREACHABLE: number = C.UNREACHABLE;

/** The cost of a tile that cannot be entered. */
export const BLOCKED: number = C.BLOCKED;

export const MAX_HEIGHT: number = C.MAX_HEIGHT;

/** The highest level of cover. */
export const MAX_COVER: number = C.MAX_COVER;

type Pole = "NORTH" | "SOUTH";
type Flank = "EAST" | "WEST";
type DirectionName = "NONE" | Pole | Flank | `${Pole}_${Flank}` | "BY_LINK";

/** Clockwise from up, as in Screeps. Hexes lack two. In a field, BY_LINK is a step by a link. */
export const Direction: Readonly<Record<DirectionName, number>> = Object.freeze({
  NONE: C.NO_DIRECTION,
  NORTH: C.NORTH,
  NORTH_EAST: C.NORTH_EAST,
  EAST: C.EAST,
  SOUTH_EAST: C.SOUTH_EAST,
  SOUTH: C.SOUTH,
  SOUTH_WEST: C.SOUTH_WEST,
  WEST: C.WEST,
  NORTH_WEST: C.NORTH_WEST,
  BY_LINK: C.BY_LINK,
});
export type Direction = number;
