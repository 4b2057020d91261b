// What a program has put into a map, kept in JavaScript, so that the map can be made again when a
// killed edit has torn it. That edit is then whole or not begun.
import { Family, discardIfTorn, openEdit, settle } from "../guard.js";
import type { Kind } from "../kinds.js";
import { answer, created, push, scoped } from "../scratch.js";
import { bytes } from "../wasm.js";

export abstract class Recipe {
  readonly family: Family;
  readonly #kind: Kind;
  readonly #base: Recipe | undefined;
  #pointer = 0;
  #generation = -1;
  #users = 0;
  #unfinishedNote: (() => void) | undefined;

  /** `base` is the object that this one follows, which it keeps alive. */
  constructor(kind: Kind, base?: Recipe) {
    this.#kind = kind;
    this.#base = base;
    this.family = base?.family ?? new Family();
  }

  /** Makes a blank C object at `made`, and returns the status. */
  protected abstract create(made: number, base: number): number;

  /** Puts all that has been noted into a blank object, without the registers or the outbox. */
  protected abstract fill(pointer: number): void;

  /** The C object, or 0 if it is torn and cannot be made again. */
  find(): number {
    const { family } = this;
    if (family.isTorn) {
      if (family.isExposed) return 0;
      discardIfTorn(family);
    }
    if (this.#generation !== family.generation) scoped(() => this.#build());
    return this.#pointer;
  }

  #build(): void {
    this.#finishNote();
    const base = this.#base?.find() ?? 0;
    const { family } = this;
    openEdit(family);
    const status = this.create(answer, base);
    if (status < 0) family.isTorn = false;
    this.#pointer = created(status);
    this.fill(this.#pointer);
    this.#generation = family.generation;
    family.isTorn = false;
  }

  /**
   * Changes the C object and, if that succeeds, notes the change. A note that is killed is made
   * again, so it must bear that and read nothing from wasm memory.
   */
  protected edit(change: (pointer: number) => number, note: () => void): number {
    const pointer = this.find();
    openEdit(this.family);
    const status = change(pointer);
    if (status >= 0) this.#unfinishedNote = note;
    this.#finishNote();
    this.family.isTorn = false;
    return status;
  }

  #finishNote(): void {
    this.#unfinishedNote?.();
    this.#unfinishedNote = undefined;
  }

  retain(): void {
    if (this.#users === 0) this.#base?.retain();
    this.#users++;
  }

  release(): void {
    if (--this.#users > 0) return;
    settle();
    const { family } = this;
    if (family.isTorn) discardIfTorn(family);
    if (!family.isTorn && this.#generation === family.generation) {
      openEdit(family);
      this.#kind.destroy(this.#pointer);
      family.isTorn = false;
    }
    this.#base?.release();
  }
}

/** A copy of some of wasm memory. */
export function keep(address: number, size: number): Uint8Array {
  return bytes().slice(address, address + size);
}

/** Puts such a copy on the stack. */
export function pushKept(kept: Uint8Array | Uint16Array): number {
  const address = push(kept.byteLength);
  bytes().set(new Uint8Array(kept.buffer), address);
  return address;
}
