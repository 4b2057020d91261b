// The C API as it is. A pointer is an address, a struct that C takes by value is passed by its
// address too, and a 64-bit integer is a bigint. Nothing here guards against a wrong address.
import { free, malloc } from "../calls.js";
import { uint32 } from "../checks.js";
import { layouts, type Functions } from "../generated/declarations.js";
import { pushPiece, type Piece } from "../piece.js";
import { scoped } from "../scratch.js";
import { bytes, library } from "../wasm.js";
import { guardedRaw, type Callable } from "./hooks.js";
import { sizeOf, write, type Members, type StructName } from "./structs.js";

export { constants, hookTypes, layouts } from "../generated/declarations.js";
export type { Functions, Hooks, Structs } from "../generated/declarations.js";
export { check, text } from "../wasm.js";
export { hook, releaseHook } from "./hooks.js";
export { read, write, type Members, type StructName } from "./structs.js";

let all: Functions | undefined;

/** Every function of the headers, by its C name. */
export function functions(): Functions {
  if (all) return all;
  library.tac_version(); // which throws if the library is not loaded
  const exported = Object.entries(library).filter(([name]) => name.startsWith("tac_"));
  const wrapped = exported.map(([name, call]) => [name, guardedRaw(call as Callable)]);
  return (all = Object.fromEntries(wrapped) as Functions);
}

/** Zeroed memory, which is yours until you `release` it. */
export function allocate(size: number): number {
  const address = malloc(uint32(size, "size"));
  bytes().fill(0, address, address + size);
  return address;
}

export function release(address: number): void {
  free(uint32(address, "address"));
}

/** A struct in new memory. Its `size` is set, and the members that you leave out are zero. */
export function create<Name extends StructName>(name: Name, members: Members<Name> = {}): number {
  const size = sizeOf(name);
  const address = allocate(size);
  try {
    write(name, address, "size" in layouts[name].members ? { size, ...members } : members);
  } catch (error) {
    release(address);
    throw error;
  }
  return address;
}

/** All of wasm memory. Any call may grow that and so empty this buffer: ask again after each. */
export function memory(): ArrayBuffer {
  return library.memory.buffer;
}

/** Calls `use` with the address of the piece as a tac_piece, which lasts until it returns. */
export function withPiece<Result>(piece: Piece, use: (address: number) => Result): Result {
  return scoped(() => use(pushPiece(piece)));
}
