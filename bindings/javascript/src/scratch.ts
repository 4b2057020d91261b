// The wasm memory through which arguments go in and answers come out.
//
// Reading an argument can run the caller's code, by a getter or a proxy, and that can call the
// library. So a call that reads and writes by turns does so in a scope: its arguments go on a
// stack, and the objects that it holds are neither destroyed nor parked until it ends. A call that
// has read all its arguments already, and names at most one set or path, needs no scope, and may
// use the registers and the outbox.
//
// The scope of a killed script looks just like one that waits for a getter. So it stays open, and
// keeps only what it holds, until it is certain that nothing waits.
import { free, malloc } from "./calls.js";
import { kills, settle } from "./guard.js";
import { check, peek, words } from "./wasm.js";

const STACK_SIZE = 1 << 16;
const REGISTER_SIZE = 32;

/** Registers: two for small arguments, and one for a small answer. */
export let first = 0;
export let second = 0;
export let answer = 0;

/** One serves every call at its depth. */
export class Scope {
  /** Changes whenever it ends. */
  turn = 0;
  bottom = 0;
  /** What must wait until it ends. */
  readonly chores: (() => void)[] = [];
}

let top = 0;
let stackEnd = 0;
const scopes: Scope[] = [];
let depth = 0;
let killsSeen = 0;
let isSweepQueued = false;

let outboxAddress = 0;
export let outboxSize = 0;

export function startScratch(): void {
  first = malloc(3 * REGISTER_SIZE + STACK_SIZE);
  second = first + REGISTER_SIZE;
  answer = second + REGISTER_SIZE;
  top = answer + REGISTER_SIZE;
  stackEnd = top + STACK_SIZE;
  outboxAddress = malloc(STACK_SIZE);
  outboxSize = STACK_SIZE;
}

/** The object that a create function has left in `answer`. */
export function created(status: number): number {
  check(status);
  return peek(answer);
}

/** Starts a scope, which `leave` must end, in a `finally`. */
export function enter(): number {
  settle();
  if (depth !== 0 || killsSeen !== kills) endDeadScopes();
  const scope = (scopes[depth] ??= new Scope());
  scope.bottom = top;
  return depth++;
}

export function leave(mark: number): void {
  while (depth > mark) {
    const scope = scopes[depth - 1];
    scope.turn++;
    while (scope.chores.length > 0) scope.chores.pop()?.();
    top = scope.bottom;
    depth--;
  }
}

/** No scope is alive after a kill, nor when a promise's callback starts. */
function endDeadScopes(): void {
  if (killsSeen !== kills) {
    leave(0);
    killsSeen = kills;
    isSweepQueued = false;
  } else if (!isSweepQueued) {
    void Promise.resolve().then(sweep);
    isSweepQueued = true;
  }
}

function sweep(): void {
  isSweepQueued = false;
  if (depth === 0) return;
  settle();
  leave(0);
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

/** The caller must be in one. */
export function currentScope(): Scope {
  return scopes[depth - 1];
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
  currentScope().chores.push(() => free(address));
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
    const smaller = outboxAddress;
    outboxAddress = larger;
    outboxSize = roomy;
    free(smaller);
  }
  return outboxAddress;
}
