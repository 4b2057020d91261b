// A chunk of its own, which a program that loads the library from elsewhere never fetches.
import bytes from "./tacgrid.wasm";

export const binary: Uint8Array = bytes;
