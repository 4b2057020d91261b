// Whole maps, copied into wasm memory and out of it.
import {
  INT32,
  UINT8,
  checkRoom,
  copyOut,
  countOf,
  exactly,
  pushNumbers,
  type Element,
  type Typed,
} from "./arrays.js";
import type { Kind } from "./kinds.js";
import { outbox, scoped } from "./scratch.js";
import type { Slot } from "./slot.js";
import type { Bytes, Integers } from "./types.js";
import { check, type c } from "./wasm.js";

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

/** Adds a reach's or a field's influence to a whole map, and returns that. */
export function addToCells(
  add: typeof c.tac_reach_add_influence,
  slot: Slot,
  kind: Kind,
  weights: Integers,
  cells: Int32Array,
): Int32Array {
  checkRoom(INT32, cells, 0, "cells");
  const { tileCount } = slot.grid;
  return scoped(() => {
    const count = countOf(INT32, weights, "weights");
    const table = pushNumbers(INT32, weights, count, "weights");
    const sums = pushNumbers(INT32, cells, tileCount, "cells");
    check(add(slot.read(kind), table, count, sums, BigInt(4 * tileCount), 0));
    return copyOut(INT32, sums, tileCount, cells);
  });
}
