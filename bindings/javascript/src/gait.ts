import { OptionNames, flag, int32, needs, uint32 } from "./checks.js";
import { C, tac_gait } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { pushStruct } from "./scratch.js";
import type { Direction } from "./types.js";
import { poke } from "./wasm.js";

/** Makes a step depend on the walk so far. Unless it `alternates`, it steps only where it faces. */
export interface Gait {
  /** At the start; by default whichever suits. */
  facing?: Direction | null;
  /** Of turning to the next direction either way, 0 to 254. */
  turnCost?: number;
  /** Lets it step straight back and keep its facing, for this much more: 0 to 254. */
  reverseCost?: number | null;
  /** In place of a facing, on square8: every second diagonal costs twice, as in the 5-10-5 rule. */
  alternates?: boolean;
  /** With `alternates`: after an odd number, the first diagonal costs twice. */
  diagonalsMade?: number;
}

const GAIT = new OptionNames<Gait>("a gait", [
  "facing",
  "turnCost",
  "reverseCost",
  "alternates",
  "diagonalsMade",
]);
const MOST_COST = C.BLOCKED - 1;

/** @internal A threat that never moves has no costs, and so no grid. */
export function pushGait(gait: Gait, grid: Grid | undefined): number {
  const { facing, turnCost = 0, reverseCost, alternates, diagonalsMade = 0 } = GAIT.check(gait);
  const struct = pushStruct(tac_gait.sizeof);
  const flags =
    flag(alternates, "alternates", C.GAIT_ALTERNATES) | (reverseCost == null ? 0 : C.GAIT_REVERSES);
  poke(struct + tac_gait.flags, flags);
  poke(struct + tac_gait.facing, int32(facing ?? C.NO_DIRECTION, "facing"));
  poke(struct + tac_gait.turn_cost, uint32(turnCost, "turnCost", 0, MOST_COST));
  poke(struct + tac_gait.reverse_cost, uint32(reverseCost ?? 0, "reverseCost", 0, MOST_COST));
  poke(struct + tac_gait.diagonals_made, uint32(diagonalsMade, "diagonalsMade"));
  if (!alternates && diagonalsMade !== 0) throw needs("diagonalsMade", "alternates");
  if (alternates && (facing || turnCost !== 0 || reverseCost != null))
    throw new TypeError("a gait that alternates has no facing, turnCost or reverseCost");
  if (alternates && grid && grid.layout !== C.SQUARE8) throw needs("alternates", "a square8 grid");
  return struct;
}
