import { NO_OPTIONS, OptionNames, flag, uint32, wrongType } from "./checks.js";
import { C, tac_cursor } from "./generated/numbers.js";
import { push } from "./scratch.js";
import { check, peek, poke } from "./wasm.js";

export type CursorOptions = Partial<Cursor>;

const OPTIONS = new OptionNames<CursorOptions>("Cursor", ["index", "backward"]);

/** A walker's place on a path, which `follow` keeps. */
export class Cursor {
  /** The tile that the walker was last sent to. */
  index: number | null;
  /** Change it to turn round. */
  backward: boolean;

  constructor(options: CursorOptions = NO_OPTIONS) {
    const { index = null, backward = false } = OPTIONS.check(options);
    this.index = index;
    this.backward = backward;
    Object.seal(this);
  }
}

/** What `follow` says when there is no step to take. */
export type Standstill = "arrived" | "offPath";

/** @internal */
export function pushCursor(cursor: Cursor): number {
  if (!(cursor instanceof Cursor)) throw wrongType("cursor", "of type Cursor", cursor);
  const { index, backward } = cursor;
  const struct = push(tac_cursor.sizeof);
  poke(struct + tac_cursor.index, index === null ? C.NO_INDEX : uint32(index, "cursor.index"));
  poke(struct + tac_cursor.heading, flag(backward, "cursor.backward", C.BACKWARD));
  return struct;
}

/** @internal Moves the cursor as C did, and says whether the walker has a step to take. */
export function advance(cursor: Cursor, struct: number, outcome: number): Standstill | null {
  check(outcome);
  const index = peek(struct + tac_cursor.index) >>> 0;
  cursor.index = index === C.NO_INDEX ? null : index;
  if (outcome === C.FOLLOW_STEP) return null;
  return outcome === C.FOLLOW_ARRIVED ? "arrived" : "offPath";
}
