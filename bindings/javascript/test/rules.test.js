// What the package adds to C's calls for seams, gaits, weapons and rankings.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as tac from "tacgrid";
import { TOPOLOGIES } from "./lines.js";
import { at, everyTile, scene } from "./support.js";

const { EAST, WEST, NONE } = tac.Direction;

for (const topology of TOPOLOGIES) {
  test(`a ${topology} grid's geometry agrees with walks across its seams`, () => {
    for (const wraps of ["x", "y", "both"]) {
      const grid = new tac.Grid(8, 4, topology, { wraps });
      const [costs, field, tiles] = [new tac.Costs(grid), new tac.Field(grid), everyTile(grid)];
      const laps = ({ x, y }) =>
        at(wraps === "y" ? x : x - 2 ** 30, wraps === "x" ? y : y + 2 ** 30);
      for (const from of tiles) {
        const steps = [...field.compute(costs, from).toArray()];
        const beside = grid.neighbours(laps(from));
        assert.deepEqual(
          tiles.map((to) => grid.distance(laps(from), to)),
          steps,
        );
        assert.deepEqual(new Set(beside), new Set(tiles.filter((_, i) => steps[i] === 1)));
        for (const to of beside)
          assert.deepEqual(grid.step(laps(from), grid.direction(from, laps(to))), to);
        assert.deepEqual(grid.tile(laps(from)), from);
      }
    }
  });
}

test("off an axis that does not wrap there is no tile", () => {
  const grid = new tac.Grid(8, 4, "square8", { wraps: "x" });
  assert.deepEqual([grid.wraps, new tac.Grid(8, 4).wraps, grid.tile(at(9, -1))], ["x", null, null]);
  assert.deepEqual(grid.step(at(7, 0), tac.Direction.NORTH_EAST), at(0, -1));
});

test("sets and paths of grids that differ only in wrapping stay apart through parking", () => {
  const grids = [null, "x"].map((wraps) => new tac.Grid(40, 4, "square4", { wraps }));
  const maps = grids.map((grid) => new tac.Costs(grid));
  const sets = Array.from({ length: 400 }, (_, i) =>
    new tac.TileSet(grids[i % 3 ? 0 : 1], [at(0, 0)]).dilate(),
  );
  const paths = sets.map((_, i) => tac.route(maps[i % 3 ? 0 : 1], at(0, 0), at(39, 0)));
  sets.forEach((set, i) => assert.equal(set.copy().dilate().contains(at(38, 0)), i % 3 === 0));
  paths.forEach((path, i) => assert.equal(path.costOn(maps[i % 3 ? 0 : 1]), i % 3 ? 39 : 1));
});

test("a reverseCost of 0 reverses for free, and a changed gait is seen", () => {
  const { grid, piece } = scene();
  const reach = new tac.Reach(grid);
  piece.gait = { facing: EAST, turnCost: 5 };
  const threats = new tac.Threats(grid).add(piece);
  assert.equal(reach.compute(piece).cost(at(3, 4)), tac.UNREACHABLE);
  piece.gait.reverseCost = 0;
  assert.deepEqual(
    [reach.compute(piece).facingCost(at(3, 4), EAST), reach.facingPath(at(3, 4), WEST)],
    [1, null],
  );
  const out = new Uint8Array(4);
  assert.deepEqual(
    [reach.facingPath(at(3, 4), NONE).facings(out), [...out]],
    [2, [EAST, EAST, 0, 0]],
  );
  assert.deepEqual([threats.update([piece], []), threats.safe(at(1, 4))], [1, false]);
});

test("a weapon's limits of 0 are limits, from one stop or a set", () => {
  const { grid, shape } = scene();
  const heights = new tac.Heights(grid).set(at(5, 4), 1);
  const spear = new tac.Weapon(shape, { heights, above: 0 });
  assert.equal(spear.area(at(4, 4)).contains(at(5, 4)), false);
  assert.ok(spear.area(at(4, 4)).equals(spear.area(new tac.TileSet(grid, [at(4, 4)]))));
  assert.deepEqual([spear.area(at(5, 4)).count, spear.area(at(-1, 4)).count], [5, 0]);
  spear.below = 0;
  assert.equal(spear.area(at(5, 4)).contains(at(4, 4)), false);
});

test("a ranking gives one choice by default, and any number on request", () => {
  const { grid, piece } = scene(140);
  const reach = new tac.Reach(grid);
  const best = { score: 7, stop: at(4, 3), cost: 1, target: 0, weapon: null };
  assert.deepEqual(reach.rank(piece, { targets: [at(4, 2)], values: [9], costWeight: -2 }), [best]);
  assert.deepEqual([reach.rank(piece, { most: 0 }), reach.stops.count], [[], 13]);
  piece.budget = 300;
  for (const most of [Infinity, 2 ** 32 - 1, 19599]) {
    const scores = reach.rank(piece, { costWeight: -(2 ** 31), most }).map(({ score }) => score);
    const costs = [...reach.toArray().sort()].slice(0, most);
    assert.deepEqual(
      scores,
      costs.map((cost) => 0 - cost * 2 ** 31),
    );
  }
});

test("a world's route takes extra, regions and an atlas", () => {
  const world = new tac.screeps.World("E0S0").load("E0S0", "0".repeat(2500));
  const costs = world.fillCosts(new tac.Costs(world.grid));
  const [from, to] = [5, 45].map((x) => ({ x, y: 9, roomName: "E0S0" }));
  const [regions, atlas] = [new tac.Regions(world.grid).update(costs), new tac.Atlas(world.grid)];
  atlas.update(costs);
  assert.equal(world.route(costs, from, to, { regions, atlas }).cost, 80);
  assert.equal(world.route(costs, from, to, { extra: new Uint8Array(2500).fill(1) }).cost, 120);
  assert.throws(() => world.route(costs.set(at(1, 1), 5), from, to, { regions }), {
    code: "STALE",
  });
});
