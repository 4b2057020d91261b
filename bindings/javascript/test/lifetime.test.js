// Freeing, garbage, running out of memory, and calls from within calls.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as tac from "tacgrid";
import { at, run, scene } from "./support.js";

const FREED = { name: "TypeError", message: /has been freed/ };
const PRELUDE = 'import * as tac from "tacgrid"; await tac.load();';

/** Makes enough sets to park every older set and path. */
function churn(grid) {
  for (let i = 0; i < 300; i++) new tac.TileSet(grid).invert();
}

test("a freed object raises, and may be freed again", () => {
  const { grid, costs, piece } = scene();
  piece.blocked = new tac.TileSet(grid);
  piece.blocked[Symbol.dispose]();
  assert.throws(
    () => new tac.Reach(grid).compute(piece),
    /^TypeError: blocked is a TileSet that has been freed/,
  );
  costs.free();
  costs.free();
  assert.throws(() => costs.get(at(0, 0)), FREED);
  assert.throws(() => costs.handle, FREED);
});

test("objects outlive their grid and their terrain", () => {
  const { grid } = scene();
  const terrain = new tac.Terrain(grid, 1);
  const costs = tac.Costs.byKind(terrain, [3]);
  terrain.free();
  grid.free();
  assert.equal(tac.route(costs, at(0, 0), at(2, 0)).cost, 6);
  assert.throws(() => new tac.TileSet(grid), FREED);
});

test("costs outlive their heights, and copies their source and its grid", () => {
  const { grid, costs, piece } = scene();
  const heights = new tac.Heights(grid).set(at(1, 0), 1);
  costs.followHeights(heights, { up: [4], down: [0] });
  const results = [
    new tac.Field(grid).compute(costs, at(1, 0)),
    new tac.Regions(grid).update(costs),
  ];
  const others = [new tac.Threats(grid).add(piece), new tac.Cover(grid), new tac.Walls(grid)];
  const sources = [costs, heights, ...results, ...others, new tac.Terrain(grid, 2)];
  grid.free();
  const [map, hills, field, regions, threats] = sources.map((source) => source.copy());
  heights.free();
  assert.equal(costs.step(at(0, 0), at(1, 0)), 5);
  for (const source of sources) {
    const copy = source === heights ? hills : source.copy();
    source.free();
    assert.throws(() => source.copy(), FREED);
    assert.throws(() => copy.copy(source), /^TypeError: out is a \w+ that has been freed/);
  }
  assert.deepEqual(
    [
      map.step(at(0, 0), at(1, 0)),
      hills.get(at(1, 0)),
      field.get(at(0, 0)),
      regions.count,
      threats.zone.count,
    ],
    [5, 1, 5, 1, 25],
  );
});

test("freed heights go with the last costs that follow them, or when those follow others", () => {
  const program = `${PRELUDE}
    const grid = new tac.Grid(512, 512), kept = new tac.Costs(grid), sizes = [];
    for (let i = 0; i < 16; i++) {
      const heights = new tac.Heights(grid), costs = new tac.Costs(grid);
      for (const map of [kept, costs]) map.followHeights(heights, { up: [], down: [] });
      heights.free();
      costs.free();
      sizes.push(tac.raw.memory().byteLength);
    }
    console.log(sizes[15] - sizes[4]);`;
  assert.equal(run(program), "0\n");
});

test("a borrowed set goes with its owner, and not before", () => {
  const { grid, piece } = scene();
  const threats = new tac.Threats(grid).add(piece);
  threats.zone.free();
  assert.equal(threats.zone.count, 25);
  threats.free();
  assert.throws(() => threats.zone.count, /freed, along with its Threats/);
});

test("a field is not repaired from other costs at the same address", () => {
  const { grid } = scene(40);
  const field = new tac.Field(grid);
  const addresses = new Set();
  for (let cost = 1; cost < 9; cost++) {
    const costs = new tac.Costs(grid, new Uint8Array(1600).fill(cost));
    addresses.add(costs.handle);
    assert.equal(field.compute(costs, at(0, 0), { repair: true }).get(at(5, 0)), 5 * cost);
    costs.free();
  }
  assert.ok(addresses.size < 8);
});

test("garbage is freed, but not the owner of a set in use", () => {
  const program = `${PRELUDE}
    const grid = new tac.Grid(512, 512);
    const piece = new tac.Piece({ at: { x: 9, y: 9 }, budget: 1, costs: new tac.Costs(grid) });
    const { stops } = new tac.Reach(grid).compute(piece);
    for (let i = 0; i < 100; i++) {
      new tac.Costs(grid), new tac.Reach(grid), new tac.TileSet(grid).handle;
      gc();
      await new Promise(setImmediate);
    }
    console.log(stops.count, tac.raw.memory().byteLength < 32 << 20);`;
  assert.equal(run(program, "--expose-gc"), "5 true\n");
});

test("results of a synchronous loop take bounded memory, even if they are kept and read", () => {
  const grid = new tac.Grid(1024, 1024);
  const [opaque, costs] = [new tac.TileSet(grid), new tac.Costs(grid)];
  const tile = (i) => at(10 + (i % 1000), 10 + Math.floor(i / 1000));
  tac.route(costs, at(0, 0), at(900, 900));
  const before = tac.raw.memory().byteLength;
  const views = Array.from({ length: 20000 }, (_, i) =>
    tac.view(opaque, { at: tile(i), sight: 2 }),
  );
  const paths = views.map((_, i) => tac.route(costs, tile(i), tile(i + 1000)));
  views.forEach((seen, i) => assert.ok(seen.count === 13 && seen.contains(tile(i))));
  paths.forEach((path, i) => assert.equal(path.clearSteps(views[i]), 0));
  assert.ok(tac.raw.memory().byteLength - before < 16 << 20);
});

test("sets and paths come back from parking as they were", () => {
  const { grid, costs, piece } = scene(70);
  costs.setLink({ id: 1, cost: 1, entries: [at(6, 4), at(60, 60)] });
  const cells = Uint8Array.from({ length: 4900 }, (_, i) => i % 70 > 17 && i % 7 < 3 && i > 300);
  const [set, empty, pinned] = [
    new tac.TileSet(grid, cells),
    new tac.TileSet(grid),
    new tac.TileSet(grid),
  ];
  const march = tac.routeInTurns(piece, at(63, 60));
  const gapped = new tac.Path(grid, [at(0, 0), at(5, 5)]);
  const state = () => [march.tiles(), march.turnEnds(), march.save(), pinned.handle];
  const before = state();
  churn(grid);
  assert.deepEqual([set.toArray(), empty.count, state()], [cells, 0, before]);
  assert.throws(() => gapped.save(), { code: "NOT_ADJACENT" });
  assert.equal(new tac.TileSet(grid).count, 0);
});

test("a parked path keeps its gait, and that it is the safest", () => {
  const { grid, costs, piece } = scene();
  const gait = { facing: tac.Direction.WEST, turnCost: 2, reverseCost: 0 };
  const drive = tac.route(costs, at(0, 0), at(3, 2), { gait });
  const dash = new tac.Reach(grid).computeSafest(piece, new Uint8Array(81)).path(at(5, 5));
  const facings = drive.facings();
  churn(grid);
  assert.deepEqual([drive.facings(), drive.costOn(costs)], [facings, 7]);
  assert.throws(() => dash.straighten(piece), { code: "UNSUPPORTED" });
});

test("threats tell new cover from the old at its address, in a copy too", () => {
  const { grid, shape, piece } = scene();
  const rifle = new tac.Weapon(shape, { cover: new tac.Cover(grid) });
  const gunner = new tac.Piece({ at: piece.at, weapons: [rifle] });
  const [threats, address] = [new tac.Threats(grid).add(gunner), rifle.cover.handle];
  rifle.cover.free();
  const covers = Array.from({ length: 200 }, () => new tac.Cover(grid));
  rifle.cover = covers
    .find((cover) => cover.handle === address)
    .set(at(5, 4), tac.Direction.WEST, 1);
  for (const side of [threats.copy(), threats]) {
    assert.deepEqual(
      [side.safe(at(5, 4)), side.update([gunner], []), side.safe(at(5, 4))],
      [false, 1, true],
    );
  }
});

test("one call may name more sets than are ever kept in wasm memory", () => {
  const { grid, piece } = scene(30);
  const pieces = Array.from({ length: 900 }, (_, id) => {
    const starts = new tac.TileSet(grid, [at(id % 30, Math.floor(id / 30))]);
    return new tac.Piece({ ...piece, id, starts, budget: 0 });
  });
  const threats = new tac.Threats(grid).add(pieces);
  assert.deepEqual(threats.reaches(at(1, 1)), [1, 30, 31, 32, 61]);
});

test("arrays stay valid when memory grows", () => {
  const { grid, costs } = scene();
  const values = new tac.Field(grid).compute(costs, at(0, 0)).toArray();
  const memory = tac.raw.memory();
  tac.raw.release(tac.raw.allocate(memory.byteLength));
  assert.deepEqual([memory.byteLength, values[80], costs.toArray()[80]], [0, 16, 1]);
});

test("running out of memory is an error, after which the library works", () => {
  const program = `${PRELUDE}
    const grid = new tac.Grid(700, 700), costs = new tac.Costs(grid), hoard = [];
    const attempt = (call) => { try { return call(); } catch (error) { return error.code; } };
    const find = () => tac.route(costs, { x: 0, y: 0 }, { x: 699, y: 699 }, { nearest: true }).cost;
    console.log(attempt(() => { for (;;) hoard.push(new tac.Walls(grid)); }));
    console.log(attempt(() => costs.toArray()), attempt(() => new tac.Costs(grid)));
    for (const walls of hoard) walls.free();
    console.log(costs.get({ x: 1, y: 1 }), find());`;
  assert.equal(
    run(program, "--wasm-max-mem-pages=1024"),
    "NO_MEMORY\nNO_MEMORY NO_MEMORY\n1 1398\n",
  );
});

/** A tile whose y runs some work when it is read. */
const busy = (x, y, work) => ({
  x,
  get y() {
    work();
    return y;
  },
});

test("a getter may call the library", () => {
  const { grid, costs, piece } = scene();
  const meddle = () => {
    tac.route(costs, at(8, 8), at(7, 7), { range: 1 });
    new tac.TileSet(grid, Array(9000).fill(at(8, 8))).contains(at(7, 7));
    assert.throws(() => tac.route(costs, at(8, 8), null), TypeError);
    tac.raw.allocate(4 << 20);
    churn(grid);
  };
  const blocked = new tac.TileSet(grid, [busy(1, 0, meddle), busy(1, 1, meddle)]);
  assert.deepEqual(blocked.tiles(), [at(1, 0), at(1, 1)]);
  assert.equal(grid.distance(busy(0, 0, meddle), busy(2, 1, meddle)), 3);
  const options = new Proxy({ blocked }, { get: (target, key) => (meddle(), target[key]) });
  assert.equal(tac.route(costs, busy(0, 0, meddle), busy(2, 0, meddle), options).cost, 6);
  const other = new tac.Piece({ ...piece, id: 1, at: busy(0, 0, meddle) });
  const threats = new tac.Threats(grid).add([Object.assign(piece, { blocked }), other]);
  assert.deepEqual([threats.area(0).count, threats.area(1).count], [25, 10]);
});

test("what a getter frees lasts until the call ends", () => {
  const { grid, costs } = scene();
  const seed = busy(0, 0, () => {
    costs.free();
    new tac.Costs(grid, new Uint8Array(81).fill(9));
  });
  assert.equal(new tac.Field(grid).compute(costs, [seed]).get(at(2, 0)), 2);
  assert.throws(() => costs.get(at(0, 0)), FREED);
});
