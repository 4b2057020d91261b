// The one instance of the library, its memory and its errors.
import { constants, type Functions } from "./generated/declarations.js";
import { C } from "./generated/numbers.js";

/** @internal */
export interface Exports extends Functions {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  readonly __stack_pointer: WebAssembly.Global;
  readonly _initialize: () => void;
  readonly malloc: (size: number) => number;
  readonly free: (address: number) => void;
  readonly park_set: (set: number, bytes: number, capacity: number) => number;
  readonly unpark_set: (set: number, bytes: number) => number;
  readonly park_path: (path: number, bytes: number, capacity: number) => number;
  readonly unpark_path: (path: number, bytes: number) => number;
  readonly heap_owner: () => number;
  readonly heap_own_by_number: (number: number) => void;
  readonly heap_recover: () => void;
  readonly heap_discard_number: (number: number) => void;
  readonly heap_discard_object: (object: number) => void;
  readonly create_context: () => number;
}

/** @internal Unguarded: see calls.ts. */
export let library = new Proxy({} as Exports, {
  get() {
    throw new Error("tacgrid is not loaded: first `await load()`, or call `loadSync(bytes)`");
  },
});

let wordView = new Int32Array(0);
let byteView = new Uint8Array(0);
let stackTop = 0;
let heapOwner = 0;

/** @internal */
export function adopt(exports: Exports): void {
  exports._initialize();
  stackTop = exports.__stack_pointer.value as number;
  const address = exports.heap_owner();
  // A load that was killed may have left views of another instance.
  wordView = new Int32Array(0);
  byteView = new Uint8Array(0);
  heapOwner = address;
  library = exports;
}

/** @internal */
export function resetStack(): void {
  library.__stack_pointer.value = stackTop;
}

/** @internal As in glue/heap.h. */
export const OWNER_NONE = 0;

/** @internal */
export function ownAllocations(owner: number): void {
  poke(heapOwner, owner);
}

/** @internal Growth empties every view of memory, so keep none across a call into C. */
export function words(): Int32Array {
  if (wordView.length === 0) wordView = new Int32Array(library.memory.buffer);
  return wordView;
}

/** @internal */
export function bytes(): Uint8Array {
  if (byteView.length === 0) byteView = new Uint8Array(library.memory.buffer);
  return byteView;
}

/** @internal */
export function peek(address: number): number {
  return words()[address >> 2];
}

/** @internal An int64, which is rounded past 2 ** 53. */
export function peekWide(address: number): number {
  return peek(address + 4) * 2 ** 32 + (peek(address) >>> 0);
}

/** @internal */
export function poke(address: number, value: number): void {
  words()[address >> 2] = value;
}

/** The C string at an address. */
export function text(address: number): string {
  const memory = bytes();
  return String.fromCharCode(...memory.subarray(address, memory.indexOf(0, address)));
}

type CodeOf<Name> = Name extends `TAC_ERR_${infer Code}` ? Code : never;

/** A status of the C library, without its TAC_ERR prefix. */
export type ErrorCode = CodeOf<keyof typeof constants>;

const codes = new Map<number, string>(
  Object.entries(constants)
    .filter(([name]) => name.startsWith("TAC_ERR_"))
    .map(([name, status]) => [status, name.slice("TAC_ERR_".length)]),
);

const FREE_SOME = "garbage is not freed during a synchronous loop, so reuse objects or free() them";

/** What the C library refused. A wrong type or range is a TypeError or a RangeError instead. */
export class TacgridError extends Error {
  override readonly name = "TacgridError";
  /** The negative tac_status. */
  readonly status: number;
  readonly code: ErrorCode;

  constructor(status: number, advice = status === C.ERR_NO_MEMORY ? FREE_SOME : undefined) {
    super(text(library.tac_status_message(status)) + (advice === undefined ? "" : `: ${advice}`));
    this.status = status;
    this.code = codes.get(status) as ErrorCode;
  }
}

/** A killed script left the object half written. The message says what makes it whole. */
export class InterruptedError extends Error {
  override readonly name = "InterruptedError";
}

/** Returns what a C function returned, or throws it as a TacgridError if it is negative. */
export function check(status: number): number {
  if (status < 0) throw new TacgridError(status);
  return status;
}

/** @internal As check, but says what to do about one status. */
export function advised(status: number, cause: number, advice: string): number {
  if (status === cause) throw new TacgridError(status, advice);
  return check(status);
}

/** @internal As check, but having no path is an ordinary outcome. */
export function found(status: number): boolean {
  return status !== C.ERR_NO_PATH && check(status) >= 0;
}
