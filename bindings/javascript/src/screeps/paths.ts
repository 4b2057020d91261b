// Paths as lists of positions. They may list both faces of an exit, as PathFinder.search does.
import { UINT32, UINT8, countOf, deliver, list, pushNumbers, type Lister } from "../arrays.js";
import { c } from "../calls.js";
import { int32 } from "../checks.js";
import { Cursor, advance, pushCursor, type Standstill } from "../cursor.js";
import { answer, push, scoped } from "../scratch.js";
import type { Bytes, Direction } from "../types.js";
import { found, peek } from "../wasm.js";
import { packed, pushPositions, type Position, type Positions } from "./positions.js";

/** The packed position on which one step lands, or null if that is a room's corner. */
export function step(from: Position, direction: Direction): number | null {
  const status = c.tac_screeps_step(packed(from, "from"), int32(direction, "direction"), answer);
  return found(status) ? peek(answer) >>> 0 : null;
}

/** One direction for each step. With the first position, that is all of the path. */
export function condense(positions: Positions): Uint8Array;
export function condense(positions: Positions, out: Uint8Array): number;
export function condense(positions: Positions, out?: Uint8Array): Uint8Array | number {
  return scoped(() => {
    const [address, count] = pushPositions(positions);
    const lister: Lister = (path, ...room) => c.tac_screeps_condense(path, count, ...room);
    return deliver(UINT8, list(lister, address, 1), 1, out);
  });
}

/** The packed positions of a condensed path, the origin included. */
export function expand(origin: Position, directions: Bytes): Uint32Array;
export function expand(origin: Position, directions: Bytes, out: Uint32Array): number;
export function expand(
  origin: Position,
  directions: Bytes,
  out?: Uint32Array,
): Uint32Array | number {
  return scoped(() => {
    const count = countOf(UINT8, directions, "directions");
    const steps = pushNumbers(UINT8, directions, count, "directions");
    const lister: Lister = (start, ...room) => c.tac_screeps_expand(start, steps, count, ...room);
    return deliver(UINT32, list(lister, packed(origin, "origin"), 4), 1, out);
  });
}

/** The move that a creep on or beside the path should make on this tick. */
export function follow(
  positions: Positions,
  at: Position,
  cursor: Cursor = new Cursor(),
): Direction | Standstill {
  return scoped(() => {
    const [address, count] = pushPositions(positions);
    const place = pushCursor(cursor);
    const direction = push(4);
    const outcome = c.tac_screeps_follow(address, count, packed(at, "at"), place, direction);
    return advance(cursor, place, outcome) ?? peek(direction);
  });
}
