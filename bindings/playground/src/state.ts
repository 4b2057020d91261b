// All that a link holds.
import { GAMES } from "./games.js";
import { item } from "./layout.js";
import { openingCursor, openingScene } from "./opening.js";
import type { Scene } from "./scene.js";

export const LAYERS = ["reach", "danger", "moves", "route", "field", "view"] as const;
export type Layer = (typeof LAYERS)[number];

/** What is asked about a scene. */
export interface Question {
  readonly cursor: number;
  readonly layers: readonly Layer[];
  /** The enemies move and strike as if the selected piece had left its tile. */
  readonly lifted: boolean;
}

export interface State extends Omit<Question, "cursor"> {
  /** Each game keeps a board of its own, so that switching loses nothing. */
  readonly scenes: readonly Scene[];
  readonly game: number;
  /** Where the cursor rests while no pointer is leading it. */
  readonly pin: number;
}

export const sceneOf = (state: State): Scene => item(state.scenes, state.game);

export function openingState(): State {
  return {
    scenes: GAMES.map(openingScene),
    game: 0,
    pin: openingCursor(item(GAMES, 0)),
    layers: ["reach", "danger", "moves", "route"],
    lifted: false,
  };
}
