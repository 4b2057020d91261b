// The current state, with its history of edits.
import { item } from "./layout.js";
import { openingCursor } from "./opening.js";
import type { Scene } from "./scene.js";
import { LAYERS, openingState, sceneOf, type Layer, type State } from "./state.js";

const MAX_UNDO = 200;

export type Change = "edit" | "undo" | "look" | "load";

export class Store {
  state = openingState();
  private past: State[] = [];
  private future: State[] = [];
  /** Once a gesture has edited, what there was to redo before it. */
  private lostFuture: State[] | undefined;
  private readonly listeners: ((change: Change) => void)[] = [];

  get scene(): Scene {
    return sceneOf(this.state);
  }

  get canUndo(): boolean {
    return this.past.length > 0;
  }

  get canRedo(): boolean {
    return this.future.length > 0;
  }

  listen(listener: (change: Change) => void): void {
    this.listeners.push(listener);
  }

  pin(pin: number): void {
    if (pin !== this.state.pin) this.set({ ...this.state, pin }, "look");
  }

  lift(lifted: boolean): void {
    this.set({ ...this.state, lifted }, "look");
  }

  switchGame(game: number): void {
    this.beginGesture();
    this.set(
      { ...this.state, game, pin: openingCursor(item(this.state.scenes, game).rules) },
      "look",
    );
  }

  toggle(layer: Layer): void {
    const layers = LAYERS.filter(
      (other) => this.state.layers.includes(other) !== (other === layer),
    );
    this.set({ ...this.state, layers }, "look");
  }

  /** The edits from here to the next gesture are undone together. */
  beginGesture(): void {
    this.lostFuture = undefined;
  }

  edit(scene: Scene): void {
    if (scene === this.scene) return;
    if (!this.lostFuture) {
      this.lostFuture = this.future;
      this.remember();
    }
    this.set(this.with(scene), "edit");
  }

  /** A change that is not worth undoing, such as of the selection. */
  amend(scene: Scene): void {
    if (scene !== this.scene) this.set(this.with(scene), "look");
  }

  editOnce(scene: Scene): void {
    this.beginGesture();
    this.edit(scene);
    this.beginGesture();
  }

  /** Takes back the last gesture, as if it had never been. */
  cancelGesture(): void {
    if (!this.lostFuture) return;
    this.future = this.lostFuture;
    this.travel(this.past, []);
  }

  load(state: State, { undoable }: { undoable: boolean }): void {
    if (undoable) this.remember();
    this.beginGesture();
    this.set(state, "load");
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  private travel(from: State[], to: State[]): void {
    const state = from.pop();
    if (!state) return;
    // The way back should show the board that this changes, whichever is on screen now.
    to.push({ ...state, scenes: this.state.scenes });
    this.beginGesture();
    const { pin } = state.game === this.state.game ? this.state : state;
    this.set({ ...this.state, scenes: state.scenes, game: state.game, pin }, "undo");
  }

  private with(scene: Scene): State {
    return { ...this.state, scenes: this.state.scenes.with(this.state.game, scene) };
  }

  private remember(): void {
    this.past = [...this.past.slice(1 - MAX_UNDO), this.state];
    this.future = [];
  }

  private set(state: State, change: Change): void {
    this.state = state;
    for (const listener of this.listeners) listener(change);
  }
}
