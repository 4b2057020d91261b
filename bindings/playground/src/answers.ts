// What the library says about a scene, as plain data. Maps have one entry for each tile, and are
// undefined where there is no value.

export type Cells = readonly (number | undefined)[];

export interface ReachAnswer {
  /** Only stops have a cost here. */
  readonly costs: Cells;
  /** Tiles that are only crossed have a turn too. */
  readonly turns: Cells;
  readonly controlled: ReadonlySet<number>;
}

/** Of where the enemies can strike, or of where they can stop. */
export interface ThreatAnswer {
  readonly counts: Cells;
  /** Indexes among the enemies of those that have the cursor's tile. */
  readonly atCursor: readonly number[];
}

export interface RouteAnswer {
  readonly tiles: readonly number[];
  /** Indexes into `tiles`. */
  readonly turnEnds: readonly number[];
  /** Of the last turn. */
  readonly cost: number;
  readonly shortfall: number;
}

export interface FieldAnswer {
  readonly values: Cells;
  readonly next: Cells;
}

/** A layer has no answer if it is switched off, or needs a piece that is not there. */
export interface Answers {
  readonly reach: ReachAnswer | undefined;
  readonly danger: ThreatAnswer | undefined;
  readonly moves: ThreatAnswer | undefined;
  readonly route: RouteAnswer | undefined;
  readonly field: FieldAnswer | undefined;
  readonly view: ReadonlySet<number> | undefined;
}
