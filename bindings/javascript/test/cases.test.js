// Replays tests/bindings/cases.c, which says what each line means.
import * as tac from "tacgrid";
import { TOPOLOGIES, testCases } from "./lines.js";
import { at, flat, groups } from "./support.js";

const C = tac.raw.constants;

function makeCosts(lines, grid) {
  const [straight, diagonal, corners] = lines.take("straight_diagonal_corners");
  const options = { straight, diagonal, corners: ["any", "oneOpen", "bothOpen"][corners] };
  const costs = lines.has("costs")
    ? new tac.Costs(grid, Uint8Array.from(lines.take("costs")), options)
    : tac.Costs.byKind(new tac.Terrain(grid, 4, lines.take("kinds")), lines.take("table"), options);
  for (const [x, y, direction, code] of groups(lines.take("edges"), 4)) {
    costs.setEdge(at(x, y), direction, {
      closed: !!(code & C.TAC_EDGE_CLOSED),
      add: code & C.TAC_EDGE_ADD ? code & C.TAC_EDGE_AMOUNT : undefined,
      set: code & C.TAC_EDGE_SET ? code & C.TAC_EDGE_AMOUNT : undefined,
      drains: !!(code & C.TAC_EDGE_DRAINS),
      bothWays: !!(code & C.TAC_EDGE_BOTH_WAYS),
    });
  }
  if (lines.has("link"))
    costs.setLink({ id: 7, cost: lines.take("link_cost")[0], entries: lines.tiles("link") });
  return costs;
}

function makeWorld(lines) {
  const [width, height, topology] = lines.take("grid");
  const grid = new tac.Grid(width, height, TOPOLOGIES[topology]);
  const costs = makeCosts(lines, grid);
  const walls = new tac.Walls(grid);
  for (const [x, y, side] of groups(lines.take("walls"), 3)) walls.set(at(x, y), side);
  const [blocked, noStop, halts, guards, opaque] = [
    "blocked",
    "no_stop",
    "halts",
    "guards",
    "opaque",
  ].map((name) => new tac.TileSet(grid, lines.take(name)));
  const obstacles = new tac.Obstacles({ opaque, walls, sealed: true });
  const [shape, far] = ["range", "far_range"].map(
    (name) => new tac.Shape(grid, { ranges: [lines.take(name)] }),
  );
  const shared = { costs, blocked, noStop, halts, guards, shape };
  const pieces = groups(lines.take("pieces"), 6).map(
    ([id, x, y, budget, turns, overspends]) =>
      new tac.Piece({ ...shared, id, at: at(x, y), budget, turns, overspends: !!overspends }),
  );
  const [[fromStart], [cost]] = [lines.take("from_start"), lines.take("weapon_cost")];
  pieces[0].weapons = [new tac.Weapon(far, { fromStart: !!fromStart, obstacles, cost })];
  return { grid, costs, blocked, obstacles, pieces };
}

function replayReach(lines, { grid, pieces }) {
  const reach = new tac.Reach(grid).compute(pieces[0]);
  const stops = reach.list();
  lines.expect("reach", reach.toArray());
  lines.expect("stops", flat(stops));
  lines.expect(
    "stop_costs",
    stops.map((stop) => stop.cost),
  );
  lines.expect(
    "stop_turns",
    stops.map((stop) => stop.turn),
  );
  lines.expect("reach_path", flat(reach.path(stops.at(-1)) ?? []));
  const strikes = reach.strikes(
    pieces[0],
    pieces.slice(1).map((piece) => piece.at),
  );
  lines.expect(
    "strikes",
    strikes.flatMap(({ stop, cost, target, weapon }) => [stop.x, stop.y, cost, target, weapon]),
  );
}

function replayThreats(lines, { grid, pieces }) {
  const threats = new tac.Threats(grid).add(pieces);
  lines.expect("zone", threats.zone.toArray());
  lines.expect("danger", threats.dangerMap(lines.take("weights")));
  lines.expect("reaching", threats.reaches(pieces[0].at));
  const moved = new tac.Piece({ ...pieces[2], at: lines.tiles("moved_to")[0] });
  lines.expect("later_zone", threats.remove(pieces[1].id).replace(moved).zone.toArray());
}

function replayField(lines, { grid, costs, blocked, pieces }) {
  const seeds = lines.tiles("seeds");
  const options = { values: lines.take("seed_values"), blocked, repair: true };
  const field = new tac.Field(grid).compute(costs, seeds, options);
  lines.expect("field", field.toArray());
  lines.expect("directions", field.directions());
  lines.expect("field_path", field.path(pieces[0].at)?.coordinates() ?? []);
  blocked.addAll(lines.tiles("newly_blocked"));
  lines.expect("later_field", field.compute(costs, seeds, options).toArray());
}

function replayRoutes(lines, { costs, blocked, pieces }) {
  const [range] = lines.take("route_range");
  const route = tac.route(costs, pieces[0].at, pieces[1].at, { blocked, range });
  lines.expect("route", flat(route ?? []));
  if (route) lines.expect("route_cost", [route.cost]);
  if (route) lines.expect("saved", route.save());
  const march = tac.routeInTurns(pieces[0], pieces[2].at, { nearest: true });
  lines.expect("march", march.coordinates());
  lines.expect("march_turn_ends", march.turnEnds());
  lines.expect("march_shortfall", [march.shortfall]);
}

function replayView(lines, { grid, obstacles, pieces }) {
  const [sight] = lines.take("sight");
  const eyes = pieces.slice(0, 2).map(({ at }) => ({ at, sight }));
  const metric = grid.topology.startsWith("square") ? "round" : undefined;
  lines.expect("view", tac.view(obstacles, eyes, { litWalls: true, metric }).toArray());
}

testCases("case", process.env.TACGRID_CASES, (lines) => {
  const world = makeWorld(lines);
  for (const replay of [replayReach, replayThreats, replayField, replayRoutes, replayView])
    replay(lines, world);
});
