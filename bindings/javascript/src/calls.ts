// The functions of the module, each under its guard. The native layer calls C only through these.
import { guarded } from "./generated/guarded.js";
import { C } from "./generated/numbers.js";
import { begin, beginChange, beginUnowned, end, endChange } from "./guard.js";
import { TacgridError, library } from "./wasm.js";

function parking(name: "park_set" | "park_path") {
  return (object: number, bytes: number, capacity: number): number => {
    begin();
    return end(library[name](object, bytes, capacity));
  };
}

function unparking(name: "unpark_set" | "unpark_path") {
  return (object: number, bytes: number): number => {
    beginChange(object);
    return endChange(library[name](object, bytes));
  };
}

export const c = guarded;
export const parkSet = parking("park_set");
export const parkPath = parking("park_path");
export const unparkSet = unparking("unpark_set");
export const unparkPath = unparking("unpark_path");

export function malloc(size: number): number {
  beginUnowned();
  const address = end(size < 2 ** 31 ? library.malloc(size) : 0);
  if (address === 0) throw new TacgridError(C.ERR_NO_MEMORY);
  return address;
}

export function free(address: number): void {
  begin();
  library.free(address);
  end(0);
}

/** Frees an object without reading it. */
export function discard(object: number): void {
  begin();
  library.heap_discard_object(object);
  end(0);
}
