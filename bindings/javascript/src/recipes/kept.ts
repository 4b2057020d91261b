// The arrays in which recipes keep their notes.
import { push } from "../scratch.js";
import { bytes, check } from "../wasm.js";

type Kept = Uint8Array | Uint16Array;

/** A C function that reads or writes a whole map. */
export type Transfer = (object: number, cells: number, size: bigint, strides: number) => number;

/** A copy of some of wasm memory. */
export function keep(address: number, size: number): Uint8Array {
  return bytes().slice(address, address + size);
}

/** A copy of a whole map of bytes that C writes. */
export function keepExport(transfer: Transfer, object: number, count: number): Uint8Array {
  const cells = push(count);
  check(transfer(object, cells, BigInt(count), 0));
  return keep(cells, count);
}

/** Puts such a copy on the stack. */
export function pushKept(kept: Kept): number {
  const address = push(kept.byteLength);
  bytes().set(new Uint8Array(kept.buffer), address);
  return address;
}

export function importKept(transfer: Transfer, object: number, kept: Kept): void {
  check(transfer(object, pushKept(kept), BigInt(kept.byteLength), 0));
}

// A copy of an object takes its source's arrays as they are, and whoever next writes one copies it.
const shared = new WeakSet<Kept>();

export function share<Cells extends Kept>(kept: Cells): Cells {
  shared.add(kept);
  return kept;
}

export function writable<Cells extends Kept>(kept: Cells): Cells {
  return shared.has(kept) ? (kept.slice() as Cells) : kept;
}
