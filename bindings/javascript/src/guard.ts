// Notes which call into C is under way and what it changes, and puts right what a killed one left.
//
// A host may kill a script wherever it enters a function or goes round a loop, and then no
// `finally` runs. C calls no JavaScript but the raw layer's hooks, so a call that is still noted
// when JavaScript runs has been killed, or has trapped. Nothing that it was writing is read again.
import { C } from "./generated/numbers.js";
import { OWNER_NONE, TacgridError, library, ownAllocations, resetStack } from "./wasm.js";

const enum Call {
  None,
  Plain,
  Creation,
  Change,
  Edit,
}

let call = Call.None;
let subject = 0;
let lastNumber = 0;
let edited: Member;
let liveContext = 0;

/** Objects that are half written. */
export const spoiled = new Set<number>();

/** How many killed calls have been found. */
export let kills = 0;

/** C objects that point at each other, so that a kill in an edit of one loses them all. */
export class Family {
  /** Those that have a C object, or part of one. */
  members = new Set<Member>();
  /** From the start of an edit to its end, and so for good if that is killed. */
  isTorn = false;
  /** The raw layer has had a pointer into it, and may have made edits that nobody has noted. */
  isExposed = false;
  /** The family that it has become part of. */
  successor: Family | undefined;
}

export class Member {
  /** Owns what its edits allocate. */
  readonly number = ++lastNumber;
  /** Rises whenever its object is discarded. */
  generation = 0;
  #family: Family;

  constructor(relative?: Member) {
    this.#family = relative?.family ?? new Family();
  }

  get family(): Family {
    while (this.#family.successor) this.#family = this.#family.successor;
    return this.#family;
  }

  /** Makes one family of two that are not torn. */
  protected join(other: Member): void {
    const [own, theirs] = [this.family, other.family];
    if (own === theirs) return;
    // No kill can fall between these stores.
    theirs.members = new Set([...theirs.members, ...own.members]);
    theirs.isExposed ||= own.isExposed;
    own.successor = theirs;
  }
}

export function openEdit(member: Member): void {
  edited = member;
  member.family.isTorn = true;
}

export function discardIfTorn(family: Family): void {
  begin();
  sweep(family);
  end(0);
}

function sweep(family: Family): void {
  if (!family.isTorn || family.isExposed) return;
  for (const member of family.members) {
    member.generation++;
    library.heap_discard_number(member.number);
    family.members.delete(member);
  }
  family.isTorn = false;
}

/** Must come before any use of an object. */
export function settle(): void {
  if (call !== Call.None) recover();
}

/** This may be killed too, so each of its steps can be repeated. */
function recover(): void {
  resetStack();
  liveContext = 0;
  library.heap_recover();
  if (call === Call.Creation) library.heap_discard_number(subject);
  else if (call === Call.Change) spoiled.add(subject);
  else if (call === Call.Edit) sweep(edited.family);
  kills++;
  call = Call.None;
}

/** The context. A kill takes it, scratch and all. */
export function context(): number {
  settle();
  if (liveContext === 0) {
    begin();
    liveContext = end(library.create_context());
    if (liveContext === 0) throw new TacgridError(C.ERR_NO_MEMORY);
  }
  return liveContext;
}

/** For a call that changes no object. */
export function begin(): void {
  settle();
  call = Call.Plain;
}

export function end<Result>(result: Result): Result {
  call = Call.None;
  return result;
}

/** For a call whose allocations are its caller's to free. */
export function beginUnowned(): void {
  settle();
  ownAllocations(OWNER_NONE);
  call = Call.Plain;
}

export function beginCreation(): void {
  settle();
  subject = ++lastNumber;
  library.heap_own_by_number(subject);
  call = Call.Creation;
}

/** For a call that spoils its object if it is killed. */
export function beginChange(object: number): void {
  settle();
  ownAllocations(object);
  subject = object;
  call = Call.Change;
}

export function endChange(status: number): number {
  if (spoiled.size !== 0 && status >= 0) spoiled.delete(subject);
  call = Call.None;
  return status;
}

/** For a call that makes, changes or destroys a member of the family whose edit is open. */
export function beginEdit(): void {
  settle();
  library.heap_own_by_number(edited.number);
  call = Call.Edit;
}
