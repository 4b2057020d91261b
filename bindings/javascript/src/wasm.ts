// The one instance of the library, its memory and its errors.
import { constants, type Functions } from "./generated/declarations.js";
import { C } from "./generated/numbers.js";

/** @internal */
export interface Exports extends Functions {
  readonly memory: WebAssembly.Memory;
  readonly __indirect_function_table: WebAssembly.Table;
  readonly _initialize: () => void;
  readonly malloc: (size: number) => number;
  readonly free: (address: number) => void;
  readonly park_set: (set: number, bytes: number, capacity: number) => number;
  readonly unpark_set: (set: number, bytes: number) => number;
  readonly park_path: (path: number, bytes: number, capacity: number) => number;
  readonly unpark_path: (path: number, bytes: number) => number;
}

/** @internal */
export let c = new Proxy({} as Exports, {
  get() {
    throw new Error("tacgrid is not loaded: first `await load()`, or call `loadSync(bytes)`");
  },
});

let wordView = new Int32Array(0);
let byteView = new Uint8Array(0);

/** @internal */
export function adopt(exports: Exports): void {
  c = exports;
  c._initialize();
}

/** @internal Growth empties every view of memory, so keep none across a call into C. */
export function words(): Int32Array {
  if (wordView.length === 0) wordView = new Int32Array(c.memory.buffer);
  return wordView;
}

/** @internal */
export function bytes(): Uint8Array {
  if (byteView.length === 0) byteView = new Uint8Array(c.memory.buffer);
  return byteView;
}

/** @internal */
export function peek(address: number): number {
  return words()[address >> 2];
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

/** What the C library refused. A wrong type or range is a TypeError or a RangeError instead. */
export class TacgridError extends Error {
  override readonly name = "TacgridError";
  /** The negative tac_status. */
  readonly status: number;
  readonly code: ErrorCode;

  constructor(status: number, advice?: string) {
    super(text(c.tac_status_message(status)) + (advice === undefined ? "" : `: ${advice}`));
    this.status = status;
    this.code = codes.get(status) as ErrorCode;
  }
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

/** @internal */
export function malloc(size: number): number {
  const address = size < 2 ** 31 ? c.malloc(size) : 0;
  if (address === 0) throw new TacgridError(C.ERR_NO_MEMORY);
  return address;
}
