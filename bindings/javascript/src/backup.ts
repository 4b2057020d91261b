// A set or a path as it was before an edit, which takes its place if the edit is killed.
import { c } from "./calls.js";
import type { Grid } from "./grid.js";
import { SET, gridLike, type ParkableKind } from "./kinds.js";
import { pushKept } from "./recipes/kept.js";
import { parked } from "./residents.js";
import { answer, created, scoped } from "./scratch.js";
import { pushTile, tileAt } from "./tiles.js";
import { check } from "./wasm.js";

const LEAST_EDITS = 1024;

export class Backup {
  #bytes: Uint8Array = new Uint8Array(0);
  /** Tiles that were added or removed since, each as x, y, and 1 for added. */
  #edits: number[] = [];
  #isCurrent = false;

  take(kind: ParkableKind, pointer: number): void {
    this.#isCurrent = false;
    this.#bytes = parked(kind, pointer, this.#bytes);
    this.#edits = [];
  }

  /** Adds or removes a tile. A new copy is due only when the edits outweigh the last one. */
  editTile(set: number, tile: number, adds: boolean): number {
    if (!this.#isCurrent || this.#edits.length > LEAST_EDITS + this.#bytes.length / 4)
      this.take(SET, set);
    this.#isCurrent = false;
    const status = adds ? c.tac_set_add(set, tile) : c.tac_set_remove(set, tile);
    const { x, y } = tileAt(tile);
    if (status >= 0) this.#edits.push(x, y, adds ? 1 : 0);
    this.#isCurrent = true;
    return status;
  }

  /** A new C object. */
  restore(kind: ParkableKind, grid: Grid): number {
    return scoped(() => {
      const bytes = pushKept(this.#bytes.slice());
      const pointer = created(kind.create(gridLike(grid), answer));
      const status = kind.unpark(pointer, bytes);
      if (status < 0) kind.destroy(pointer);
      check(status);
      const edits = this.#edits;
      for (let i = 0; i < edits.length; i += 3) {
        const edit = edits[i + 2] ? c.tac_set_add : c.tac_set_remove;
        scoped(() => edit(pointer, pushTile({ x: edits[i], y: edits[i + 1] }, "tile")));
      }
      return pointer;
    });
  }
}
