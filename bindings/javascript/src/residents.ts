// Keeps the wasm memory of sets and paths bounded.
//
// A program makes these by the thousand and drops them, but no finalizer runs during a synchronous
// loop, and some hosts have none. So only the newest live in wasm memory. The oldest is parked:
// copied into an array that the garbage collector owns, and brought back if it is used again. Its
// C object goes to the newcomer.
import type { Grid } from "./grid.js";
import { gridLike, type ParkableKind } from "./kinds.js";
import { afterScopes, answer, created, isInScope } from "./scratch.js";
import type { Slot } from "./slot.js";

const BUDGET = 4 << 20;
const LEAST_WEIGHT = BUDGET / 128;
const MOST_WEIGHT = BUDGET / 16;

const residents: Slot[] = [];
let load = 0;

function weightOf(slot: Slot): number {
  const size = (slot.kind as ParkableKind).weigh(slot.grid);
  return Math.min(Math.max(size, LEAST_WEIGHT), MOST_WEIGHT);
}

export function admit(slot: Slot): void {
  residents.push(slot);
  load += weightOf(slot);
}

/** Parks the oldest until there is room. Returns a spare C object if one is wanted and suits, or 0. */
function makeRoom(kind?: ParkableKind, grid?: Grid): number {
  while (load >= BUDGET) {
    const oldest = residents[0];
    const pointer = oldest.park();
    residents.shift();
    load -= weightOf(oldest);
    if (pointer === 0) continue;
    if (load < BUDGET && oldest.kind === kind && oldest.grid.key === grid?.key) return pointer;
    oldest.kind.destroy(pointer);
  }
  return 0;
}

/** An empty C object. A scope may hold the pointer of any resident, so there parking must wait. */
export function vacancy(kind: ParkableKind, grid: Grid): number {
  if (isInScope()) {
    afterScopes(makeRoom);
  } else {
    const spare = makeRoom(kind, grid);
    if (spare !== 0) {
      kind.clear(spare);
      return spare;
    }
  }
  return created(kind.create(gridLike(grid), answer));
}

const SLAB_SIZE = 1 << 14;
let slab = new ArrayBuffer(0);
let slabUsed = 0;

/** A buffer is slow to make, so small arrays share one. */
export function parkingSpace(size: number): Uint8Array {
  if (size > SLAB_SIZE / 4) return new Uint8Array(size);
  if (slabUsed + size > slab.byteLength) {
    slab = new ArrayBuffer(SLAB_SIZE);
    slabUsed = 0;
  }
  slabUsed += size;
  return new Uint8Array(slab, slabUsed - size, size);
}
