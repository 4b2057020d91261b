import { c } from "./calls.js";
import { NO_OPTIONS, OptionNames, flag, needs, uint32, wrongType } from "./checks.js";
import type { Cover } from "./cover.js";
import { C, tac_weapon } from "./generated/numbers.js";
import type { Heights } from "./heights.js";
import { COVER, HEIGHTS, SET, SHAPE } from "./kinds.js";
import { Obstacles, pushObstacles, type ObstaclesLike } from "./obstacles.js";
import { clearStruct, push, scoped } from "./scratch.js";
import { newSet, setToFill, type ReadonlyTileSet, type TileSet } from "./set.js";
import { setOfStop, type Shape } from "./shape.js";
import { gridOf, hasSlot, optionalPointer, pointerOf } from "./slot.js";
import { pushTile } from "./tiles.js";
import type { Tile } from "./types.js";
import { check, poke } from "./wasm.js";

export type WeaponOptions = Partial<Omit<Weapon, "shape" | "area" | "firingTiles">>;

/** A shape, with conditions on its use. */
export class Weapon {
  declare shape: Shape;
  /** Fires only from where the piece starts. */
  fromStart = false;
  /** Fires only from the stops in this set. */
  from: ReadonlyTileSet | null = null;
  /** Needs a line of fire past these. */
  obstacles: ObstaclesLike | null = null;
  /** Fires only from the stops where this much of a turn's budget is left. */
  cost = 0;
  /** For the next three. For hills to stop a shot, give them to `obstacles` too. */
  heights: Heights | null = null;
  /** A target stands at most this much higher than the stop. */
  above: number | null = null;
  /** A target stands at most this much lower than the stop. */
  below: number | null = null;
  /** Each such drop adds 1 to the shape's ranges, and each such rise takes 1. */
  rangePer: number | null = null;
  /** Strikes only targets whose cover against the stop is at most `coverLimit`. */
  cover: Cover | null = null;
  /** With `cover`, null is 0: the tiles that it flanks. */
  coverLimit: number | null = null;

  constructor(shape: Shape, options: WeaponOptions = NO_OPTIONS) {
    names ??= OptionNames.of<WeaponOptions>("Weapon", this);
    this.shape = shape;
    names.assign(this, options);
    scoped(() => putWeapon(push(tac_weapon.sizeof), this));
  }

  /** The tiles struck from one stop, or from any of a set of them. */
  area(stops: Tile | ReadonlyTileSet, out: TileSet = newSet(gridOfWeapon(this))): TileSet {
    scoped(() => {
      const weapon = pushAlone(this);
      const from = hasSlot(stops)
        ? pointerOf(stops, SET, "stops")
        : setOfStop(pushTile(stops as Tile, "stops"), gridOfWeapon(this));
      check(c.tac_weapon_area(weapon, from, setToFill(out)));
    });
    return out;
  }

  /** Those of `stops` from which the target is struck. */
  firingTiles(
    stops: ReadonlyTileSet,
    target: Tile,
    out: TileSet = newSet(gridOfWeapon(this)),
  ): TileSet {
    scoped(() => {
      const [weapon, from] = [pushAlone(this), pointerOf(stops, SET, "stops")];
      check(c.tac_weapon_firing_tiles(weapon, from, pushTile(target, "target"), setToFill(out)));
    });
    return out;
  }
}

let names: OptionNames<WeaponOptions> | undefined;

const gridOfWeapon = ({ shape }: Weapon) => gridOf(shape, SHAPE, "shape");

function pushAlone(weapon: Weapon): number {
  const struct = putWeapon(push(tac_weapon.sizeof), weapon);
  if (weapon.fromStart || weapon.cost !== 0)
    throw needs("a weapon with fromStart or a cost", "a piece: ask Threats, or a Reach's strikes");
  return struct;
}

/** Returns its flags. */
function putHighGround(struct: number, { shape, heights, above, below, rangePer }: Weapon): number {
  const rule =
    above != null ? "above" : below != null ? "below" : rangePer != null ? "rangePer" : null;
  if (heights == null) {
    if (rule) throw needs(rule, "the weapon's own heights");
    return 0;
  }
  poke(struct + tac_weapon.heights, pointerOf(heights, HEIGHTS, "heights"));
  if (!rule) throw needs("heights", "above, below or rangePer; only obstacles stop a line");
  poke(struct + tac_weapon.above, uint32(above ?? 0, "above"));
  poke(struct + tac_weapon.below, uint32(below ?? 0, "below"));
  if (rangePer != null) {
    poke(struct + tac_weapon.range_per, uint32(rangePer, "rangePer", 1));
    if (!shape.hasRanges) throw needs("rangePer", "a shape of ranges");
  }
  return (above == null ? 0 : C.WEAPON_LIMITS_ABOVE) | (below == null ? 0 : C.WEAPON_LIMITS_BELOW);
}

/** @internal */
export function putWeapon(struct: number, weapon: Weapon): number {
  if (!(weapon instanceof Weapon)) throw wrongType("each of weapons", "of type Weapon", weapon);
  const { shape, fromStart, from, obstacles, cost, cover, coverLimit } = weapon;
  clearStruct(struct, tac_weapon.sizeof);
  poke(struct + tac_weapon.shape, pointerOf(shape, SHAPE, "shape"));
  poke(struct + tac_weapon.from, optionalPointer(from, SET, "from"));
  poke(struct + tac_weapon.cost, uint32(cost, "cost"));
  const flags = flag(fromStart, "fromStart", C.WEAPON_FROM_START) | putHighGround(struct, weapon);
  poke(struct + tac_weapon.flags, flags);
  if (obstacles != null) poke(struct + tac_weapon.obstacles, pushObstacles(obstacles));
  if (cover != null) poke(struct + tac_weapon.cover, pointerOf(cover, COVER, "cover"));
  if (coverLimit != null) {
    poke(struct + tac_weapon.cover_limit, uint32(coverLimit, "coverLimit", 0, C.MAX_COVER));
    if (cover == null) throw needs("coverLimit", "cover");
  }
  return struct;
}

/** @internal The objects that C's threats know by their addresses alone. */
export function namedByWeapon({ from, obstacles, cover }: Weapon): unknown[] {
  const stoppers =
    obstacles instanceof Obstacles ? [obstacles.opaque, obstacles.walls] : [obstacles];
  return [from, cover, ...stoppers];
}
