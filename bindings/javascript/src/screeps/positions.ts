// Rooms, and positions in them.
import { INT32, UINT32, is, lengthOf, list, pushNumbers } from "../arrays.js";
import { c } from "../calls.js";
import { describe, isInt32, isObject, lengthOfArray, uint32, wrongType } from "../checks.js";
import { tac_pos } from "../generated/numbers.js";
import { answer, first, outbox, push, second } from "../scratch.js";
import { putCoordinates, putTile, tileAt } from "../tiles.js";
import type { Tile } from "../types.js";
import { TacgridError, bytes, check, peek, poke, text } from "../wasm.js";

/** The game's RoomPosition is one. */
export interface RoomPosition {
  readonly x: number;
  readonly y: number;
  readonly roomName: string;
}

/** A RoomPosition, or one packed into a 32-bit integer, signed or not. */
export type Position = RoomPosition | number;
export type Positions = readonly Position[] | Uint32Array | Int32Array;

/** @internal Leaves the room in the `second` register, and changes no other. */
export function putRoom(name: string, argument: string): number {
  if (typeof name !== "string") throw wrongType(argument, "a room's name", name);
  const address = outbox(name.length + 1);
  const memory = bytes();
  for (let i = 0; i < name.length; i++) {
    const code = name.charCodeAt(i);
    // C must neither stop early nor see a letter in the low byte of another character.
    memory[address + i] = code > 0 && code < 0x80 ? code : 0xff;
  }
  memory[address + name.length] = 0;
  const status = c.tac_screeps_parse_room(address, second);
  if (status >= 0) return second;
  const error = new TacgridError(status);
  error.message += `: ${describe(name)}`;
  throw error;
}

/** A room's coordinates: En and Sn are n, and Wn and Nn are -n - 1. */
export function parseRoom(name: string): Tile {
  return tileAt(putRoom(name, "name"));
}

export function roomName(room: Tile): string {
  list(c.tac_screeps_room_name, putTile(first, room, "room"), 1);
  return text(outbox(0));
}

/** @internal */
export function packed(position: Position, name: string): number {
  // `| 0` and an Int32Array make the positions of East rooms negative, and keep their bits.
  if (isInt32(position)) return position >>> 0;
  if (typeof position === "number") return uint32(position, name);
  if (!isObject(position)) throw wrongType(name, "{x, y, roomName} or a packed position", position);
  const room = position.roomName;
  putCoordinates(first, position, name);
  check(c.tac_screeps_pack(putRoom(room, `${name}.roomName`), first, answer));
  return peek(answer) >>> 0;
}

/** The position as an unsigned integer. */
export function pack(position: Position): number {
  return packed(position, "position");
}

export function unpack(position: Position): RoomPosition {
  check(c.tac_screeps_unpack(pack(position), second, answer));
  const x = peek(answer + tac_pos.x);
  const y = peek(answer + tac_pos.y);
  return { x, y, roomName: roomName(tileAt(second)) };
}

/** The packed position with a fatigue level, 0 to 15, in its spare bits. */
export function withFatigue(position: Position, level: number): number {
  poke(answer, pack(position));
  check(c.tac_screeps_set_fatigue(answer, uint32(level, "level", 0, 15)));
  return peek(answer) >>> 0;
}

/** The level that `withFatigue` stored. */
export function fatigue(position: Position): number {
  return check(c.tac_screeps_get_fatigue(pack(position)));
}

/** @internal */
export function pushPositions(positions: Positions): [address: number, count: number] {
  if (is(UINT32, positions) || is(INT32, positions)) {
    const count = lengthOf(positions);
    return [
      pushNumbers<Uint32Array | Int32Array>(
        is(INT32, positions) ? INT32 : UINT32,
        positions,
        count,
        "positions",
      ),
      count,
    ];
  }
  const count = lengthOfArray(positions, "positions", "an array, a Uint32Array or an Int32Array");
  const address = push(4 * count);
  for (let i = 0; i < count; i++) poke(address + 4 * i, packed(positions[i], "positions"));
  return [address, count];
}
