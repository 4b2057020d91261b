// What a game's rules come to on one board. The engine and the C writer both follow this.
import { item } from "./layout.js";
import { isMelee, type Rules, type Unit } from "./rules.js";
import { MAX_HEIGHT, paintedEdges, type Scene } from "./scene.js";

export const TURN_COST = 1;

export const hasHills = (scene: Scene): boolean => scene.heights.some((height) => height > 0);
export const hasCover = (scene: Scene): boolean =>
  paintedEdges(scene).some(({ barrier }) => barrier.shields);

// The library has no facing over several turns, and no lit walls among hills.
export const turnsOf = ({ rules, faces }: Scene): number => (faces ? 1 : rules.turns);
export const routesInTurns = ({ rules, faces }: Scene): boolean => rules.routesInTurns && !faces;
export const lightsWalls = (scene: Scene): boolean => !!scene.rules.litWalls && !hasHills(scene);

/** A walker climbs one level for the price of a step on open ground, and drops up to two. */
export function climbOf(rules: Rules, movement: number): { up: number[]; down: number[] } {
  const free = Array<number>(MAX_HEIGHT).fill(0);
  if (movement === rules.flight) return { up: free, down: free };
  return { up: [item(item(rules.grounds, 0).costs, movement)], down: [0, 0] };
}

export interface WeaponRules {
  readonly stoppedBy: "obstacles" | "walls" | null;
  /** How many levels up or down it strikes. */
  readonly levels: number | null;
  readonly rangePer: number | null;
  /** It strikes only where no cover faces it. */
  readonly needsFlank: boolean;
}

export function weaponRulesOf(scene: Scene, unit: Unit): WeaponRules {
  const melee = isMelee(unit);
  const withoutLines = melee ? "walls" : null;
  return {
    stoppedBy: scene.rules.linesOfFire ? "obstacles" : withoutLines,
    levels: melee && hasHills(scene) ? 1 : null,
    rangePer: !melee && hasHills(scene) ? 1 : null,
    needsFlank: !melee && hasCover(scene),
  };
}
