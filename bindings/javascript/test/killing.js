// Kills scripts in the middle of a call, as Screeps does when a tick's time is up.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import vm from "node:vm";
import * as tac from "tacgrid";
import { at, packaged } from "./support.js";

export const KILLS = Number(process.env.TACGRID_KILLS ?? 60);
export const SIDE = 96;
export const TIMED_OUT = { code: "ERR_SCRIPT_EXECUTION_TIMEOUT" };

export const BINARY = new WebAssembly.Module(readFileSync(packaged("tacgrid.wasm")));
export const SOURCE = readFileSync(packaged("screeps.cjs"), "utf8");

/** One with a memory of its own. `host` stands for WebAssembly in it. */
export function freshLibrary(host = WebAssembly) {
  const module = {};
  vm.compileFunction(SOURCE, ["module", "WebAssembly"])(module, host);
  module.exports.loadSync(BINARY);
  return module.exports;
}

/** It is never killed. */
export const witness = freshLibrary();

const script = new vm.Script("for (;;) work();");
const sandbox = vm.createContext();

/** Repeats some work until it is killed. The pause makes the kill fall anywhere in it. */
export function kill(work) {
  const start = performance.now() + Math.random() * 0.9;
  let isStarted = false;
  sandbox.work = () => (isStarted ||= performance.now() > start) && work();
  const timeout = 1 + Math.floor(Math.random() * 3);
  assert.throws(() => script.runInContext(sandbox, { timeout }), TIMED_OUT);
}

export function isRefused(use) {
  try {
    use();
    return false;
  } catch (error) {
    if (error instanceof tac.InterruptedError) return true;
    throw error;
  }
}

export const noise = (seed, i) =>
  (Math.imul(Math.imul(i + 1, 0x9e3779b1) ^ seed, 0x85ebca6b) >>> 9) % 9973;
export const cellsOf = (seed, values, length = SIDE * SIDE) =>
  Uint8Array.from({ length }, (_, i) => values[noise(seed, i) % values.length]);
export const GROUNDS = [1, 2].map((seed) => cellsOf(seed, [1, 1, 1, 1, 2, 3, 9, 255]));
export const tile = (i) => at(1 + (noise(3, i) % (SIDE - 2)), 1 + (noise(4, i) % (SIDE - 2)));
export const digest = (...arrays) =>
  arrays.reduce((hash, array) => hash.update(array), createHash("sha1")).digest("hex");

/** Answers that depend on all that a cost map derives. */
export function survey(lib, costs) {
  const [field, reach] = [new lib.Field(costs.grid), new lib.Reach(costs.grid)];
  const piece = new lib.Piece({ at: at(40, 40), budget: 25, costs });
  const way = lib.route(costs, at(5, 5), at(90, 90), { nearest: true });
  const maps = [field.compute(costs, [tile(0), tile(1)]).toArray(), reach.compute(piece).toArray()];
  field.free();
  reach.free();
  return digest(...maps, way.coordinates());
}
