// A slider that edits the scene, and lets a finger scroll past.
import { byId, setText } from "./dom.js";
import type { Scene } from "./scene.js";
import type { Store } from "./store.js";

const SIDEWAYS_PX = 12;

export class Slider {
  private readonly input: HTMLInputElement;
  private shown = 0;
  /** Where a finger came down that may yet turn out to be scrolling. */
  private undecided: number | undefined;

  constructor(
    private readonly id: string,
    private readonly store: Store,
    private readonly change: (scene: Scene, value: number) => Scene,
  ) {
    const input = (this.input = byId(id, HTMLInputElement));
    input.addEventListener("focus", () => store.beginGesture());
    input.addEventListener("pointerdown", (event) => {
      store.beginGesture();
      this.undecided = event.pointerType === "touch" ? event.clientX : undefined;
    });
    input.addEventListener("pointermove", ({ clientX }) => {
      if (Math.abs(clientX - (this.undecided ?? clientX)) > SIDEWAYS_PX) this.apply();
    });
    input.addEventListener("pointerup", () => this.undecided === undefined || this.apply());
    input.addEventListener("pointercancel", () => (input.valueAsNumber = this.shown));
    input.addEventListener("input", () => this.undecided === undefined && this.apply());
    for (const type of ["touchend", "touchcancel"])
      input.addEventListener(type, () => {
        this.undecided = undefined;
        input.valueAsNumber = this.shown;
      });
  }

  show(value: number | undefined, max: number): void {
    this.shown = value ?? 0;
    Object.assign(this.input, { max, value: this.shown, disabled: value === undefined });
    setText(`${this.id}-value`, `${value ?? ""}`);
  }

  private apply(): void {
    this.undecided = undefined;
    if (this.input.valueAsNumber === this.shown) return;
    this.shown = this.input.valueAsNumber;
    this.store.edit(this.change(this.store.scene, this.shown));
  }
}
