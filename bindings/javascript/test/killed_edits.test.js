// An edit that is killed is whole or not begun.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as tac from "tacgrid";
import {
  GROUNDS,
  KILLS,
  SIDE,
  cellsOf,
  digest,
  kill,
  noise,
  survey,
  tile,
  witness,
} from "./killing.js";
import { at } from "./support.js";

function costsSteps(count, edit, topology = "square8") {
  return (lib) => {
    const grid = new lib.Grid(SIDE, SIDE, topology);
    let costs = new lib.Costs(grid);
    const restart = () => {
      const old = costs;
      costs = new lib.Costs(
        grid,
        GROUNDS[0],
        topology === "square8" ? { corners: "bothOpen" } : {},
      );
      old.free();
    };
    const edits = Array.from({ length: count }, (_, i) => () => edit(lib, costs, i));
    return { steps: [restart, ...edits], look: () => survey(lib, costs) };
  };
}

// Each is a round of steps, and a look at what they have made.
const rounds = {
  "whole cost maps": costsSteps(4, (_, costs, i) => costs.load(GROUNDS[(i + 1) % 2])),
  "single costs": costsSteps(12, (_, costs, i) => costs.set(tile(i + 2), (i * 51) % 256)),
  edges: costsSteps(6, (lib, costs, i) => {
    if (i === 4) costs.loadEdges(3, new Uint16Array(SIDE * SIDE).fill(lib.edgeCode({ add: 1 })));
    else
      costs.setEdge(at(40, 40), i + 1, { ...(i ? { add: i } : { closed: true }), bothWays: true });
  }),
  "edges both ways on hexes": costsSteps(
    6,
    (lib, costs, i) => {
      const rules = [{}, { add: 3, bothWays: true }, { set: i }, { closed: true, bothWays: true }];
      const codes = rules.map(lib.edgeCode);
      const cells = Uint16Array.from(cellsOf(i, [0, 0, 1, 1, 2, 3]), (rule) => codes[rule]);
      costs.loadEdges([2, 6, 3, 4, 8, 7][i], cells);
    },
    "hexOddR",
  ),
  links: (lib) => {
    const ends = Int32Array.from({ length: 3000 }, (_, i) => noise(7, i) % SIDE);
    return costsSteps(12, (_, costs, i) =>
      costs.setLink({ id: i % 8, cost: 30 - i, entries: ends.subarray(200 * i, 220 * i + 200) }),
    )(lib);
  },
  "a terrain and its costs": (lib) => {
    const terrain = new lib.Terrain(new lib.Grid(SIDE, SIDE), 3);
    const maps = [
      lib.Costs.byKind(terrain, [1, 4, 255]),
      lib.Costs.byPair(terrain, [1, 2, 3, 4, 5, 6, 7, 8, 255]),
    ];
    const steps = [1, 2]
      .map((seed) => cellsOf(seed, [0, 0, 0, 1, 2]))
      .flatMap((kinds) => [
        () => terrain.load(kinds),
        () => terrain.set(at(41, 40), 1),
        () => lib.Costs.byKind(terrain, [2, 2, 2]).free(),
      ]);
    return { steps, look: () => digest(terrain.toArray(), ...maps.map((it) => survey(lib, it))) };
  },
  "a world and its costs": (lib) => {
    const world = new lib.screeps.World("E0S0", "E1S1");
    const [costs, byKind] = [
      new lib.Costs(world.grid),
      lib.Costs.byKind(world.terrain, [255, 2, 9, 1, 2]),
    ];
    const steps = [1, 2].flatMap((seed) => [
      ...["E0S0", "E1S0", "E0S1", "E1S1"].map((room) => {
        const digits = cellsOf(seed, [0, 0, 0, 0, 2, 1], 2500);
        return () => world.load(room, digits);
      }),
      ...[40, 49, 60].map(
        (x) => () => world.terrain.set(at(x, 40 + seed), lib.screeps.Ground.ROAD),
      ),
      () => world.fillCosts(costs, { swamp: 4 + seed }),
    ]);
    return { steps, look: () => survey(lib, costs) + survey(lib, byKind) };
  },
  "costs whose terrain has been freed": (lib) => {
    const terrain = new lib.Terrain(new lib.Grid(SIDE, SIDE), 2, cellsOf(1, [0, 1]));
    const [edited, other] = [1, 2].map((cost) => lib.Costs.byKind(terrain, [cost, 5]));
    terrain.free();
    const steps = [0, 9].map((add) => () => edited.setEdge(at(40, 40), 3, { add }));
    return { steps, look: () => survey(lib, edited) + survey(lib, other) };
  },
  "heights that two terrains' costs follow, and copies of those": (lib) => {
    const grid = new lib.Grid(SIDE, SIDE, "square4", { wraps: "both" });
    const [low, high] = [1, 2].map((seed) => new lib.Heights(grid, cellsOf(seed, [0, 0, 1, 2])));
    const [heights, spare] = [new lib.Heights(grid), new lib.Costs(grid)];
    const climbs = { up: [2], down: [0, 1] };
    const [byKind, byPair] = [1, 2].map((seed) => new lib.Terrain(grid, 2, cellsOf(seed, [0, 1])));
    const maps = [lib.Costs.byKind(byKind, [1, 3]), lib.Costs.byPair(byPair, [1, 2, 3, 4])];
    const steps = [
      ...maps.map((costs) => () => costs.followHeights(heights, climbs)),
      () => low.copy(heights),
      () => maps[0].copy(spare),
      () => heights.set(at(41 - SIDE, 40), 9),
      () => maps[1].copy(spare),
      () => maps[1].followHeights(high, climbs),
      () => heights.load(GROUNDS[0]),
    ];
    return { steps, look: () => [spare, ...maps].map((it) => survey(lib, it)).join() };
  },
  cover: (lib) => {
    const grid = new lib.Grid(SIDE, SIDE, "hexOddR");
    const [cover, other] = [
      new lib.Cover(grid),
      new lib.Cover(grid).load(3, cellsOf(1, [0, 1, 2])),
    ];
    const [crates, levels] = [new lib.TileSet(grid, cellsOf(2, [0, 0, 1])), cellsOf(3, [0, 3])];
    const steps = [
      () => cover.derive([crates]),
      () => cover.load(7, levels),
      () => other.copy(cover),
      () => cover.set(at(40, 40), 3, 3),
    ];
    return { steps, look: () => digest(cover.map([at(0, 50)]), cover.map([at(95, 50)])) };
  },
  "single tiles of a set": (lib) => {
    const set = new lib.TileSet(new lib.Grid(SIDE, SIDE), [at(50, 50)]);
    const corners = [at(0, 0), at(95, 0), at(0, 95)];
    const steps = ["add", "remove"].flatMap((edit) => corners.map((it) => () => set[edit](it)));
    return { steps, look: () => digest(set.coordinates()) };
  },
  "a path": (lib) => {
    const grid = new lib.Grid(SIDE, SIDE);
    const [costs, path] = [new lib.Costs(grid), new lib.Path(grid)];
    const saved = lib.route(costs, at(0, 0), at(95, 95)).save();
    const steps = [() => path.load(saved), () => path.cut(costs, 150)];
    return { steps, look: () => digest(path.coordinates()) };
  },
  "a path with a gait": (lib) => {
    const grid = new lib.Grid(SIDE, SIDE);
    const [costs, path] = [new lib.Costs(grid), new lib.Path(grid)];
    const tiles = lib.route(costs, at(0, 0), at(95, 95)).tiles();
    const tank = new lib.Piece({ at: at(0, 0), budget: 300, costs, gait: { turnCost: 2 } });
    const steps = [() => path.assign(tiles), () => path.cutToStop(tank), () => path.cut(costs, 90)];
    return { steps, look: () => `${path.count} ${path.costOn(costs)}` };
  },
  "a set and walls": (lib) => {
    const grid = new lib.Grid(SIDE, SIDE);
    const [set, walls] = [new lib.TileSet(grid), new lib.Walls(grid)];
    const many = Array.from({ length: 3000 }, (_, i) => tile(i));
    const other = new lib.TileSet(grid, cellsOf(3, [0, 1]));
    const steps = [1, 2]
      .map((seed) => cellsOf(seed, [0, 0, 0, 0, 0, 0, 1]))
      .flatMap((cells) => [
        () => set.load(cells),
        () => walls.load(3, cells),
        () => walls.set(at(41, 40), 7, cells[0] === 0),
        () => set.union(other),
        () => set.clear(),
        () => set.add(at(41, 41)),
        () => set.addAll(many),
      ]);
    const seen = () => lib.view(new lib.Obstacles({ walls }), { at: at(40, 40), sight: 60 });
    return { steps, look: () => digest(set.coordinates(), seen().toArray()) };
  },
};

for (const [name, make] of Object.entries(rounds)) {
  test(`a killed edit is whole or not begun: ${name}`, () => {
    const [{ steps, look }, model] = [make(tac), make(witness)];
    for (const step of [...steps, ...model.steps]) step();
    const states = model.steps.map((step) => (step(), model.look()));
    let next = 0;
    const advance = () => {
      steps[next]();
      next = (next + 1) % steps.length;
    };
    for (let i = 0; i < KILLS; i++) {
      // Some kills fall in the recovery from the last.
      for (let again = i % 4 ? 1 : 3; again > 0; again--) kill(advance);
      assert.ok([states.at(next - 1), states[next]].includes(look()), `at step ${next}`);
      advance();
      assert.equal(look(), states.at(next - 1));
    }
  });
}
