// The questions that the page puts to the library. c_queries.ts writes the same in C.
import * as tac from "tacgrid";
import type {
  Answers,
  Cells,
  FieldAnswer,
  ReachAnswer,
  RouteAnswer,
  ThreatAnswer,
} from "./answers.js";
import { lightsWalls, routesInTurns, turnsOf } from "./in_force.js";
import type { Layout } from "./layout.js";
import type { Unit } from "./rules.js";
import {
  alliesOf,
  enemiesOf,
  isEnemy,
  isJoined,
  moverOf,
  subjectOf,
  type Piece,
  type Scene,
} from "./scene.js";
import type { Layer, Question } from "./state.js";
import { World } from "./world.js";

/** `run` is the part that is timed, and leaves its result in the library for `read`. */
interface Query<Answer> {
  run: () => void;
  read: () => Answer;
}

/** Resolves to a sentence about what is running. */
export async function startLibrary(): Promise<string> {
  await tac.load();
  return `tacgrid ${tac.version()} in WebAssembly, tier ${tac.tier()}.`;
}

const toCells = (values: tac.Values): Cells =>
  Array.from(values, (value) => (value === tac.UNREACHABLE ? undefined : value));

export class Engine {
  private readonly layout: Layout;
  private readonly world: World;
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
    this.layout = scene.rules.layout;
    const world = (this.world = new World(scene));
    const { grid } = world;
    this.feet = new tac.Weapon(world.own(new tac.Shape(grid, { ranges: [[0, 0]] })));
    this.out = {
      reach: world.own(new tac.Reach(grid)),
      threats: world.own(new tac.Threats(grid)),
      path: world.own(new tac.Path(grid)),
      field: world.own(new tac.Field(grid)),
      seen: world.own(new tac.TileSet(grid)),
    };
  }

  free(): void {
    this.world.free();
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
        this.threats(at, lifted, (unit) => this.world.weaponOf(unit)),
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
    const piece = this.world.makePiece(subject, { turns: turnsOf(this.scene) });
    const foes = isEnemy(subject) ? alliesOf(this.scene) : enemiesOf(this.scene);
    const around = (foe: Piece) =>
      this.layout
        .sides(foe.tile)
        .flatMap((side) => (isJoined(this.scene, side) ? side.beyond : []));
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
    const company = this.world.companies[lifted ? "theirsOnceLifted" : "theirs"];
    const enemies = enemiesOf(this.scene).map((enemy, id) =>
      this.world.makePiece(enemy, { id, weapons: [arm(enemy.unit)], ...company }),
    );
    return {
      run: () => threats.clear().add(enemies),
      read: () => ({ counts: toCells(threats.dangerMap()), atCursor: threats.reaches(at) }),
    };
  }

  private route(mover: Piece, to: tac.Tile): Query<RouteAnswer> {
    const { path } = this.out;
    const piece = this.world.makePiece(mover);
    const costs = this.world.costsOf(mover.unit);
    const inTurns = { nearest: true, out: path };
    const inOneGo = { ...inTurns, blocked: piece.blocked, gait: piece.gait };
    return {
      run: routesInTurns(this.scene)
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
    const costs = this.world.costsOf(mover.unit);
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
    const { roundView } = this.scene.rules;
    const litWalls = lightsWalls(this.scene);
    const eye = { at, sight: this.scene.sight };
    const options: tac.ViewOptions = { litWalls, out: seen, ...(roundView && { metric: "round" }) };
    return {
      run: () => tac.view(this.world.obstacles, eye, options),
      read: () => new Set(seen.tiles().map((tile) => this.layout.tile(tile))),
    };
  }
}
