// Replays tests/bindings/world_cases.c, which with world.c says what each line means.
import assert from "node:assert/strict";
import * as tac from "tacgrid";
import { TOPOLOGIES, testCases } from "./lines.js";
import { at, everyTile, flat, groups } from "./support.js";

const CAUSES = [null, "opaque", "height", "wall", "sealed", "outside"];

function makeGround(lines) {
  const [width, height, topology] = lines.take("grid");
  const [x, y] = lines.take("wraps");
  const wraps = [null, "x", "y", "both"][x + 2 * y];
  const grid = new tac.Grid(width, height, TOPOLOGIES[topology], { wraps });
  const terrain = new tac.Terrain(grid, 4, lines.take("kinds"));
  const heights = new tac.Heights(grid, lines.take("heights"));
  const climbs = { up: lines.take("up"), down: lines.take("down") };
  const costs = tac.Costs.byKind(terrain, lines.take("table")).followHeights(heights, climbs);
  return { grid, terrain, heights, costs };
}

function makeSight(lines, { grid, heights }) {
  const [opaque, walls] = [new tac.TileSet(grid, lines.take("opaque")), new tac.Walls(grid)];
  for (const [x, y, side] of groups(lines.take("walls"), 3)) walls.set(at(x, y), side);
  const obstacles = new tac.Obstacles({
    opaque,
    walls,
    heights,
    tops: lines.has("tops") ? new tac.Heights(grid, lines.take("tops")) : null,
    eyeHeight: lines.number("eye_height"),
    targetHeight: lines.number("target_height"),
    levelRule: lines.number("level_rule") === 1,
    lean: lines.number("lean") === 1,
  });
  const levels = [{ heights }, { opaque, walls }].map((level) => new tac.Obstacles(level));
  const cover = new tac.Cover(grid).derive(levels);
  for (const [x, y, side, level] of groups(lines.take("cover_sides"), 4))
    cover.set(at(x, y), side, level);
  return { walls, obstacles, cover };
}

function makeWeapon(lines, { grid, heights }, { obstacles, cover }) {
  const [above, below, rangePer, coverLimit] = ["above", "below", "range_per", "cover_limit"].map(
    (name) => (lines.has(name) ? lines.number(name) : null),
  );
  return new tac.Weapon(new tac.Shape(grid, { ranges: [lines.take("weapon_range")] }), {
    obstacles,
    above,
    below,
    rangePer,
    coverLimit,
    heights: (above ?? below ?? rangePer) === null ? null : heights,
    cover: coverLimit === null ? null : cover,
  });
}

function makeGait(lines) {
  if (lines.has("alternating_gait"))
    return { alternates: true, diagonalsMade: lines.number("alternating_gait") };
  if (!lines.has("facing_gait")) return null;
  const [facing, turnCost, reverseCost, reverses] = lines.take("facing_gait");
  return {
    facing: facing || null,
    turnCost,
    reverseCost: reverses || reverseCost ? reverseCost : null,
  };
}

function makeWorld(lines) {
  const ground = makeGround(lines);
  const sight = makeSight(lines, ground);
  const { grid, costs } = ground;
  const weapon = makeWeapon(lines, ground, sight);
  const [blocked, fences] = ["blocked", "fences"].map(
    (it) => new tac.TileSet(grid, lines.take(it)),
  );
  const [hero, ...enemies] = groups([...lines.take("hero"), ...lines.take("enemies")], 4).map(
    ([id, x, y, budget]) =>
      new tac.Piece({ id, at: at(x, y), budget, costs, blocked, weapons: [weapon] }),
  );
  hero.shape = new tac.Shape(grid, { ranges: [[1, 1]] });
  hero.gait = makeGait(lines);
  const targets = enemies.map((enemy) => enemy.at);
  return {
    ...ground,
    ...sight,
    ...{ weapon, blocked, fences, hero, enemies, targets },
    eyes: targets.map((at) => ({ at, sight: lines.get("sight")[0] })),
    goal: lines.tiles("goal")[0],
    weights: lines.take("danger_weights"),
    reach: new tac.Reach(grid),
    threats: new tac.Threats(grid).add(enemies),
    field: new tac.Field(grid),
    regions: new tac.Regions(grid),
  };
}

function replaySeams(lines, { grid, hero, targets }) {
  const tiles = targets.map((target) => grid.tile(target));
  lines.expect("tiles", flat(tiles));
  lines.expect("nearest_copies", flat(tiles.map((tile) => grid.nearestCopy(hero.at, tile))));
}

/** Through the raw layer, since the package tells a line's halves only by its tiles. */
function lineOf({ topology }, from, to, halves) {
  const { raw } = tac;
  const [start, end, tiles] = [
    raw.create("tac_pos", from),
    raw.create("tac_pos", to),
    raw.allocate(1024),
  ];
  raw.check(
    raw
      .functions()
      .tac_line(TOPOLOGIES.indexOf(topology), start, end, halves, tiles + 4, 100, tiles),
  );
  const [count, ...numbers] = new Int32Array(raw.memory(), tiles, 256);
  [start, end, tiles].forEach(raw.release);
  return numbers.slice(0, 2 * count);
}

function replayTraces(lines, { grid, obstacles, hero }) {
  const expected = groups(lines.take("traces"), 10);
  lines.tiles("trace_to").forEach((end, i) => {
    const line = tac.trace(obstacles, hero.at, end);
    const [halves, cause] = expected[i].splice(4, 2);
    assert.deepEqual(flat([line.from, line.to, line.before, line.at]), expected[i]);
    assert.deepEqual([line.cause, line.clear], [CAUSES[cause], cause === 0]);
    assert.deepEqual(flat(line.tiles()), lineOf(grid, line.from, line.to, halves));
  });
}

function replaySight(lines, { grid, obstacles, eyes, cover, targets }) {
  const [zeros, shooters] = [new Int32Array(grid.width * grid.height), targets.slice(0, 2)];
  lines.take("sight");
  lines.expect("view", tac.view(obstacles, eyes).toArray());
  lines.expect("light", tac.addViewInfluence(obstacles, eyes, lines.take("light_weights"), zeros));
  lines.expect(
    "cover",
    cover.map(shooters),
    everyTile(grid).map((tile) => cover.against(tile, shooters)),
  );
}

function replayReach(lines, { costs, blocked, hero, reach, goal, weapon, targets }) {
  lines.expect("reach", reach.compute(hero).toArray());
  lines.expect("reach_path", flat(reach.path(goal)));
  lines.expect("weapon_area", weapon.area(reach.stops).toArray());
  lines.expect("firing_tiles", weapon.firingTiles(reach.stops, targets[0]).toArray());
  if (!lines.has("end_facing")) return;
  const endFacing = lines.number("end_facing");
  const walk = reach.facingPath(goal, endFacing);
  const way = tac.route(costs, hero.at, goal, { gait: hero.gait, blocked, endFacing });
  lines.expect("facing_cost", [reach.facingCost(goal, endFacing)]);
  lines.expect("facing_path", flat(walk ?? []));
  lines.expect("facings", walk?.facings() ?? []);
  lines.expect("facing_route", flat(way ?? []));
  lines.expect("route_facings", way?.facings() ?? []);
}

function replayDanger(lines, world) {
  const { grid, costs, blocked, hero, reach, goal, threats, weights, field, targets } = world;
  const extra = threats.dangerMap8(weights);
  lines.expect("danger", extra);
  lines.expect("safest", reach.computeSafest(hero, extra).toArray());
  lines.expect(
    "penalties",
    everyTile(grid).map((tile) => reach.penalty(tile)),
  );
  lines.expect("safest_path", flat(reach.path(goal)));
  const way = tac.route(costs, hero.at, goal, { gait: hero.gait, blocked, extra });
  lines.expect("route", flat(way));
  lines.expect("route_cost", [way.cost]);
  lines.expect("extra_field", field.compute(costs, targets, { extra }).toArray());
}

const claim = ({ field, costs, targets, blocked }) =>
  field.compute(costs, targets, { blocked, occupied: true, owners: true });

function replayOwners(lines, world) {
  const field = claim(world);
  lines.expect("field", field.toArray());
  const owners = everyTile(world.grid).map((tile) => field.owner(tile));
  assert.ok(!owners.includes(tac.UNREACHABLE));
  lines.expect(
    "owners",
    field.owners(),
    owners.map((owner) => owner ?? tac.UNREACHABLE),
  );
}

function replayRegions(lines, { grid, costs, regions, fences: blocked, hero, goal }) {
  const [expected, tiles] = [lines.get("regions"), everyTile(grid)];
  regions.update(costs, { blocked });
  lines.expect(
    "regions",
    regions.toArray(),
    tiles.map((tile) => regions.get(tile)),
  );
  assert.equal(regions.count, Math.max(...expected));
  for (const region of [1, regions.count]) {
    const own = tiles.filter((_, i) => expected[i] === region);
    assert.deepEqual([regions.tiles(region).tiles(), regions.size(region)], [own, own.length]);
    assert.deepEqual(
      tiles.filter((tile) => regions.joined(tile, own[0])),
      own,
    );
  }
  lines.expect("region_route", flat(tac.route(costs, hero.at, goal, { blocked, regions }) ?? []));
}

function replayAtlas(lines, { grid, costs, hero }) {
  const atlas = new tac.Atlas(grid);
  lines.expect("atlas_cells", [atlas.update(costs)]);
  lines.expect(
    "atlas_route",
    flat(tac.route(costs, hero.at, lines.tiles("far")[0], { range: 1, atlas }) ?? []),
  );
}

function replayRank(lines, { reach, hero, targets, threats, weights, cover, heights, field }) {
  const [costWeight, threatWeight, coverWeight, cellWeight, weight] = lines.take("rank_weights");
  const choices = reach.rank(hero, {
    ...{ most: lines.number("most"), targets, values: lines.take("values"), costWeight },
    ...{ threats, threatWeight, threatWeights: weights, cover, coverWeight, shooters: targets },
    ...{ cells: heights.toArray(), cellWeight },
    fields: [{ field, weight, fallback: lines.number("fallback") }],
  });
  const numbers = ({ score, stop, cost, target, weapon }) => [
    score,
    stop.x,
    stop.y,
    cost,
    target ?? -1,
    weapon ?? -1,
  ];
  lines.expect("choices", choices.flatMap(numbers));
}

function replayUndo(lines, world) {
  const { terrain, heights, costs, walls, cover, threats, field, regions } = world;
  const { reach, hero, enemies, targets, weights, obstacles, eyes, fences } = world;
  const live = [terrain, heights, costs, walls, cover, threats, field, regions];
  const look = () => [
    ...[threats.dangerMap8(weights), field.toArray(), field.owners(), regions.toArray()],
    ...[cover.map(targets), reach.compute(hero).toArray(), tac.view(obstacles, eyes).toArray()],
  ];
  const [before, saved] = [look(), live.map((object) => object.copy())];
  const [x, y, kind, height, side] = lines.take("crater");
  const crater = at(x, y);
  terrain.set(crater, kind);
  heights.set(crater, height);
  walls.set(crater, side);
  cover.set(crater, side, tac.MAX_COVER);
  threats.update(enemies, [crater]);
  lines.expect("later_danger", threats.dangerMap8(weights));
  lines.expect("later_field", claim(world).toArray());
  lines.expect("later_regions", regions.update(costs, { blocked: fences }).toArray());
  lines.expect("later_cover", cover.map(targets.slice(0, 2)));
  saved.forEach((object, i) => assert.equal(object.copy(live[i]), live[i]));
  assert.deepEqual(look(), before);
}

const REPLAYS = [
  replaySeams,
  replayTraces,
  replaySight,
  replayReach,
  replayDanger,
  replayOwners,
  replayRegions,
  replayAtlas,
  replayRank,
  replayUndo,
];

testCases("world", process.env.TACGRID_WORLD_CASES, (lines) => {
  const world = makeWorld(lines);
  for (const replay of REPLAYS) replay(lines, world);
});
