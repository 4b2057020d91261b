// What a game's rules consist of. The engine and the C writer both read this.
import type { Axis, Direction, Layout } from "./layout.js";

export const BLOCKED = 255;

export interface Ground {
  readonly name: string;
  /** Its character in maps. */
  readonly letter: string;
  /** Its class in the style sheet, and its symbol in art.svg. */
  readonly art: string;
  /** One cost for each of the game's kinds of movement. */
  readonly costs: readonly number[];
  readonly opaque?: true;
  /** A step between two such tiles costs this, even across a river. */
  readonly road?: number;
}

export type StepRule =
  | { readonly closed: true }
  | { readonly add: number; readonly drains?: true }
  | { readonly set: number };

/** What can stand between two tiles. */
export interface Barrier {
  readonly name: "Wall" | "Door" | "Window" | "River" | "Road" | "Cover";
  readonly step: StepRule;
  readonly opaque?: true;
  /** It is cover for the tiles on both sides. */
  readonly shields?: true;
  readonly effect: string;
}

export interface Unit {
  readonly name: string;
  readonly art: string;
  readonly movement: number;
  readonly budget: number;
  /** Enemies, and only they, have a weapon: its least and greatest range. */
  readonly weapon?: readonly [number, number];
}

export const isMelee = (unit: Unit): boolean => unit.weapon?.[1] === 1;

export interface Opening {
  /** Letters of the ground, and digits for units. */
  readonly map: readonly string[];
  /** The first barrier runs wherever two neighbours have different characters here. */
  readonly regions?: readonly string[];
  readonly barriers?: readonly (readonly [x: number, y: number, Direction, Barrier | null])[];
  /** A digit for each raised tile. */
  readonly heights?: readonly string[];
  readonly wraps?: readonly Axis[];
  readonly faces?: true;
  readonly cursor: readonly [x: number, y: number];
  readonly sight: number;
}

/** Links hold indexes into `grounds`, `barriers` and `units`, so only ever append to them.
 * They hold no board that is unedited, so never change an opening. */
export interface Rules {
  readonly id: string;
  readonly name: string;
  readonly summary: string;
  readonly layout: Layout;
  readonly movements: readonly string[];
  /** The kind of movement that takes no notice of hills. */
  readonly flight?: number;
  readonly grounds: readonly Ground[];
  readonly barriers: readonly Barrier[];
  readonly units: readonly Unit[];
  readonly budgetName: string;
  readonly maxBudget: number;
  readonly factors?: { readonly straight: number; readonly diagonal: number };
  readonly corners?: "oneOpen" | "bothOpen";
  readonly alliesBlock?: true;
  /** Whether a move ends on entering an enemy's zone of control, or on a step within it. */
  readonly control?: "halts" | "guards";
  readonly overspends?: true;
  /** What a piece that faces pays extra to step backwards, if it can. */
  readonly reverseCost?: number;
  /** How many turns a reach covers. */
  readonly turns: number;
  readonly routesInTurns: boolean;
  /** Without these, a shot flies over everything, and only a blow is stopped by a wall. */
  readonly linesOfFire?: true;
  readonly sealed?: true;
  readonly roundView?: true;
  readonly litWalls?: true;
  readonly opening: Opening;
}
