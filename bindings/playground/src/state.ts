// All that a link holds.
import { GAMES } from "./games.js";
import { item } from "./layout.js";
import { openingCursor, openingScene } from "./opening.js";
import type { Scene } from "./scene.js";

export const LAYERS = ["reach", "danger", "route", "field", "view"] as const;
export type Layer = (typeof LAYERS)[number];

export interface State {
  /** Each game keeps a board of its own, so that switching loses nothing. */
  readonly scenes: readonly Scene[];
  readonly game: number;
  readonly cursor: number;
  readonly layers: readonly Layer[];
}

export const sceneOf = (state: State): Scene => item(state.scenes, state.game);

export function openingState(): State {
  return {
    scenes: GAMES.map(openingScene),
    game: 0,
    cursor: openingCursor(item(GAMES, 0)),
    layers: LAYERS,
  };
}
