// Who owns each C object, and whether it is still there.
import { Backup } from "./backup.js";
import { isObject, wrongType } from "./checks.js";
import type { Grid } from "./grid.js";
import { settle, spoiled } from "./guard.js";
import {
  GRID,
  SET,
  destroy,
  gridLike,
  type Kind,
  type ParkableKind,
  type RenewableKind,
} from "./kinds.js";
import type { Recipe } from "./recipes/recipe.js";
import { admit, parked, vacancy } from "./residents.js";
import { answer, created, currentScope, outbox, type Scope } from "./scratch.js";
import { InterruptedError, bytes, check } from "./wasm.js";

const finalizer =
  typeof FinalizationRegistry === "function"
    ? new FinalizationRegistry<() => void>((dispose) => dispose())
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

/** How often an object has been given an address. */
export let placings = 0;

/** Every native object has one. Its fields are private so that no copy of it can be made. */
export class Slot {
  readonly #kind: Kind;
  readonly #grid: Grid;
  #pointer: number;
  #state = State.Resident;
  #isReadOnly = false;
  #parked: Uint8Array | undefined;
  #backup: Backup | undefined;
  #isExposed = false;
  // If there is one, it has the pointer.
  #recipe: Recipe | undefined;
  #generation = 0;
  // A part keeps its owner from being collected, and an owner takes its parts with it.
  #owner: Slot | undefined;
  #parts: Slot[] | undefined;
  #findPart: ((owner: number) => number) | undefined;
  // It is held while that scope is still on that turn.
  #holder: Scope | undefined;
  #heldOnTurn = 0;
  #placedAt = ++placings;

  constructor(kind: Kind, grid: Grid, pointer: number) {
    this.#kind = kind;
    this.#grid = grid;
    this.#pointer = pointer;
  }

  /** Owns the object that a create function has left in `answer`. */
  static owning(kind: Kind, grid: Grid, status: number): Slot {
    const slot = new Slot(kind, grid, created(status));
    slot.#own();
    return slot;
  }

  /** Owns the object that a recipe makes. */
  static fromRecipe(kind: Kind, grid: Grid, recipe: Recipe): Slot {
    const slot = new Slot(kind, grid, 0);
    recipe.find();
    recipe.retain();
    slot.#recipe = recipe;
    slot.#own();
    return slot;
  }

  /** An empty set or path. This may park any other that is not held. */
  static resident(kind: ParkableKind, grid: Grid): Slot {
    const slot = new Slot(kind, grid, vacancy(kind, grid));
    admit(slot);
    return slot;
  }

  /** Owns an empty result, even if the grid has been freed. */
  static blank(kind: RenewableKind, grid: Grid): Slot {
    return Slot.owning(kind, grid, kind.create(gridLike(grid), answer));
  }

  /** As `blank`, for a grid that is an argument. */
  static made(kind: RenewableKind, grid: Grid): Slot {
    return Slot.blank(kind, gridOf(grid, GRID, "grid"));
  }

  get kind(): Kind {
    return this.#kind;
  }

  get grid(): Grid {
    return this.#grid;
  }

  /** Whether its address may have been another object's since `placings` had this value. */
  hasMovedSince(moment: number): boolean {
    return (this.#owner ?? this).#placedAt > moment;
  }

  /** Keeps the C object where it is until the current scope ends. */
  held(): this {
    if (!this.#isHeld()) {
      const scope = currentScope();
      this.#holder = scope;
      this.#heldOnTurn = scope.turn;
      this.#owner?.held();
    }
    return this;
  }

  #isHeld(): boolean {
    return this.#holder?.turn === this.#heldOnTurn;
  }

  /** The pointer, for reading. Unless it is held, it lasts until another set or path is read. */
  read(kind: Kind, name = "this"): number {
    settle();
    const pointer = this.#pointer;
    if (pointer !== 0 && this.#kind === kind && spoiled.size === 0) return pointer;
    return this.#find(kind, name);
  }

  /** The recipe through which a map is edited. */
  recipe<Own extends Recipe>(
    kind: Kind,
    Class: abstract new (...values: never[]) => Own,
    name = "this",
  ): Own {
    this.read(kind, name);
    const recipe = (this.#owner ?? this).#recipe;
    if (recipe instanceof Class) return recipe;
    throw new TypeError(`${name} cannot be edited`);
  }

  /** The pointer, for a call that changes a result and spoils it if it is killed. */
  write(kind: Kind, name = "this"): number {
    const pointer = this.read(kind, name);
    if (this.#isReadOnly) throw new TypeError(`${name} is a read-only ${kind.name}: copy() it`);
    return pointer;
  }

  /** As `write`, for a query that replaces all that the object holds. */
  overwrite(kind: RenewableKind, name = "this"): number {
    const pointer = this.isLost(kind) ? this.#renew(kind) : this.write(kind, name);
    this.#backup = undefined;
    return pointer;
  }

  /** As `write`, for an edit of a set or a path, which a kill undoes. */
  edit(kind: ParkableKind, name = "this"): number {
    const pointer = this.write(kind, name);
    (this.#backup ??= new Backup()).take(kind, pointer);
    return pointer;
  }

  /** As `edit`, for one that replaces all that the object holds. */
  refill(kind: ParkableKind): number {
    return this.isLost(kind) ? this.overwrite(kind) : this.edit(kind);
  }

  /** Adds the tile at an address to a set, or removes it, and returns the status. */
  editTile(tile: number, adds: boolean): number {
    const set = this.write(SET);
    return (this.#backup ??= new Backup()).editTile(set, tile, adds);
  }

  /** Whether a kill has spoiled it, with no backup. */
  isLost(kind: Kind): boolean {
    settle();
    if (spoiled.size === 0 || this.#owner || this.#kind !== kind) return false;
    return spoiled.has(this.#pointer) && (this.#isExposed || !this.#backup);
  }

  /** The new object counts as spoiled too, until a call on it succeeds. */
  #renew(kind: RenewableKind): number {
    const fresh = created(kind.create(gridLike(this.#grid), answer));
    spoiled.add(fresh);
    return this.#moveTo(fresh);
  }

  #moveTo(fresh: number): number {
    const dispose = this.#disposal();
    this.#letGo();
    this.#placedAt = ++placings;
    this.#pointer = fresh;
    if (this.#state === State.Owned) this.#own();
    this.#whenUnheld(dispose);
    return fresh;
  }

  #find(kind: Kind, name: string): number {
    if (this.#kind !== kind)
      throw new TypeError(`${name} must be of type ${kind.name}, not ${this.#kind.name}`);
    if (this.#parked) return this.#unpark(kind as ParkableKind, this.#parked);
    const whole = this.#owner ?? this;
    const pointer = whole.#findWhole();
    if (pointer === 0) throw this.#refusal(whole, name);
    if (!this.#findPart) return pointer;
    if (whole.#recipe) return this.#findPart(pointer);
    return (this.#pointer ||= this.#findPart(pointer));
  }

  /** The pointer, once what a kill did is put right. It is 0 if the object is freed or lost. */
  #findWhole(): number {
    if (this.#recipe) {
      const pointer = this.#recipe.find();
      if (this.#generation !== this.#recipe.generation) {
        this.#placedAt = ++placings;
        this.#generation = this.#recipe.generation;
      }
      return pointer;
    }
    if (!spoiled.has(this.#pointer)) return this.#pointer;
    if (this.#isExposed || !this.#backup) return 0;
    return this.#moveTo(this.#backup.restore(this.#kind as ParkableKind, this.#grid));
  }

  #refusal(whole: Slot, name: string): Error {
    const kind = this.#kind.name;
    const subject = name === "this" ? `this ${kind}` : `${name} is a ${kind} that`;
    const along = whole === this ? "" : `, along with its ${whole.#kind.name}`;
    if (whole.#state === State.Freed) return new TypeError(`${subject} has been freed${along}`);
    const remedy = whole.#kind.remedy ?? "make another";
    return new InterruptedError(
      `${subject} was left half written${along}${along && ","} when a script was killed: ${remedy}`,
    );
  }

  #unpark(kind: ParkableKind, parked: Uint8Array): number {
    outbox(parked.length);
    const pointer = vacancy(kind, this.#grid);
    const address = outbox(0);
    bytes().set(parked, address);
    const status = kind.unpark(pointer, address);
    if (status < 0) kind.destroy(pointer);
    check(status);
    this.#placedAt = ++placings;
    this.#pointer = pointer;
    this.#state = State.Resident;
    this.#parked = undefined;
    admit(this);
    return pointer;
  }

  /** Copies a resident out, and gives up its C object. Returns 0 if it is a resident no longer. */
  park(): number {
    if (this.#state !== State.Resident) return 0;
    settle();
    if (spoiled.has(this.#pointer)) {
      this.#own();
      return 0;
    }
    if (this.#isHeld()) {
      this.#holder?.chores.push(() => admit(this));
      return 0;
    }
    const pointer = this.#pointer;
    this.#parked = parked(this.#kind as ParkableKind, pointer);
    this.#backup = undefined;
    this.#pointer = 0;
    this.#state = State.Parked;
    return pointer;
  }

  /** The pointer, for the raw layer. From now on it stays, and the object may change unseen. */
  expose(): number {
    const pointer = this.read(this.#kind);
    const recipe = (this.#owner ?? this).#recipe;
    if (recipe) recipe.family.isExposed = true;
    this.#isExposed = true;
    if (this.#state === State.Resident) this.#own();
    return pointer;
  }

  #own(): void {
    this.#state = State.Owned;
    finalizer?.register(this, this.#disposal(), this);
  }

  /** Bound, since a closure would keep this slot from being collected. */
  #disposal(): () => void {
    const recipe = this.#recipe;
    return recipe ? recipe.release.bind(recipe) : destroy.bind(null, this.#kind, this.#pointer);
  }

  lend(kind: Kind, find: (owner: number) => number, access: "read" | "write"): Slot {
    const part = new Slot(kind, this.#grid, 0);
    part.#state = State.Borrowed;
    part.#isReadOnly = access === "read";
    part.#owner = this;
    part.#findPart = find;
    (this.#parts ??= []).push(part);
    return part;
  }

  free(): void {
    if (this.#state === State.Borrowed) return;
    const dispose = this.#pointer !== 0 || this.#recipe ? this.#disposal() : undefined;
    this.#letGo();
    this.#pointer = 0;
    this.#state = State.Freed;
    this.#parked = this.#backup = this.#recipe = undefined;
    if (dispose) this.#whenUnheld(dispose);
  }

  /** First of all, so that a kill leaves no other pointer to an object that is about to go. */
  #letGo(): void {
    if (this.#parts) for (const part of this.#parts) part.#pointer = 0;
    if (this.#state === State.Owned) finalizer?.unregister(this);
  }

  #whenUnheld(chore: () => void): void {
    if (this.#isHeld()) this.#holder?.chores.push(chore);
    else chore();
  }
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

/** For a call in a scope. */
export function pointerOf(value: unknown, kind: Kind, name: string): number {
  return slotOf(value, kind, name).held().read(kind, name);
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
