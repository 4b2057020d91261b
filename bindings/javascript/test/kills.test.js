// What a killed script leaves of results, of memory, and of a bot.
import assert from "node:assert/strict";
import { test } from "node:test";
import vm from "node:vm";
import * as tac from "tacgrid";
import {
  BINARY,
  GROUNDS,
  KILLS,
  SIDE,
  SOURCE,
  TIMED_OUT,
  cellsOf,
  digest,
  freshLibrary,
  isRefused,
  kill,
  survey,
  tile,
  witness,
} from "./killing.js";
import { at } from "./support.js";

/** For each kind of result: how to fill it from a number, and how to read it. */
function results(lib) {
  const grid = new lib.Grid(SIDE, SIDE, "square8");
  const costs = new lib.Costs(grid, GROUNDS[0]);
  const opaque = new lib.TileSet(grid, cellsOf(5, [...Array(30).fill(0), 1]));
  const shape = new lib.Shape(grid, { ranges: [[1, 3]] });
  const piece = (i, id = 0) => new lib.Piece({ id, at: tile(i + id), budget: 30, costs, shape });
  const [field, reach, threats] = [new lib.Field(grid), new lib.Reach(grid), new lib.Threats(grid)];
  const [path, set] = [new lib.Path(grid), new lib.TileSet(grid)];
  const [regions, atlas, copied] = [
    new lib.Regions(grid),
    new lib.Atlas(grid),
    new lib.Threats(grid),
  ];
  const ranked = new lib.Reach(grid);
  const maps = GROUNDS.map((cells) => new lib.Costs(grid, cells));
  const sides = [0, 1].map((i) =>
    new lib.Threats(grid).add([0, 1, 2].map((id) => piece(9 * i, id))),
  );
  const far = (map) => lib.route(map, at(5, 5), at(90, 90), { atlas, nearest: true }).cost;
  return {
    Regions: [(i) => regions.update(maps[i % 2], { blocked: opaque }), () => regions.toArray()],
    Atlas: [(i) => atlas.update(maps[i % 2]), () => Int32Array.from(maps, far)],
    "copy of Threats": [(i) => sides[i % 2].copy(copied), () => copied.dangerMap()],
    "Reach that ranks": [
      (i) => ranked.rank(piece(i), { costWeight: 1, most: 50 }),
      () => ranked.stops.toArray(),
    ],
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
  test(`a killed query leaves a result whole, or refused until it is filled again: ${name}`, () => {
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
