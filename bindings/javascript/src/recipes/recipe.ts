// What a program has put into a map, kept in JavaScript, so that the map can be made again when a
// killed edit has torn it. That edit is then whole or not begun.
import { Member, discardIfTorn, openEdit, settle } from "../guard.js";
import type { Kind } from "../kinds.js";
import { answer, created, scoped } from "../scratch.js";

export abstract class Recipe extends Member {
  readonly #kind: Kind;
  #pointer = 0;
  #builtIn = -1;
  #users = 0;
  #unfinishedNote: (() => void) | undefined;

  /** `relative` is an object that this one follows from the start. */
  constructor(kind: Kind, relative?: Recipe) {
    super(relative);
    this.#kind = kind;
  }

  /** Makes a blank C object at `made`, and returns the status. */
  protected abstract create(made: number): number;

  /** Puts all that has been noted into a blank object, without the registers or the outbox. */
  protected abstract fill(pointer: number): void;

  /** The objects that this one follows. It keeps them alive, and they are found before it is. */
  protected followed(): Recipe[] {
    return [];
  }

  /** What `find` last gave. Unlike that, it may be asked during an edit. */
  get pointer(): number {
    return this.#pointer;
  }

  /** The C object, or 0 if it is torn and cannot be made again. */
  find(): number {
    const { family } = this;
    if (family.isTorn) {
      if (family.isExposed) return 0;
      discardIfTorn(family);
    }
    if (this.#builtIn !== this.generation) scoped(() => this.#build());
    return this.#pointer;
  }

  #build(): void {
    this.#finishNote();
    for (const base of this.followed()) base.find();
    const { family } = this;
    family.members.add(this);
    openEdit(this);
    const status = this.create(answer);
    if (status < 0) {
      family.members.delete(this);
      family.isTorn = false;
    }
    this.#pointer = created(status);
    this.fill(this.#pointer);
    this.#builtIn = this.generation;
    family.isTorn = false;
  }

  /**
   * Changes the C object and, if that succeeds, notes the change. A note that is killed is made
   * again, so it must bear that, and read nothing from wasm memory or from another recipe.
   */
  protected edit(change: (pointer: number) => number, note: () => void): number {
    const pointer = this.find();
    openEdit(this);
    const status = change(pointer);
    if (status >= 0) this.#unfinishedNote = note;
    this.#finishNote();
    this.family.isTorn = false;
    return status;
  }

  /** As `edit`, for a copy whose notes are those of its source, and so lack what those lack. */
  protected editFrom(source: Recipe, copy: Copy, note: () => void): number {
    const other = source.find();
    this.find();
    this.family.isExposed ||= source.family.isExposed;
    return this.edit((pointer) => copy(pointer, other), note);
  }

  #finishNote(): void {
    this.#unfinishedNote?.();
    this.#unfinishedNote = undefined;
  }

  retain(): void {
    if (this.#users === 0) for (const base of this.followed()) base.retain();
    this.#users++;
  }

  release(): void {
    if (--this.#users > 0) return;
    settle();
    const { family } = this;
    if (family.isTorn) discardIfTorn(family);
    if (!family.isTorn && this.#builtIn === this.generation) {
      openEdit(this);
      this.#kind.destroy(this.#pointer);
      family.isTorn = false;
    }
    family.members.delete(this);
    for (const base of this.followed()) base.release();
  }
}

/** A C function that makes one object equal to another. */
export type Copy = (object: number, other: number) => number;
