/// <reference lib="esnext.disposable" preserve="true" />
import type { Grid } from "./grid.js";
import type { Slot } from "./slot.js";

/** An object of the C library. It frees itself once it is garbage. */
export abstract class Resource {
  /** @internal */
  declare readonly slot: Slot;

  /**
   * The C pointer, for the raw layer. It is valid while this object is reachable and not freed,
   * and until a killed script leaves the object half written. Such an object is then refused.
   */
  get handle(): number {
    return this.slot.expose();
  }

  /** Frees it now; any later use is a TypeError. Does nothing to a part of another object. */
  free(): void {
    this.slot.free();
  }

  declare [Symbol.dispose]: () => void;

  /** @internal For error messages. */
  get [Symbol.toStringTag](): string {
    return this.slot.kind.name;
  }
}

if (typeof Symbol.dispose === "symbol") {
  Resource.prototype[Symbol.dispose] = function (this: Resource) {
    this.free();
  };
}

/** An object that was made for one grid. */
export abstract class GridResource extends Resource {
  /** @internal */
  declare slot: Slot;

  get grid(): Grid {
    return this.slot.grid;
  }
}
