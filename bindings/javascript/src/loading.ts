import { c } from "./calls.js";
import { wrongType } from "./checks.js";
import { C } from "./generated/numbers.js";
import { end } from "./guard.js";
import { outboxSize, startScratch } from "./scratch.js";
import { adopt, text, type Exports } from "./wasm.js";

/** The bytes of tacgrid.wasm, or a WebAssembly.Module of them. */
export type Binary = ArrayBuffer | ArrayBufferView | object;

export function isLoaded(): boolean {
  return outboxSize !== 0;
}

function isModule(source: unknown): boolean {
  return Object.prototype.toString.call(source) === "[object WebAssembly.Module]";
}

/** @internal */
export function isBinary(source: unknown): boolean {
  const isBuffer = Object.prototype.toString.call(source) === "[object ArrayBuffer]";
  return isBuffer || ArrayBuffer.isView(source) || isModule(source);
}

function start(instance: WebAssembly.Instance): void {
  const exports = instance.exports as Partial<Exports>;
  if (exports.heap_recover === undefined || exports.tac_version?.() !== C.VERSION)
    throw new Error("this is not the tacgrid.wasm that came with this package");
  // Forgets a call that was begun with no library, or with that of a killed load.
  end(0);
  adopt(exports as Exports);
  startScratch();
}

/** Loads the library at once. Does nothing if it is loaded already. */
export function loadSync(binary: Binary): void {
  if (isLoaded()) return;
  if (!isBinary(binary)) throw wrongType("binary", "bytes or a WebAssembly.Module", binary);
  start(
    new WebAssembly.Instance(
      isModule(binary) ? binary : new WebAssembly.Module(binary as BufferSource),
    ),
  );
}

let loading: Promise<void> | undefined;

async function instantiate(read: () => Promise<Binary>): Promise<void> {
  const binary = await read();
  const module = isModule(binary) ? binary : await WebAssembly.compile(binary as BufferSource);
  const instance = await WebAssembly.instantiate(module);
  if (!isLoaded()) start(instance);
}

/** @internal Callers share one attempt, and may try again if it fails. */
export async function loadOnce(read: () => Promise<Binary>): Promise<void> {
  if (isLoaded()) return;
  await (loading ??= instantiate(read).finally(() => (loading = undefined)));
}

/** @internal */
export async function download(url: string | URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${String(url)}: status ${response.status}`);
  return response.arrayBuffer();
}

/** Such as "1.2.3". */
export function version(): string {
  const number = c.tac_version();
  return [number / 10000, (number / 100) % 100, number % 100].map(Math.floor).join(".");
}

/** The instruction set that runs: "simd128". */
export function tier(): string {
  return text(c.tac_tier_name(c.tac_context_tier()));
}
