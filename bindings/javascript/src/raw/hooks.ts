// JavaScript functions as C function pointers.
import { wrongType } from "../checks.js";
import { hookTypes, type Hooks } from "../generated/declarations.js";
import { C } from "../generated/numbers.js";
import { beginUnowned, end } from "../guard.js";
import { library } from "../wasm.js";

/** @internal */
export type Callable = (...parameters: (number | bigint)[]) => unknown;

interface HookType {
  readonly result: string;
  readonly parameters: readonly string[];
}

const valueType = (type: string) => (type.endsWith("int64") ? 0x7e : 0x7f);
const vector = (entries: number[]) => [entries.length, ...entries];

/** A wasm table holds only wasm functions, so this module imports a function and exports it. */
function trampoline({ result, parameters }: HookType, f: Callable): unknown {
  const results = result === "void" ? [] : [valueType(result)];
  const name = vector(["f".charCodeAt(0)]);
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, ...vector([1, 0x60, ...vector(parameters.map(valueType)), ...vector(results)])];
  const imports = [2, ...vector([1, ...name, ...name, 0, 0])];
  const exports = [7, ...vector([1, ...name, 0, 0])];
  const module = new WebAssembly.Module(
    new Uint8Array([...header, ...types, ...imports, ...exports]),
  );
  return new WebAssembly.Instance(module, { f: { f } }).exports.f;
}

// An exception must not unwind C, which would lose its stack and its memory. So it waits here,
// while every hook gives a failing answer, until C has returned.
let thrown: { error: unknown } | undefined;

function failure(result: string): number | bigint {
  if (result === "pointer") return 0;
  return result.endsWith("int64") ? 0n : C.ERR_HOOK;
}

function unsigned(value: number | bigint, type: string): number | bigint {
  if (type === "uint32") return (value as number) >>> 0;
  return type === "uint64" ? BigInt.asUintN(64, value as bigint) : value;
}

function catching({ result, parameters }: HookType, call: Callable): Callable {
  const wanted = result.endsWith("int64") ? "bigint" : "number";
  return (...values) => {
    // The hook may call the library, which must not take the call that waits for a killed one.
    end(0);
    try {
      if (thrown) return failure(result);
      const answer = call(...values.map((value, i) => unsigned(value, parameters[i])));
      if (result === "void" || typeof answer === wanted) return answer;
      throw wrongType("a hook's answer", `a ${wanted}`, answer);
    } catch (error) {
      thrown = { error };
      return failure(result);
    } finally {
      beginUnowned();
    }
  };
}

/** @internal */
export function guardedRaw(call: Callable): Callable {
  return (...parameters) => {
    beginUnowned();
    takeThrown(); // which a killed call may have left
    let result;
    try {
      result = call(...parameters);
    } finally {
      end(0);
    }
    const caught = takeThrown();
    if (caught) throw caught.error;
    return result;
  };
}

function takeThrown(): typeof thrown {
  const caught = thrown;
  thrown = undefined;
  return caught;
}

const inUse = new Set<number>();
const spare: number[] = [];

/**
 * A C function pointer that calls `call`, until you release it. The name is that of the hook's
 * type, or STRUCT.MEMBER. What it throws comes out of the raw function that led to it.
 */
export function hook<Name extends keyof Hooks>(name: Name, call: Hooks[Name]): number {
  if (!Object.hasOwn(hookTypes, name)) throw wrongType("name", "that of a hook", name);
  if (typeof call !== "function") throw wrongType("call", "a function", call);
  const table = library.__indirect_function_table;
  const entry = trampoline(hookTypes[name], catching(hookTypes[name], call as Callable));
  const pointer = spare.pop() ?? table.grow(1);
  table.set(pointer, entry);
  inUse.add(pointer);
  return pointer;
}

export function releaseHook(pointer: number): void {
  if (!inUse.delete(pointer)) throw wrongType("pointer", "that of a live hook", pointer);
  library.__indirect_function_table.set(pointer, null);
  spare.push(pointer);
}
