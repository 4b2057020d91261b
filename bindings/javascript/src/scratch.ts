// The wasm memory through which arguments go in and answers come out.
//
// Reading an argument can run the caller's code, by a getter or a proxy, and that can call the
// library. So a call that reads and writes by turns does so in a scope: its arguments go on a
// stack, and until the outermost scope ends no C object is destroyed or parked. A call that has
// read all its arguments already, and names at most one set or path, needs no scope, and may use
// the registers and the outbox.
import { c, check, malloc, peek, words } from "./wasm.js";

const STACK_SIZE = 1 << 16;
const REGISTER_SIZE = 32;

export let context = 0;
/** Registers: two for small arguments, and one for a small answer. */
export let first = 0;
export let second = 0;
export let answer = 0;

let top = 0;
let stackEnd = 0;
let depth = 0;
const blocks: number[] = [];
const postponed: (() => void)[] = [];
let isTidy = true;

let outboxAddress = 0;
export let outboxSize = 0;

export function startScratch(): void {
  first = malloc(3 * REGISTER_SIZE + STACK_SIZE);
  second = first + REGISTER_SIZE;
  answer = second + REGISTER_SIZE;
  top = answer + REGISTER_SIZE;
  stackEnd = top + STACK_SIZE;
  context = created(c.tac_context_create(0, answer));
  outbox(STACK_SIZE);
}

/** The object that a create function has left in `answer`. */
export function created(status: number): number {
  check(status);
  return peek(answer);
}

/** Starts a scope, which `leave` must end, in a `finally`. */
export function enter(): number {
  depth++;
  return top;
}

export function leave(mark: number): void {
  top = mark;
  if (--depth === 0 && !isTidy) tidy();
}

function tidy(): void {
  isTidy = true;
  while (blocks.length > 0) c.free(blocks.pop() ?? 0);
  while (postponed.length > 0) postponed.pop()?.();
}

/** A scope for calls that can afford a closure. */
export function scoped<Result>(work: () => Result): Result {
  const mark = enter();
  try {
    return work();
  } finally {
    leave(mark);
  }
}

export function isInScope(): boolean {
  return depth > 0;
}

export function afterScopes(work: () => void): void {
  postponed.push(work);
  isTidy = false;
}

/** Memory that lasts as long as the scope, and holds anything. */
export function push(size: number): number {
  if (size > stackEnd - top) return pushBlock(size);
  const address = top;
  top += (size + 7) & ~7;
  return address;
}

function pushBlock(size: number): number {
  const address = malloc(size);
  blocks.push(address);
  isTidy = false;
  return address;
}

/** A struct of zeros that leads with its size. */
export function pushStruct(size: number): number {
  const address = push(size);
  clearStruct(address, size);
  return address;
}

/** Returns the view of memory, for more writes. */
export function clearStruct(address: number, size: number): Int32Array {
  const memory = words();
  const start = address >> 2;
  memory[start] = size;
  for (let i = 1; i < size >> 2; i++) memory[start + i] = 0;
  return memory;
}

/** Memory for a large answer. Ask for it after every other argument, and read it at once. */
export function outbox(size: number): number {
  if (size > outboxSize) {
    const roomy = Math.ceil(size / STACK_SIZE) * STACK_SIZE;
    const larger = malloc(roomy);
    c.free(outboxAddress);
    outboxAddress = larger;
    outboxSize = roomy;
  }
  return outboxAddress;
}
