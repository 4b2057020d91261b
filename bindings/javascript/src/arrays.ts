// Arrays of numbers, copied into wasm memory and out of it.
import { describe, isArray, lengthOfArray, wrongInteger, wrongType } from "./checks.js";
import { C } from "./generated/numbers.js";
import { answer, outbox, outboxSize, push } from "./scratch.js";
import { bytes, check, peek, words } from "./wasm.js";

export type Typed = Uint8Array | Uint16Array | Int32Array | Uint32Array | Float64Array;

export interface Element<Numbers extends Typed> {
  readonly name: string;
  readonly size: number;
  readonly min: number;
  readonly max: number;
  readonly Class: {
    new (length: number): Numbers;
    new (buffer: ArrayBufferLike): Numbers;
  };
  memory: Numbers;
  /** Parts of `memory` that were copied out before. */
  readonly views: Numbers[];
}

const VIEW_COUNT = 2048;

function element<Numbers extends Typed>(
  Class: Element<Numbers>["Class"],
  min: number,
  max: number,
): Element<Numbers> {
  const memory = new Class(0);
  return {
    name: memory[Symbol.toStringTag],
    size: memory.BYTES_PER_ELEMENT,
    min,
    max,
    Class,
    memory,
    views: new Array<Numbers>(VIEW_COUNT).fill(memory),
  };
}

export const UINT8 = element<Uint8Array>(Uint8Array, 0, 0xff);
export const UINT16 = element<Uint16Array>(Uint16Array, 0, 0xffff);
export const INT32 = element<Int32Array>(Int32Array, -(2 ** 31), 2 ** 31 - 1);
export const UINT32 = element<Uint32Array>(Uint32Array, 0, 0xffffffff);
export const FLOAT64 = element<Float64Array>(Float64Array, -Infinity, Infinity);

// The language's own getters and methods work on arrays of any realm, and no subclass can alter
// what they say.
const typedPrototype = Object.getPrototypeOf(Int32Array.prototype) as Int32Array;
function getter(key: PropertyKey): unknown {
  return (Object.getOwnPropertyDescriptor(typedPrototype, key) as { get: unknown }).get;
}
const nameGetter = getter(Symbol.toStringTag) as (this: unknown) => string | undefined;
const lengthGetter = getter("length") as (this: Typed) => number;

export function is<Numbers extends Typed>(
  type: Element<Numbers>,
  value: unknown,
): value is Numbers {
  return nameGetter.call(value) === type.name;
}

export function lengthOf(array: Typed): number {
  return lengthGetter.call(array);
}

function memoryAs<Numbers extends Typed>(type: Element<Numbers>): Numbers {
  if (type.memory.length === 0) type.memory = new type.Class(bytes().buffer);
  return type.memory;
}

/** The length of a typed array of this type, or of an Int32Array or a plain one. */
export function countOf<Numbers extends Typed>(
  type: Element<Numbers>,
  values: unknown,
  name: string,
): number {
  if (is(type, values) || is(INT32, values)) return lengthOf(values);
  if (isArray(values)) return lengthOfArray(values, name);
  throw wrongType(name, `${describe(type.memory)} or an array of numbers`, values);
}

/** Puts exactly `count` numbers on the stack. */
export function pushNumbers<Numbers extends Typed>(
  type: Element<Numbers>,
  values: unknown,
  count: number,
  name: string,
): number {
  const given = countOf(type, values, name);
  if (given !== count) throw new RangeError(`${name} must have ${count} entries, not ${given}`);
  const address = push(count * type.size);
  const start = address / type.size;
  if (is(type, values)) {
    memoryAs(type).set(values, start);
    return address;
  }
  for (let i = 0; i < count; i++) {
    const value = (values as unknown[])[i];
    if (
      typeof value !== "number" ||
      !Number.isInteger(value) ||
      value < type.min ||
      value > type.max
    )
      throw wrongInteger(value, `${name}[${i}]`, type.min, type.max);
    memoryAs(type)[start + i] = value;
  }
  return address;
}

export function checkRoom<Numbers extends Typed>(
  type: Element<Numbers>,
  out: unknown,
  count: number,
  name = "out",
): asserts out is Numbers {
  if (!is(type, out)) throw wrongType(name, describe(type.memory), out);
  if (lengthOf(out) < count)
    throw new RangeError(`${name} needs room for ${count} entries, and has ${lengthOf(out)}`);
}

/** `out` if it has exactly `count` entries, or a new array without it. */
export function exactly<Numbers extends Typed>(
  type: Element<Numbers>,
  out: Numbers | undefined,
  count: number,
  name = "out",
): Numbers {
  if (out === undefined) return new type.Class(count);
  checkRoom(type, out, 0, name);
  if (lengthOf(out) === count) return out;
  throw new RangeError(`${name} must have ${count} entries, not ${lengthOf(out)}`);
}

/** A block copy needs a view of its own length, which is slower to make than most are to copy. */
function viewOf<Numbers extends Typed>(
  type: Element<Numbers>,
  address: number,
  count: number,
): Numbers {
  const place = (count + (address >> 4)) & (VIEW_COUNT - 1);
  const view = type.views[place];
  if (view.length === count && view.byteOffset === address) return view;
  const start = address / type.size;
  return (type.views[place] = memoryAs(type).subarray(start, start + count) as Numbers);
}

// Below this, a loop is quicker than a block copy.
const SHORT_COPY = 20;

export function copyOut<Numbers extends Typed>(
  type: Element<Numbers>,
  address: number,
  count: number,
  out: Numbers,
): Numbers {
  if (count < SHORT_COPY && type.size === 4) {
    const memory = words();
    for (let i = 0; i < count; i++) out[i] = memory[(address >> 2) + i];
  } else if (count > 0) {
    typedPrototype.set.call(out, viewOf(type, address, count));
  }
  return out;
}

/** A C function that lists what an object holds. */
export type Lister = (object: number, buffer: number, capacity: number, count: number) => number;

/** Lists entries of `size` bytes into the outbox, and counts them. */
export function list(lister: Lister, object: number, size: number): number {
  const status = lister(object, outbox(0), (outboxSize / size) | 0, answer);
  if (status !== C.ERR_BUFFER) check(status);
  else check(lister(object, outbox(peek(answer) * size), peek(answer), answer));
  return peek(answer);
}

/** The outbox's `count` entries of `width` numbers: in a new array, or in `out` and counted. */
export function deliver<Numbers extends Typed>(
  type: Element<Numbers>,
  count: number,
  width: number,
  out: Numbers | undefined,
): Numbers | number {
  const length = count * width;
  if (out === undefined) return copyOut(type, outbox(0), length, new type.Class(length));
  checkRoom(type, out, length);
  copyOut(type, outbox(0), length, out);
  return count;
}

/** The outbox's unsigned words: in a plain array, or in `out` and counted. */
export function deliverWords(count: number, out: Uint32Array | undefined): number[] | number {
  if (out !== undefined) return deliver(UINT32, count, 1, out) as number;
  const numbers: number[] = [];
  for (let i = 0; i < count; i++) numbers.push(peek(outbox(0) + 4 * i) >>> 0);
  return numbers;
}
