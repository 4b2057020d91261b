// Scripts that are killed in the middle of a call, as Screeps does when a tick's time is up.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import vm from "node:vm";
import * as tac from "tacgrid";
import { at, packaged } from "./support.js";

const KILLS = Number(process.env.TACGRID_KILLS ?? 60);
const SIDE = 96;
const TIMED_OUT = { code: "ERR_SCRIPT_EXECUTION_TIMEOUT" };

const BINARY = new WebAssembly.Module(readFileSync(packaged("tacgrid.wasm")));
const SOURCE = readFileSync(packaged("screeps.cjs"), "utf8");

/** One with a memory of its own. */
function freshLibrary() {
  const module = {};
  vm.compileFunction(SOURCE, ["module"])(module);
  module.exports.loadSync(BINARY);
  return module.exports;
}

/** It is never killed. */
const witness = freshLibrary();

const script = new vm.Script("for (;;) work();");
const sandbox = vm.createContext();

/** Repeats some work until it is killed. The pause makes the kill fall anywhere in it. */
function kill(work) {
  const start = performance.now() + Math.random() * 0.9;
  let isStarted = false;
  sandbox.work = () => (isStarted ||= performance.now() > start) && work();
  const timeout = 1 + Math.floor(Math.random() * 3);
  assert.throws(() => script.runInContext(sandbox, { timeout }), TIMED_OUT);
}

function isRefused(use) {
  try {
    use();
    return false;
  } catch (error) {
    if (error instanceof tac.InterruptedError) return true;
    throw error;
  }
}

const noise = (seed, i) =>
  (Math.imul(Math.imul(i + 1, 0x9e3779b1) ^ seed, 0x85ebca6b) >>> 9) % 9973;
const cellsOf = (seed, values, length = SIDE * SIDE) =>
  Uint8Array.from({ length }, (_, i) => values[noise(seed, i) % values.length]);
const GROUNDS = [1, 2].map((seed) => cellsOf(seed, [1, 1, 1, 1, 2, 3, 9, 255]));
const tile = (i) => at(1 + (noise(3, i) % (SIDE - 2)), 1 + (noise(4, i) % (SIDE - 2)));
const digest = (...arrays) =>
  arrays.reduce((hash, array) => hash.update(array), createHash("sha1")).digest("hex");

/** Answers that depend on all that a cost map derives. */
function survey(lib, costs) {
  const [field, reach] = [new lib.Field(costs.grid), new lib.Reach(costs.grid)];
  const piece = new lib.Piece({ at: at(40, 40), budget: 25, costs });
  const way = lib.route(costs, at(5, 5), at(90, 90), { nearest: true });
  const maps = [field.compute(costs, [tile(0), tile(1)]).toArray(), reach.compute(piece).toArray()];
  field.free();
  reach.free();
  return digest(...maps, way.coordinates());
}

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

/** For each kind of result: how to fill it from a number, and how to read it. */
function results(lib) {
  const grid = new lib.Grid(SIDE, SIDE, "square8");
  const costs = new lib.Costs(grid, GROUNDS[0]);
  const opaque = new lib.TileSet(grid, cellsOf(5, [...Array(30).fill(0), 1]));
  const shape = new lib.Shape(grid, { ranges: [[1, 3]] });
  const piece = (i, id = 0) => new lib.Piece({ id, at: tile(i + id), budget: 30, costs, shape });
  const [field, reach, threats] = [new lib.Field(grid), new lib.Reach(grid), new lib.Threats(grid)];
  const [path, set] = [new lib.Path(grid), new lib.TileSet(grid)];
  return {
    Field: [(i) => field.compute(costs, tile(i), { repair: true }), () => field.toArray()],
    Reach: [(i) => reach.compute(piece(i)), () => reach.stops.toArray()],
    Threats: [
      (i) => threats.clear().add([0, 1, 2, 3].map((id) => piece(i, id))),
      () => threats.zone.toArray(),
    ],
    Path: [
      (i) => lib.route(costs, tile(i), tile(i + 9), { out: path, nearest: true }),
      () => (assert.ok([null, path.costOn(costs)].includes(path.cost)), path.coordinates()),
    ],
    TileSet: [
      (i) => lib.view(opaque, { at: tile(i), sight: 60 }, { out: set }),
      () => set.toArray(),
    ],
  };
}

for (const [name, [fill, read]] of Object.entries(results(tac))) {
  test(`a killed query leaves a ${name} whole, or refused until it is filled again`, () => {
    const [fillModel, readModel] = results(witness)[name];
    const empty = digest(readModel());
    const answers = [0, 1, 2, 3, 4].map((i) => (fillModel(i), digest(readModel())));
    let [turn, refusals] = [0, 0];
    for (let i = 0; i < KILLS || refusals === 0; i++) {
      kill(() => fill(turn++ % answers.length));
      try {
        assert.ok([empty, ...answers].includes(digest(read())));
      } catch (error) {
        if (!(error instanceof tac.InterruptedError)) throw error;
        assert.match(error.message, /half written.*script was killed: \w+ it/);
        refusals++;
      }
      fill(i % answers.length);
      assert.equal(digest(read()), answers[i % answers.length]);
    }
  });
}

test("after a killed update, the next update of the same pieces is right", () => {
  const [rushed, calm] = [tac, witness].map((lib) => {
    const grid = new lib.Grid(SIDE, SIDE);
    const [costs, shape] = [
      new lib.Costs(grid, GROUNDS[0]),
      new lib.Shape(grid, { ranges: [[1, 3]] }),
    ];
    const pieces = [3, 1, 2].map(
      (id) => new lib.Piece({ id, at: tile(id), budget: 30, costs, shape }),
    );
    const threats = new lib.Threats(grid).add(pieces);
    pieces.reverse();
    const tick = (i) => {
      for (const piece of pieces) piece.at = tile(i + piece.id);
      threats.update(pieces, []);
      return threats;
    };
    return { tick, pieces, threats };
  });
  let [turn, refusals] = [0, 0];
  for (let i = 0; i < KILLS || refusals === 0; i++) {
    kill(() => rushed.tick(turn++));
    if (isRefused(() => rushed.threats.count)) {
      assert.ok(isRefused(() => rushed.threats.update(rushed.pieces.slice(1), [])));
      refusals++;
    }
    const [found, expected] = [rushed, calm].map(({ tick }) =>
      digest(tick(i).dangerMap([1, 10, 100])),
    );
    assert.equal(found, expected);
  }
});

test("a set that was refused stays so after a call that fails to fill it", () => {
  const grid = new tac.Grid(512, 512);
  const [set, other] = [new tac.TileSet(grid), new tac.TileSet(new tac.Grid(2, 2))];
  const full = new tac.TileSet(grid).invert();
  while (!isRefused(() => set.count)) kill(() => full.copy(set));
  for (let i = 0; i < 300; i++) new tac.TileSet(grid);
  assert.throws(() => other.copy(set), { code: "GRID_MISMATCH" });
  assert.ok(isRefused(() => set.count));
  assert.equal(set.clear().count, 0);
});

test("kills among short-lived objects lose no kept one, and little memory", async () => {
  const grid = new tac.Grid(SIDE, SIDE, "square8");
  const costs = new tac.Costs(grid, GROUNDS[0]);
  const expected = survey(tac, costs);
  const kept = Array.from({ length: 300 }, (_, i) => new tac.TileSet(grid, [tile(i)]));
  const plain = Array.from(GROUNDS[1]);
  const many = Array.from({ length: 9000 }, (_, i) => tile(i));
  const field = new tac.Field(grid);
  const jobs = [
    (i) => kept[i % 300].copy().dilate(),
    (i) => tac.route(costs, tile(i), kept[i % 300]),
    (i) => new tac.Grid(1 + (i % 50), 7).free(),
    () => new tac.Costs(grid).load(plain).free(),
    () => new tac.screeps.World("E0S0", "E1S1").free(),
    () => field.compute(costs, many),
  ];
  const before = tac.raw.memory().byteLength;
  let turn = 0;
  for (let i = 0; i < 3 * KILLS; i++) {
    kill(() => jobs[i % jobs.length](turn++));
    assert.equal(survey(tac, costs), expected);
    if (i % 20 === 0) await null;
  }
  kept.forEach((set, i) => assert.deepEqual(set.tiles(), [tile(i)]));
  assert.ok(tac.raw.memory().byteLength - before < KILLS * (256 << 10));
});

test("after a kill in a getter, results still take bounded memory", async () => {
  const lib = freshLibrary();
  const grid = new lib.Grid(1024, 1024);
  const costs = new lib.Costs(grid);
  const endless = {
    x: 0,
    get y() {
      for (;;);
    },
  };
  const field = new lib.Field(grid);
  for (let i = 0; i < 20; i++) kill(() => field.compute(costs, [endless]));
  const before = lib.raw.memory().byteLength;
  for (let i = 0; i < 2000; i++) new lib.TileSet(grid, [at(i % 1024, 0)]).add(at(0, 0));
  assert.ok(lib.raw.memory().byteLength - before < 16 << 20);
  costs.free();
  await null;
  const size = lib.raw.memory().byteLength;
  new lib.Costs(grid);
  assert.equal(lib.raw.memory().byteLength, size);
});

test("what the raw layer may have edited is refused after a kill, and not made again", () => {
  const grid = new tac.Grid(512, 512);
  const [terrain, set] = [new tac.Terrain(grid, 2), new tac.TileSet(grid).add(at(1, 1))];
  const follower = tac.Costs.byKind(terrain, [1, 2]);
  const kinds = new Uint8Array(512 * 512);
  const place = tac.raw.create("tac_pos", at(3, 3));
  tac.raw
    .functions()
    .tac_costs_set_edge(follower.handle, place, 3, tac.raw.constants.TAC_EDGE_CLOSED);
  tac.raw.functions().tac_set_add(set.handle, place);
  while (!isRefused(() => terrain.get(at(0, 0)))) kill(() => terrain.load(kinds));
  assert.throws(() => follower.get(at(0, 0)), /this Costs was left half written .* make another/);
  while (!isRefused(() => set.count)) kill(() => set.invert());
  for (const lost of [terrain, follower, set]) lost.free();
  assert.equal(tac.route(new tac.Costs(grid), at(0, 0), at(2, 2)).cost, 4);
});

test("a bot whose ticks are killed, from the first on, finds right routes on the next", () => {
  const bot = `
    var tac = module.exports, memory = {}, turn = 0;
    function tick(i) {
      tac.loadSync(binary);
      const world = (memory.world ??= new tac.screeps.World("E0S0", "E1S0").load("E0S0", rooms[0]).load("E1S0", rooms[1]));
      const costs = (memory.costs ??= world.fillCosts(new tac.Costs(world.grid)));
      const [from, to] = ["E0S0", "E1S0"].map((roomName) => ({ x: 5 + i, y: 40 - i, roomName }));
      const way = world.route(costs, from, to, { range: 1, nearest: true });
      if (i % 4 === 0) world.fillCosts(costs);
      return way.cost + ":" + way.positions;
    }`;
  const start = () => {
    const host = vm.createContext({
      module: { exports: {} },
      binary: BINARY,
      rooms: [1, 2].map((seed) => cellsOf(seed, [0, 0, 0, 2, 1], 2500)),
    });
    vm.runInContext(`(() => {${SOURCE}\n})(); ${bot}`, host);
    return host;
  };
  const [calm, rushed] = [start(), start()];
  for (let i = 0; i < KILLS; i++) {
    assert.throws(
      () => vm.runInContext("for (;;) tick(turn++ % 30)", rushed, { timeout: 1 }),
      TIMED_OUT,
    );
    assert.equal(rushed.tick(i % 30), calm.tick(i % 30));
  }
});
