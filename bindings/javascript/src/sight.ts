import { c } from "./calls.js";
import { NO_OPTIONS, OptionNames, choice, lengthOfArray, positive, uint32 } from "./checks.js";
import { C, tac_sight_options, tac_sight_rule } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { GRID, SIGHT, TERRAIN, gridLike } from "./kinds.js";
import { GridResource } from "./resource.js";
import { answer, push, pushStruct, scoped } from "./scratch.js";
import { newSet, setToFill, type TileSet } from "./set.js";
import { Slot, gridOf, pointerOf } from "./slot.js";
import type { Terrain } from "./terrain.js";
import { pushTile } from "./tiles.js";
import type { Tile } from "./types.js";
import { countEyes, pushEye, pushEyes, type Eye } from "./view.js";
import { check, poke } from "./wasm.js";

/** What looking through one kind of terrain does to the sight that is left. */
export interface SightRule {
  /** By default "subtracts". */
  effect?: "subtracts" | "halves" | "ends";
  /** What it subtracts. */
  amount?: number;
  /** Added first, for an eye that stands on this kind. */
  bonus?: number;
}

export interface SightOptions {
  /** No line is longer, even over kinds that subtract 0. */
  maxDistance?: number;
}

const RULE = new OptionNames<SightRule>("a rule of sight", ["effect", "amount", "bonus"]);
const OPTIONS = new OptionNames<SightOptions>("Sight", ["maxDistance"]);
const EFFECTS = new Map([
  ["subtracts", C.SIGHT_SUBTRACTS],
  ["halves", C.SIGHT_HALVES],
  ["ends", C.SIGHT_ENDS],
]);

function putRule(struct: number, rule: SightRule): void {
  const { effect = "subtracts", amount = 0, bonus = 0 } = RULE.check(rule);
  poke(struct + tac_sight_rule.effect, choice(effect, "effect", EFFECTS));
  poke(struct + tac_sight_rule.amount, uint32(amount, "amount"));
  poke(struct + tac_sight_rule.bonus, uint32(bonus, "bonus"));
}

function groundOf(terrain: Terrain, ruleCount: number): number {
  const ground = pointerOf(terrain, TERRAIN, "terrain");
  if (terrain.kindCount === ruleCount) return ground;
  throw new RangeError(`rules must have ${terrain.kindCount} entries, not ${ruleCount}`);
}

/** Sight across terrain that dims it. It never changes. */
export class Sight extends GridResource {
  /** @internal */
  private readonly ruleCount: number;

  /** One rule for each kind of terrain. */
  constructor(grid: Grid, rules: readonly SightRule[], options: SightOptions = NO_OPTIONS) {
    super();
    const own = gridOf(grid, GRID, "grid");
    const maxDistance = positive(OPTIONS.check(options).maxDistance, "maxDistance");
    const count = lengthOfArray(rules, "rules");
    this.ruleCount = count;
    this.slot = scoped(() => {
      const table = push(count * tac_sight_rule.sizeof);
      for (let i = 0; i < count; i++) putRule(table + i * tac_sight_rule.sizeof, rules[i]);
      const struct = pushStruct(tac_sight_options.sizeof);
      poke(struct + tac_sight_options.max_distance, maxDistance);
      return Slot.owning(
        SIGHT,
        own,
        c.tac_sight_create(gridLike(own), table, count, struct, answer),
      );
    });
  }

  sees(terrain: Terrain, eye: Eye, target: Tile): boolean {
    return scoped(() => {
      const ground = groundOf(terrain, this.ruleCount);
      const at = pushTile(target, "target");
      return check(c.tac_sight_sees(this.slot.held().read(SIGHT), ground, pushEye(eye), at)) === 1;
    });
  }

  /** All that any of the eyes sees. */
  visible(
    terrain: Terrain,
    eyes: Eye | readonly Eye[],
    out: TileSet = newSet(this.slot.grid),
  ): TileSet {
    scoped(() => {
      const ground = groundOf(terrain, this.ruleCount);
      const count = countEyes(eyes);
      const address = pushEyes(eyes, count);
      const sight = this.slot.held().read(SIGHT);
      check(c.tac_sight_visible(sight, ground, address, count, setToFill(out)));
    });
    return out;
  }
}
