// One scene as the library's objects. c_board.ts and c_pieces.ts make the same in C.
import * as tac from "tacgrid";
import { climbOf, hasHills, TURN_COST, weaponRulesOf } from "./in_force.js";
import { DIRECTIONS, item, type Direction, type Layout } from "./layout.js";
import type { Barrier, Unit } from "./rules.js";
import {
  alliesOf,
  edgesOf,
  enemiesOf,
  groundAt,
  isEnemy,
  type Piece,
  type Scene,
} from "./scene.js";

/** The other pieces, as those of one side meet them. */
type Company = Pick<tac.PieceOptions, "blocked" | "noStop" | "halts" | "guards">;

const numberOf = (direction: Direction) => DIRECTIONS.indexOf(direction) + 1;

export class World {
  readonly grid: tac.Grid;
  readonly obstacles: tac.Obstacles;
  readonly companies: Record<"ours" | "theirs" | "theirsOnceLifted", Company>;
  private readonly owned: { free(): void }[] = [];
  private readonly layout: Layout;
  private readonly heights: tac.Heights | null;
  private readonly costs: tac.Costs[];
  private readonly weapons: tac.Weapon[];

  constructor(private readonly scene: Scene) {
    const { width, height, topology } = (this.layout = scene.rules.layout);
    const wraps = scene.wraps.length > 1 ? "both" : (scene.wraps[0] ?? null);
    const grid = (this.grid = this.own(new tac.Grid(width, height, topology, { wraps })));
    const [allies, enemies] = [alliesOf(scene), enemiesOf(scene)];
    this.heights = hasHills(scene) ? this.own(new tac.Heights(grid, scene.heights)) : null;
    this.costs = this.makeCosts();
    this.obstacles = this.makeObstacles();
    this.companies = {
      ours: this.makeCompany(allies, enemies),
      theirs: this.makeCompany(enemies, allies),
      theirsOnceLifted: this.makeCompany(enemies, allies.slice(1)),
    };
    const cover = this.own(new tac.Cover(grid));
    cover.derive([new tac.Obstacles({ walls: this.makeWalls((barrier) => barrier.shields) })]);
    this.weapons = scene.rules.units.map((unit) => this.makeWeapon(unit, cover));
  }

  /** The object is freed with the world. */
  own<T extends { free(): void }>(object: T): T {
    this.owned.push(object);
    return object;
  }

  free(): void {
    for (const object of this.owned) object.free();
  }

  costsOf(unit: Unit): tac.Costs {
    return item(this.costs, unit.movement);
  }

  weaponOf(unit: Unit): tac.Weapon {
    return item(this.weapons, this.scene.rules.units.indexOf(unit));
  }

  makePiece(piece: Piece, more: tac.PieceOptions = {}): tac.Piece {
    const { overspends = false, reverseCost = null } = this.scene.rules;
    const gait = { facing: numberOf(piece.facing), turnCost: TURN_COST, reverseCost };
    return new tac.Piece({
      at: this.layout.position(piece.tile),
      budget: piece.budget,
      costs: this.costsOf(piece.unit),
      overspends,
      gait: this.scene.faces ? gait : null,
      ...this.companies[isEnemy(piece) ? "theirs" : "ours"],
      ...more,
    });
  }

  private makeSet(tiles: readonly number[]): tac.TileSet {
    return this.own(new tac.TileSet(this.grid)).addAll(
      tiles.map((tile) => this.layout.position(tile)),
    );
  }

  private makeCosts(): tac.Costs[] {
    const { rules } = this.scene;
    const { grounds, movements, factors, corners = "any" } = rules;
    const terrain = this.own(new tac.Terrain(this.grid, grounds.length, this.scene.grounds));
    const edges = edgesOf(this.scene);
    return movements.map((_, movement) => {
      const table = grounds.map((ground) => item(ground.costs, movement));
      const costs = this.own(tac.Costs.byKind(terrain, table, { ...factors, corners }));
      if (this.heights) costs.followHeights(this.heights, climbOf(rules, movement));
      for (const { border, barrier } of edges) {
        const side = numberOf(border.direction);
        costs.setEdge(this.layout.position(border.tile), side, { ...barrier.step, bothWays: true });
      }
      return costs;
    });
  }

  private makeWalls(counts: (barrier: Barrier) => true | undefined): tac.Walls {
    const walls = this.own(new tac.Walls(this.grid));
    for (const { border } of edgesOf(this.scene).filter((edge) => counts(edge.barrier)))
      walls.set(this.layout.position(border.tile), numberOf(border.direction));
    return walls;
  }

  private makeObstacles(): tac.Obstacles {
    return new tac.Obstacles({
      opaque: this.makeSet(this.layout.tiles.filter((tile) => groundAt(this.scene, tile).opaque)),
      walls: this.makeWalls((barrier) => barrier.opaque),
      sealed: this.scene.rules.sealed ?? false,
      heights: this.heights,
      levelRule: this.heights !== null,
    });
  }

  private makeCompany(friends: readonly Piece[], foes: readonly Piece[]): Company {
    const { alliesBlock, control } = this.scene.rules;
    const own = this.makeSet(friends.map((piece) => piece.tile));
    const other = this.makeSet(foes.map((piece) => piece.tile));
    return {
      blocked: alliesBlock ? this.own(other.copy()).union(own) : other,
      noStop: alliesBlock ? null : own,
      halts: control === "halts" ? this.own(other.zoneOfControl()) : null,
      guards: control === "guards" ? other : null,
    };
  }

  private makeWeapon(unit: Unit, cover: tac.Cover): tac.Weapon {
    const { stoppedBy, levels, rangePer, needsFlank } = weaponRulesOf(this.scene, unit);
    const { obstacles } = this;
    const walls = new tac.Obstacles({ walls: obstacles.walls });
    const ranges = unit.weapon ? [unit.weapon] : [];
    return new tac.Weapon(this.own(new tac.Shape(this.grid, { ranges, omitOwnTiles: true })), {
      obstacles: stoppedBy && { obstacles, walls }[stoppedBy],
      heights: this.heights,
      above: levels,
      below: levels,
      rangePer,
      cover: needsFlank ? cover : null,
    });
  }
}
