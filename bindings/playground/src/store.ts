// The current state, with its history of edits.
import { item } from "./layout.js";
import { openingCursor } from "./opening.js";
import type { Scene } from "./scene.js";
import { LAYERS, openingState, sceneOf, type Layer, type State } from "./state.js";

const MAX_UNDO = 200;

export type Change = "edit" | "look" | "load";

export class Store {
  state = openingState();
  private past: State[] = [];
  private future: State[] = [];
  private gestureHasEdited = false;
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

  point(cursor: number): void {
    if (cursor !== this.state.cursor) this.set({ ...this.state, cursor }, "look");
  }

  switchGame(game: number): void {
    this.beginGesture();
    this.set(
      { ...this.state, game, cursor: openingCursor(item(this.state.scenes, game).rules) },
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
    this.gestureHasEdited = false;
  }

  edit(scene: Scene): void {
    if (scene === this.scene) return;
    if (!this.gestureHasEdited) this.remember();
    this.gestureHasEdited = true;
    this.set({ ...this.state, scenes: this.state.scenes.with(this.state.game, scene) }, "edit");
  }

  editOnce(scene: Scene): void {
    this.beginGesture();
    this.edit(scene);
    this.beginGesture();
  }

  /** Takes back the gesture under way, leaving nothing to redo. */
  cancelGesture(): void {
    if (this.gestureHasEdited) this.travel(this.past, []);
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
    this.set({ ...state, layers: this.state.layers }, "edit");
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
