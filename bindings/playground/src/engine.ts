// Every call to the tacgrid package. c_queries.ts writes the same questions in C.
import * as tac from "tacgrid";
import type {
  Answers,
  Cells,
  FieldAnswer,
  ReachAnswer,
  RouteAnswer,
  ThreatAnswer,
} from "./answers.js";
import { DIRECTIONS, item, type Layout } from "./layout.js";
import { isMelee, type Unit } from "./rules.js";
import {
  alliesOf,
  edgesOf,
  enemiesOf,
  groundAt,
  isEnemy,
  moverOf,
  subjectOf,
  type Piece,
  type Scene,
} from "./scene.js";
import type { Layer, Question } from "./state.js";

/** `run` is the part that is timed, and leaves its result in the library for `read`. */
interface Query<Answer> {
  run: () => void;
  read: () => Answer;
}

/** The other pieces, as those of one side meet them. */
type Company = Pick<tac.PieceOptions, "blocked" | "noStop" | "halts" | "guards">;

/** Resolves to a sentence about what is running. */
export async function startLibrary(): Promise<string> {
  await tac.load();
  return `tacgrid ${tac.version()} in WebAssembly, tier ${tac.tier()}.`;
}

const toCells = (values: tac.Values): Cells =>
  Array.from(values, (value) => (value === tac.UNREACHABLE ? undefined : value));

/** The library's objects for one scene. */
export class Engine {
  private readonly owned: { free(): void }[] = [];
  private readonly layout: Layout;
  private readonly grid: tac.Grid;
  private readonly costs: tac.Costs[];
  private readonly obstacles: tac.Obstacles;
  private readonly companies: Record<"ours" | "theirs" | "theirsOnceLifted", Company>;
  private readonly weapons: tac.Weapon[];
  /** A weapon of range 0, whose area is a piece's stops. */
  private readonly feet: tac.Weapon;
  private readonly out: {
    reach: tac.Reach;
    threats: tac.Threats;
    path: tac.Path;
    field: tac.Field;
    seen: tac.TileSet;
  };

  constructor(readonly scene: Scene) {
    const { width, height, topology } = (this.layout = scene.rules.layout);
    const grid = (this.grid = this.own(new tac.Grid(width, height, topology)));
    const [allies, enemies] = [alliesOf(scene), enemiesOf(scene)];
    this.costs = this.makeCosts();
    this.obstacles = this.makeObstacles();
    this.companies = {
      ours: this.makeCompany(allies, enemies),
      theirs: this.makeCompany(enemies, allies),
      theirsOnceLifted: this.makeCompany(enemies, allies.slice(1)),
    };
    this.weapons = scene.rules.units.map((unit) => this.makeWeapon(unit));
    this.feet = new tac.Weapon(this.own(new tac.Shape(grid, { ranges: [[0, 0]] })));
    this.out = {
      reach: this.own(new tac.Reach(grid)),
      threats: this.own(new tac.Threats(grid)),
      path: this.own(new tac.Path(grid)),
      field: this.own(new tac.Field(grid)),
      seen: this.own(new tac.TileSet(grid)),
    };
  }

  free(): void {
    for (const object of this.owned) object.free();
  }

  /** The answers, and each one's query to repeat for timing. */
  ask({ cursor, layers, lifted }: Question): { answers: Answers; queries: Map<Layer, () => void> } {
    const at = this.layout.position(cursor);
    const [mover, subject] = [moverOf(this.scene), subjectOf(this.scene, cursor)];
    const queries = new Map<Layer, () => void>();
    function answer<Answer>(layer: Layer, query: Query<Answer> | undefined): Answer | undefined {
      if (!query || !layers.includes(layer)) return undefined;
      queries.set(layer, query.run);
      query.run();
      return query.read();
    }
    const answers = {
      reach: answer("reach", subject && this.reach(subject)),
      danger: answer(
        "danger",
        this.threats(at, lifted, (unit) =>
          item(this.weapons, this.scene.rules.units.indexOf(unit)),
        ),
      ),
      moves: answer(
        "moves",
        this.threats(at, lifted, () => this.feet),
      ),
      route: answer("route", mover && this.route(mover, at)),
      field: answer("field", mover && this.field(mover, at)),
      view: answer("view", this.view(at)),
    };
    return { answers, queries };
  }

  private reach(subject: Piece): Query<ReachAnswer> {
    const { reach } = this.out;
    const { tiles } = this.layout;
    const piece = this.makePiece(subject, { turns: this.scene.rules.turns });
    const foes = isEnemy(subject) ? alliesOf(this.scene) : enemiesOf(this.scene);
    const around = (foe: Piece) => this.layout.sides(foe.tile).flatMap((side) => side.beyond ?? []);
    return {
      run: () => reach.compute(piece),
      read: () => ({
        costs: toCells(reach.toArray()).map((cost, tile) =>
          reach.stops.contains(this.layout.position(tile)) ? cost : undefined,
        ),
        turns: tiles.map((tile) => reach.turn(this.layout.position(tile)) || undefined),
        controlled: new Set(this.scene.rules.control ? foes.flatMap(around) : []),
      }),
    };
  }

  private threats(
    at: tac.Tile,
    lifted: boolean,
    arm: (unit: Unit) => tac.Weapon,
  ): Query<ThreatAnswer> {
    const { threats } = this.out;
    const company = this.companies[lifted ? "theirsOnceLifted" : "theirs"];
    const enemies = enemiesOf(this.scene).map((enemy, id) =>
      this.makePiece(enemy, { id, weapons: [arm(enemy.unit)], ...company }),
    );
    return {
      run: () => threats.clear().add(enemies),
      read: () => ({ counts: toCells(threats.dangerMap()), atCursor: threats.reaches(at) }),
    };
  }

  private route(mover: Piece, to: tac.Tile): Query<RouteAnswer> {
    const { path } = this.out;
    const piece = this.makePiece(mover);
    const costs = item(this.costs, mover.unit.movement);
    const inTurns = { nearest: true, out: path };
    const inOneGo = { ...inTurns, blocked: piece.blocked };
    return {
      run: this.scene.rules.routesInTurns
        ? () => tac.routeInTurns(piece, to, inTurns)
        : () => tac.route(costs, piece.at, to, inOneGo),
      read: () => ({
        tiles: path.tiles().map((tile) => this.layout.tile(tile)),
        turnEnds: path.turnEnds(),
        cost: path.cost ?? 0,
        shortfall: path.shortfall ?? 0,
      }),
    };
  }

  private field(mover: Piece, goal: tac.Tile): Query<FieldAnswer> {
    const { field } = this.out;
    const costs = item(this.costs, mover.unit.movement);
    const options = { straight: true };
    const after = (tile: number) => {
      const next = field.next(this.layout.position(tile));
      return next ? this.layout.tile(next) : undefined;
    };
    return {
      run: () => field.compute(costs, goal, options),
      read: () => ({ values: toCells(field.toArray()), next: this.layout.tiles.map(after) }),
    };
  }

  private view(at: tac.Tile): Query<ReadonlySet<number>> {
    const { seen } = this.out;
    const { roundView, litWalls = false } = this.scene.rules;
    const eye = { at, sight: this.scene.sight };
    const options: tac.ViewOptions = { litWalls, out: seen, ...(roundView && { metric: "round" }) };
    return {
      run: () => tac.view(this.obstacles, eye, options),
      read: () => new Set(seen.tiles().map((tile) => this.layout.tile(tile))),
    };
  }

  private own<T extends { free(): void }>(object: T): T {
    this.owned.push(object);
    return object;
  }

  private makeSet(tiles: readonly number[]): tac.TileSet {
    return this.own(new tac.TileSet(this.grid)).addAll(
      tiles.map((tile) => this.layout.position(tile)),
    );
  }

  private makeCosts(): tac.Costs[] {
    const { grounds, movements, factors, corners = "any" } = this.scene.rules;
    const terrain = this.own(new tac.Terrain(this.grid, grounds.length, this.scene.grounds));
    const edges = edgesOf(this.scene);
    return movements.map((_, movement) => {
      const table = grounds.map((ground) => item(ground.costs, movement));
      const costs = this.own(tac.Costs.byKind(terrain, table, { ...factors, corners }));
      for (const { border, barrier } of edges) {
        const side = DIRECTIONS.indexOf(border.direction) + 1;
        costs.setEdge(this.layout.position(border.tile), side, { ...barrier.step, bothWays: true });
      }
      return costs;
    });
  }

  private makeObstacles(): tac.Obstacles {
    const walls = this.own(new tac.Walls(this.grid));
    for (const { border } of edgesOf(this.scene).filter((edge) => edge.barrier.opaque))
      walls.set(this.layout.position(border.tile), DIRECTIONS.indexOf(border.direction) + 1);
    const opaque = this.makeSet(
      this.layout.tiles.filter((tile) => groundAt(this.scene, tile).opaque),
    );
    return new tac.Obstacles({ opaque, walls, sealed: this.scene.rules.sealed ?? false });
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

  private makePiece(piece: Piece, more: tac.PieceOptions = {}): tac.Piece {
    return new tac.Piece({
      at: this.layout.position(piece.tile),
      budget: piece.budget,
      costs: item(this.costs, piece.unit.movement),
      overspends: this.scene.rules.overspends ?? false,
      ...this.companies[isEnemy(piece) ? "theirs" : "ours"],
      ...more,
    });
  }

  private makeWeapon(unit: Unit): tac.Weapon {
    const ranges = unit.weapon ? [unit.weapon] : [];
    const shape = this.own(new tac.Shape(this.grid, { ranges, omitOwnTiles: true }));
    const walls = isMelee(unit) ? new tac.Obstacles({ walls: this.obstacles.walls }) : null;
    return new tac.Weapon(shape, {
      obstacles: this.scene.rules.linesOfFire ? this.obstacles : walls,
    });
  }
}
