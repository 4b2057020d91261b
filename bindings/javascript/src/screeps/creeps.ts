// Bodies, and how long they take.
import { UINT32, UINT8, countOf, pushNumbers } from "../arrays.js";
import { c } from "../calls.js";
import { OptionNames, isObject, positive, uint32, wrongType } from "../checks.js";
import { tac_body, tac_screeps_creep, tac_travel } from "../generated/numbers.js";
import { answer, push, pushStruct, scoped } from "../scratch.js";
import type { Bytes } from "../types.js";
import { check, peek, poke } from "../wasm.js";

/** Counts of a creep's parts. */
export interface Creep {
  /** All of them. */
  parts: number;
  /** MOVE parts, dead or alive. */
  move: number;
  /** CARRY parts that hold nothing. */
  emptyCarry?: number;
  /** Multiplies the MOVE parts that are not counted below. */
  boost?: number;
  /** Of `move`, those with no hits. */
  deadMove?: number;
  /** Of `move`, the live ones with a boost of 2, of 3 and of 4. */
  boostedMove?: readonly [number, number, number];
}

/** A step takes max(1, ceil(weight * level / recovery)) ticks. */
export interface Body {
  readonly weight: number;
  readonly recovery: number;
}

export interface Travel {
  /** The first tick of the last step. */
  readonly arrival: number;
  /** The last tick of the last step. */
  readonly rested: number;
}

const CREEP = new OptionNames<Creep>("a creep", [
  "parts",
  "move",
  "emptyCarry",
  "boost",
  "deadMove",
  "boostedMove",
]);

export function body(creep: Creep): Body {
  const {
    parts,
    move,
    emptyCarry = 0,
    boost,
    deadMove = 0,
    boostedMove = [0, 0, 0],
  } = CREEP.check(creep);
  return scoped(() => {
    const struct = pushStruct(tac_screeps_creep.sizeof);
    poke(struct + tac_screeps_creep.parts, uint32(parts, "parts"));
    poke(struct + tac_screeps_creep.move, uint32(move, "move"));
    poke(struct + tac_screeps_creep.empty_carry, uint32(emptyCarry, "emptyCarry"));
    poke(struct + tac_screeps_creep.boost, positive(boost, "boost"));
    poke(struct + tac_screeps_creep.dead_move, uint32(deadMove, "deadMove"));
    const boosted = pushNumbers(UINT32, boostedMove, 3, "boostedMove");
    for (const offset of [0, 4, 8])
      poke(struct + tac_screeps_creep.boosted_move + offset, peek(boosted + offset));
    check(c.tac_screeps_body(struct, answer));
    return {
      weight: peek(answer + tac_body.weight) >>> 0,
      recovery: peek(answer + tac_body.recovery) >>> 0,
    };
  });
}

/** @internal */
export function pushBody(body: Body): number {
  if (!isObject(body)) throw wrongType("body", "{weight, recovery}", body);
  const struct = push(tac_body.sizeof);
  poke(struct + tac_body.weight, uint32(body.weight, "body.weight"));
  poke(struct + tac_body.recovery, uint32(body.recovery, "body.recovery", 1));
  return struct;
}

function ticksAt(address: number): number {
  const ticks = (peek(address + 4) >>> 0) * 2 ** 32 + (peek(address) >>> 0);
  if (!Number.isSafeInteger(ticks)) throw new RangeError("the ticks are too many for a number");
  return ticks;
}

/** @internal What a call with this status has left in `answer`. */
export function travelOf(status: number): Travel {
  check(status);
  return {
    arrival: ticksAt(answer + tac_travel.arrival),
    rested: ticksAt(answer + tac_travel.rested),
  };
}

/** The ticks over one fatigue level for each step. `World.travelTime` also counts waits at exits. */
export function travelTime(levels: Bytes, body: Body): Travel {
  return scoped(() => {
    const count = countOf(UINT8, levels, "levels");
    const address = pushNumbers(UINT8, levels, count, "levels");
    return travelOf(c.tac_travel_time(address, count, pushBody(body), answer));
  });
}
