// Whole maps, copied into wasm memory and out of it.
import {
  FLOAT64,
  INT32,
  UINT8,
  checkRoom,
  copyOut,
  countOf,
  exactly,
  is,
  pushNumbers,
  type Element,
  type Typed,
} from "./arrays.js";
import { isArray, wrongType } from "./checks.js";
import { C } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import type { Kind } from "./kinds.js";
import type { Transfer } from "./recipes/kept.js";
import { outbox, scoped } from "./scratch.js";
import type { Slot } from "./slot.js";
import type { Bytes, Integers, Values } from "./types.js";
import { check, poke, words } from "./wasm.js";

/** `load` takes the address of the cells, and returns a status. */
export function importCells(grid: Grid, cells: Bytes, load: (cells: number) => number): void {
  scoped(() => check(load(pushNumbers(UINT8, cells, grid.tileCount, "cells"))));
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

/** A reach's or a field's values. In doubles, a sum with UNREACHABLE cannot wrap to the least. */
export function exportValues(
  transfer: Transfer,
  slot: Slot,
  kind: Kind,
  out: Values | undefined,
): Values {
  if (is(INT32, out)) return exportCells(INT32, transfer, slot, kind, out);
  if (out !== undefined && !is(FLOAT64, out))
    throw wrongType("out", "a Float64Array or an Int32Array", out);
  const count = slot.grid.tileCount;
  const values = exactly(FLOAT64, out, count);
  const object = slot.read(kind);
  const address = outbox(4 * count);
  check(transfer(object, address, BigInt(4 * count), 0));
  return copyOut<Values>(INT32, address, count, values);
}

// No walk starts this low, but UNREACHABLE does end here once it has wrapped or been negated.
const LEAST_SEED = -(2 ** 31) + 2 ** 24;

/** A whole map of starting values, in which UNREACHABLE and all above it are no seed. */
export function pushSeedCells(cells: Integers | Float64Array, count: number): number {
  const seeds = is(FLOAT64, cells) || isArray(cells) ? Array.from(cells, capped) : cells;
  const address = pushNumbers(INT32, seeds, count, "seedCells");
  const memory = words();
  for (let i = 0; i < count; i++) {
    const seed = memory[(address >> 2) + i];
    if (seed < LEAST_SEED)
      throw new RangeError(`seedCells[${i}] is ${seed}: UNREACHABLE has wrapped or been negated`);
  }
  return address;
}

function capped(value: unknown): unknown {
  return typeof value === "number" && value > C.UNREACHABLE ? C.UNREACHABLE : value;
}

/** Fills a query's `extra` and its size. */
export function putExtra(address: number, sizeAddress: number, extra: Bytes, grid: Grid): void {
  poke(address, pushNumbers(UINT8, extra, grid.tileCount, "extra"));
  poke(sizeAddress, grid.tileCount);
}

/** The last arguments of a C function that adds influence. */
type Influence = [weights: number, count: number, cells: number, size: bigint, strides: number];

/** Adds influence to a whole map, and returns that. `add` runs in a scope. */
export function addToCells(
  { tileCount }: Grid,
  weights: Integers,
  cells: Int32Array,
  add: (...influence: Influence) => number,
): Int32Array {
  checkRoom(INT32, cells, 0, "cells");
  return scoped(() => {
    const count = countOf(INT32, weights, "weights");
    const table = pushNumbers(INT32, weights, count, "weights");
    const sums = pushNumbers(INT32, cells, tileCount, "cells");
    check(add(table, count, sums, BigInt(4 * tileCount), 0));
    return copyOut(INT32, sums, tileCount, cells);
  });
}
