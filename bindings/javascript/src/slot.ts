// Who owns each C object, and whether it is still there.
import { UINT8, copyOut } from "./arrays.js";
import { isObject, wrongType } from "./checks.js";
import type { Grid } from "./grid.js";
import { GRID, gridLike, type Kind, type ParkableKind } from "./kinds.js";
import { admit, parkingSpace, vacancy } from "./residents.js";
import { afterScopes, answer, created, isInScope, outbox, outboxSize } from "./scratch.js";
import { bytes, check } from "./wasm.js";

const finalizer =
  typeof FinalizationRegistry === "function"
    ? new FinalizationRegistry<[Kind, number]>(([kind, pointer]) => kind.destroy(pointer))
    : undefined;

const enum State {
  /** Destroyed by `free` or by the finalizer. */
  Owned,
  /** Destroyed by `free` or by being parked. */
  Resident,
  Parked,
  /** Part of another object. */
  Borrowed,
  Freed,
}

/** Every native object has one. Its fields are private so that no copy of it can be made. */
export class Slot {
  readonly #kind: Kind;
  readonly #grid: Grid;
  #pointer: number;
  #state = State.Resident;
  #isReadOnly = false;
  #parked: Uint8Array | undefined;
  // A part keeps its owner from being collected, and an owner takes its parts with it.
  #owner: Slot | undefined;
  #parts: Slot[] | undefined;

  constructor(kind: Kind, grid: Grid, pointer: number) {
    this.#kind = kind;
    this.#grid = grid;
    this.#pointer = pointer;
  }

  /** Owns the object that a create function has left in `answer`. */
  static owning(kind: Kind, grid: Grid, status: number): Slot {
    const slot = new Slot(kind, grid, created(status));
    slot.pin();
    return slot;
  }

  /** An empty set or path. Outside a scope, this may park any other. */
  static resident(kind: ParkableKind, grid: Grid): Slot {
    const slot = new Slot(kind, grid, vacancy(kind, grid));
    admit(slot);
    return slot;
  }

  /** Owns what `create` makes on a grid like the argument. */
  static made(kind: Kind, grid: Grid, create: (grid: number, answer: number) => number): Slot {
    const own = gridOf(grid, GRID, "grid");
    return Slot.owning(kind, own, create(gridLike(own), answer));
  }

  get kind(): Kind {
    return this.#kind;
  }

  get grid(): Grid {
    return this.#grid;
  }

  /** The pointer, for reading. Outside a scope, it lasts until another set or path is read. */
  read(kind: Kind, name = "this"): number {
    const pointer = this.#pointer;
    return pointer !== 0 && this.#kind === kind ? pointer : this.#recover(kind, name);
  }

  write(kind: Kind, name = "this"): number {
    const pointer = this.read(kind, name);
    if (this.#isReadOnly) throw new TypeError(`${name} is a read-only ${kind.name}: copy() it`);
    return pointer;
  }

  #recover(kind: Kind, name: string): number {
    if (this.#kind !== kind)
      throw new TypeError(`${name} must be of type ${kind.name}, not ${this.#kind.name}`);
    if (this.#parked) return this.#unpark(kind as ParkableKind, this.#parked);
    const subject = name === "this" ? `this ${kind.name}` : `${name} is a ${kind.name} that`;
    const cause = this.#owner ? `, along with its ${this.#owner.#kind.name}` : "";
    throw new TypeError(`${subject} has been freed${cause}`);
  }

  #unpark(kind: ParkableKind, parked: Uint8Array): number {
    outbox(parked.length);
    const pointer = vacancy(kind, this.#grid);
    const address = outbox(0);
    bytes().set(parked, address);
    const status = kind.unpark(pointer, address);
    if (status < 0) kind.destroy(pointer);
    check(status);
    this.#pointer = pointer;
    this.#state = State.Resident;
    this.#parked = undefined;
    admit(this);
    return pointer;
  }

  /** Copies a resident out, and gives up its C object. Returns 0 if it is a resident no longer. */
  park(): number {
    if (this.#state !== State.Resident) return 0;
    const { park } = this.#kind as ParkableKind;
    const pointer = this.#pointer;
    const size = park(pointer, outbox(0), outboxSize);
    if (size > outboxSize) park(pointer, outbox(size), size);
    this.#parked = copyOut(UINT8, outbox(0), size, parkingSpace(size));
    this.#pointer = 0;
    this.#state = State.Parked;
    return pointer;
  }

  /** The pointer, which from now on never changes. */
  pin(): number {
    const pointer = this.read(this.#kind);
    if (this.#state === State.Resident) {
      this.#state = State.Owned;
      finalizer?.register(this, [this.#kind, pointer], this);
    }
    return pointer;
  }

  lend(kind: Kind, pointer: number, access: "read" | "write"): Slot {
    const part = new Slot(kind, this.#grid, pointer);
    part.#state = State.Borrowed;
    part.#isReadOnly = access === "read";
    part.#owner = this;
    (this.#parts ??= []).push(part);
    return part;
  }

  free(): void {
    if (this.#state === State.Borrowed) return;
    if (this.#state === State.Owned) finalizer?.unregister(this);
    const pointer = this.#pointer;
    this.#pointer = 0;
    this.#state = State.Freed;
    this.#parked = undefined;
    if (this.#parts) for (const part of this.#parts) part.#pointer = 0;
    if (pointer !== 0) destroy(this.#kind, pointer);
  }
}

function destroy(kind: Kind, pointer: number): void {
  if (isInScope()) afterScopes(kind.destroy.bind(null, pointer));
  else kind.destroy(pointer);
}

export function hasSlot(value: unknown): value is { slot: Slot } {
  return isObject(value) && (value as { slot?: unknown }).slot instanceof Slot;
}

/** The slot of an argument. Reading or writing it checks its kind. */
export function slotOf(value: unknown, kind: Kind, name: string): Slot {
  const slot = (value as { slot?: unknown } | null | undefined)?.slot;
  if (slot instanceof Slot) return slot;
  throw wrongType(name, `of type ${kind.name}`, value);
}

export function pointerOf(value: unknown, kind: Kind, name: string): number {
  return slotOf(value, kind, name).read(kind, name);
}

export function optionalPointer(value: unknown, kind: Kind, name: string): number {
  return value == null ? 0 : pointerOf(value, kind, name);
}

/** The grid of an argument that is alive and of this kind. */
export function gridOf(value: unknown, kind: Kind, name: string): Grid {
  const slot = slotOf(value, kind, name);
  slot.read(kind, name);
  return slot.grid;
}
