// Whole maps, copied into wasm memory and out of it.
import { UINT8, copyOut, exactly, pushNumbers, type Element, type Typed } from "./arrays.js";
import type { Kind } from "./kinds.js";
import { outbox, scoped } from "./scratch.js";
import type { Slot } from "./slot.js";
import type { Bytes } from "./types.js";
import { check } from "./wasm.js";

/** A C function that reads or writes a whole map. */
type Transfer = (object: number, cells: number, size: bigint, strides: number) => number;

export function importCells(transfer: Transfer, slot: Slot, kind: Kind, cells: Bytes): void {
  const count = slot.grid.tileCount;
  scoped(() => {
    check(transfer(slot.write(kind), pushNumbers(UINT8, cells, count, "cells"), BigInt(count), 0));
  });
}

export function exportCells<Numbers extends Typed>(
  type: Element<Numbers>,
  transfer: Transfer,
  slot: Slot,
  kind: Kind,
  out: Numbers | undefined,
): Numbers {
  const count = slot.grid.tileCount;
  const cells = exactly(type, out, count);
  const object = slot.read(kind);
  const address = outbox(count * type.size);
  check(transfer(object, address, BigInt(count * type.size), 0));
  return copyOut(type, address, count, cells);
}
