// Keeps the wasm memory of sets and paths bounded.
//
// A program makes these by the thousand and drops them, but no finalizer runs during a synchronous
// loop, and some hosts have none. So only the newest live in wasm memory. The oldest is parked:
// copied into an array that the garbage collector owns, and brought back if it is used again. Its
// C object goes to the newcomer.
import { UINT8, copyOut } from "./arrays.js";
import type { Grid } from "./grid.js";
import { gridLike, type ParkableKind } from "./kinds.js";
import { answer, created, outbox, outboxSize } from "./scratch.js";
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
  const weight = weightOf(slot);
  residents.push(slot);
  load += weight;
}

/** Parks the oldest until there is room. Returns a spare C object if one suits, or 0. */
function makeRoom(kind: ParkableKind, grid: Grid): number {
  while (load >= BUDGET) {
    const oldest = residents[0];
    const weight = weightOf(oldest);
    const pointer = oldest.park();
    residents.shift();
    load = residents.length === 0 ? 0 : load - weight;
    if (pointer === 0) continue;
    if (load < BUDGET && oldest.kind === kind && oldest.grid.key === grid.key) return pointer;
    oldest.kind.destroy(pointer);
  }
  return 0;
}

/** An empty C object. */
export function vacancy(kind: ParkableKind, grid: Grid): number {
  const spare = makeRoom(kind, grid);
  if (spare === 0) return created(kind.create(gridLike(grid), answer));
  kind.clear(spare);
  return spare;
}

const SLAB_SIZE = 1 << 14;
let slab = new ArrayBuffer(0);
let slabUsed = 0;

/** A buffer is slow to make, so small arrays share one. */
function parkingSpace(size: number): Uint8Array {
  if (size > SLAB_SIZE / 4) return new Uint8Array(size);
  if (slabUsed + size > slab.byteLength) {
    slab = new ArrayBuffer(SLAB_SIZE);
    slabUsed = 0;
  }
  slabUsed += size;
  return new Uint8Array(slab, slabUsed - size, size);
}

/** A copy of a set or a path: at the start of `room` if it fits there. */
export function parked(kind: ParkableKind, pointer: number, room?: Uint8Array): Uint8Array {
  const size = kind.park(pointer, outbox(0), outboxSize);
  if (size > outboxSize) kind.park(pointer, outbox(size), size);
  return copyOut(UINT8, outbox(0), size, room && room.length >= size ? room : parkingSpace(size));
}
