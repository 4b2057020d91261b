// Keeps the wasm memory of sets and paths bounded.
//
// A program makes these by the thousand and drops them, but no finalizer runs during a synchronous
// loop, and some hosts have none. So only the newest live in wasm memory. The oldest is parked:
// copied into an array that the garbage collector owns, and brought back if it is used again. Its
// C object goes to the newcomer.
import type { Grid } from "./grid.js";
import { answer, created, isInScope } from "./scratch.js";
import { Slot, gridLike, type ParkableKind } from "./slot.js";

const BUDGET = 4 << 20;
const LEAST_WEIGHT = BUDGET / 128;
const MOST_WEIGHT = BUDGET / 16;

const residents: Slot[] = [];
let load = 0;

function weightOf(slot: Slot): number {
  const size = (slot.kind as ParkableKind).weigh(slot.grid);
  return Math.min(Math.max(size, LEAST_WEIGHT), MOST_WEIGHT);
}

function admit(slot: Slot): void {
  residents.push(slot);
  load += weightOf(slot);
}
Slot.onReturn = admit;

/** Returns a C object that is spare as a result, if one suits, or 0. */
function makeRoom(kind: ParkableKind, grid: Grid): number {
  while (load >= BUDGET) {
    const oldest = residents[0];
    const pointer = oldest.park();
    residents.shift();
    load -= weightOf(oldest);
    if (pointer === 0) continue;
    if (load < BUDGET && oldest.kind === kind && oldest.grid.key === grid.key) return pointer;
    oldest.kind.destroy(pointer);
  }
  return 0;
}

/** An empty set or path. Outside a scope this may park any other, so call it first. */
export function newResident(kind: ParkableKind, grid: Grid): Slot {
  const spare = isInScope() ? 0 : makeRoom(kind, grid);
  if (spare !== 0) kind.clear(spare);
  const slot = new Slot(kind, grid, spare || created(kind.create(gridLike(grid), answer)));
  admit(slot);
  return slot;
}
