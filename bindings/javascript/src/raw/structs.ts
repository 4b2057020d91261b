// Structs as plain objects, by the generated layouts.
import { int32, isObject, lengthOfArray, uint32, wrongType } from "../checks.js";
import { layouts, type Structs } from "../generated/declarations.js";
import { library } from "../wasm.js";

export type StructName = keyof Structs;
export type Members<Name extends StructName> = Partial<Structs[Name]>;

interface Layout {
  readonly size: number;
  readonly members: Readonly<
    Record<string, readonly [offset: number, type: string, length: number]>
  >;
}

function layoutOf(name: string): Layout {
  if (Object.hasOwn(layouts, name)) return layouts[name as StructName];
  throw wrongType("name", "that of a struct", name);
}

/** @internal */
export function sizeOf(type: string): number {
  if (type === "pointer" || type === "int32" || type === "uint32") return 4;
  return type === "int64" || type === "uint64" ? 8 : layoutOf(type).size;
}

function viewAt(address: number): DataView {
  return new DataView(library.memory.buffer, address);
}

function readValue(type: string, address: number): unknown {
  if (type === "int32") return viewAt(address).getInt32(0, true);
  if (type === "uint32" || type === "pointer") return viewAt(address).getUint32(0, true);
  if (type === "int64") return viewAt(address).getBigInt64(0, true);
  if (type === "uint64") return viewAt(address).getBigUint64(0, true);
  return read(type as StructName, address);
}

function wide(type: string, value: unknown, name: string): bigint {
  if (typeof value !== "bigint") throw wrongType(name, "a bigint", value);
  if (value === (type === "int64" ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value)))
    return value;
  throw new RangeError(`${name} must fit in ${type}_t, and ${value} does not`);
}

function writeValue(type: string, address: number, value: unknown, name: string): void {
  if (type === "int32") viewAt(address).setInt32(0, int32(value, name), true);
  else if (type === "uint32" || type === "pointer")
    viewAt(address).setUint32(0, uint32(value, name), true);
  else if (type.endsWith("int64")) viewAt(address).setBigInt64(0, wide(type, value, name), true);
  else write(type as StructName, address, value as object);
}

/** A copy of the struct at an address. */
export function read<Name extends StructName>(name: Name, address: number): Structs[Name] {
  const struct: Record<string, unknown> = {};
  for (const [member, [offset, type, length]] of Object.entries(layoutOf(name).members)) {
    const entry = (index: number) => readValue(type, address + offset + index * sizeOf(type));
    struct[member] = length === 0 ? entry(0) : Array.from({ length }, (_, index) => entry(index));
  }
  return struct as unknown as Structs[Name];
}

/** Sets some members of the struct at an address. */
export function write<Name extends StructName>(
  name: Name,
  address: number,
  members: Members<Name>,
): void {
  const layout = layoutOf(name).members;
  if (!isObject(members)) throw wrongType(`a ${name}`, "an object", members);
  for (const [member, value] of Object.entries<unknown>(members)) {
    if (!Object.hasOwn(layout, member)) throw new TypeError(`${name} has no member "${member}"`);
    const [offset, type, length] = layout[member];
    if (length > 0 && lengthOfArray(value, member) !== length)
      throw new RangeError(`${member} must have ${length} entries`);
    const entries = length === 0 ? [value] : (value as unknown[]);
    entries.forEach((entry, index) =>
      writeValue(type, address + offset + index * sizeOf(type), entry, member),
    );
  }
}
