import { c } from "./calls.js";
import type { Costs } from "./costs.js";
import type { Grid } from "./grid.js";
import { ATLAS, COSTS } from "./kinds.js";
import { GridResource } from "./resource.js";
import { scoped } from "./scratch.js";
import { Slot, pointerOf } from "./slot.js";
import { check } from "./wasm.js";

/** Tables that make the long routes of one cost map quicker to find, and never change their cost. */
export class Atlas extends GridResource {
  constructor(grid: Grid) {
    super();
    this.slot = Slot.made(ATLAS, grid);
  }

  /**
   * Call it at first, and after each batch of edits; until then routes do without the atlas. Counts
   * the cells of 15 x 15 tiles that it made anew, which are none for a map that it cannot serve.
   */
  update(costs: Costs): number {
    return scoped(() => {
      const map = pointerOf(costs, COSTS, "costs");
      return check(c.tac_atlas_update(this.slot.overwrite(ATLAS), map));
    });
  }
}
