// What the seeded cases leave out, against answers worked out by hand.
import { deepEqual, equal, ok } from "node:assert/strict";
import { test } from "node:test";
import * as tac from "tacgrid";
import { at, flat, refuses, scene } from "./support.js";

const { BLOCKED: X, UNREACHABLE: U, Direction } = tac;
const line = (length) => new tac.Grid(length, 1);

test("a grid knows its geometry", () => {
  const grid = new tac.Grid(4, 3, "square8");
  deepEqual([grid.width, grid.height, grid.topology], [4, 3, "square8"]);
  deepEqual([grid.contains(at(3, 2)), grid.contains(at(4, 0))], [true, false]);
  equal(grid.distance(at(0, 0), at(3, 2)), 3);
  deepEqual(grid.neighbours(at(0, 0)), [at(1, 0), at(1, 1), at(0, 1)]);
  deepEqual(grid.step(at(0, 0), Direction.NORTH_EAST), at(1, -1));
  equal(grid.direction(at(1, 1), at(0, 1)), Direction.WEST);
  equal(grid.direction(at(1, 1), at(3, 1)), null);
});

test("sets do their algebra", () => {
  const set = (...cells) => new tac.TileSet(line(5), cells);
  const other = set(0, 1, 7, 0, 0);
  ok(
    set(1, 1, 0, 0, 0)
      .union(other)
      .equals(set(1, 1, 1, 0, 0)),
  );
  ok(
    set(1, 1, 0, 0, 0)
      .intersect(other)
      .equals(set(0, 1, 0, 0, 0)),
  );
  ok(
    set(1, 1, 0, 0, 0)
      .subtract(other)
      .equals(set(1, 0, 0, 0, 0)),
  );
  ok(
    other
      .copy()
      .invert()
      .equals(set(1, 0, 0, 1, 1)),
  );
  ok(!other.equals(other.copy().remove(at(1, 0))));
  deepEqual([...other], [at(1, 0), at(2, 0)]);
  const spot = new tac.TileSet(scene().grid, Int32Array.of(4, 4));
  deepEqual(spot.zoneOfControl().tiles(), [at(4, 3), at(3, 4), at(5, 4), at(4, 5)]);
  deepEqual([spot.dilate(2).count, spot.erode().count, spot.clear().count], [13, 5, 0]);
});

test("a list may be longer than any buffer so far", () => {
  const all = new tac.TileSet(new tac.Grid(300, 200)).invert();
  const coordinates = all.coordinates();
  deepEqual([coordinates.length, ...coordinates.slice(-2)], [120000, 299, 199]);
  ok(new tac.TileSet(all.grid, all.tiles()).equals(all));
  const piece = new tac.Piece({ at: at(0, 0), budget: 999, costs: new tac.Costs(all.grid) });
  deepEqual(new tac.Reach(all.grid).compute(piece).list().at(-1), {
    x: 299,
    y: 199,
    cost: 498,
    turn: 1,
  });
});

test("costs follow their terrain, by kind and by pair", () => {
  const terrain = new tac.Terrain(line(3), 2, [0, 1, 0]);
  const [byKind, byPair] = [
    tac.Costs.byKind(terrain, [1, 4]),
    tac.Costs.byPair(terrain, [1, 5, X, 2]),
  ];
  terrain.set(at(2, 0), 1);
  deepEqual([terrain.get(at(2, 0)), ...terrain.toArray()], [1, 0, 1, 1]);
  deepEqual([...byKind.toArray()], [1, 4, 4]);
  deepEqual([byPair.step(at(0, 0), at(1, 0)), byPair.step(at(1, 0), at(0, 0))], [5, null]);
  refuses(() => byKind.set(at(0, 0), 2), "UNSUPPORTED");
});

test("edges, walls and links are set, read and removed", () => {
  const costs = new tac.Costs(line(4)).set(at(3, 0), 9);
  costs.loadEdges(Direction.EAST, [
    tac.edgeCode({ add: 2, drains: true, bothWays: true }),
    0,
    tac.edgeCode({ closed: true }),
    0,
  ]);
  deepEqual(costs.getEdge(at(1, 0), Direction.WEST), { add: 2, drains: true });
  equal(costs.step(at(2, 0), at(3, 0)), null);
  equal(costs.setEdge(at(2, 0), Direction.EAST, {}).step(at(2, 0), at(3, 0)), costs.get(at(3, 0)));
  costs.setLink({
    id: 2 ** 32 - 1,
    cost: 1,
    entries: [at(0, 0)],
    exits: [at(3, 0)],
    paysExit: true,
  });
  equal(costs.step(at(0, 0), at(3, 0)), 10);
  refuses(() => costs.removeLink(2 ** 32 - 1).step(at(0, 0), at(3, 0)), "NOT_ADJACENT");
  const walls = new tac.Walls(line(3))
    .load(Direction.EAST, [1, 1, 0])
    .set(at(0, 0), Direction.EAST, false);
  deepEqual(
    [walls.get(at(1, 0), Direction.WEST), walls.get(at(2, 0), Direction.WEST)],
    [false, true],
  );
});

test("a shape strikes, with obstacles and without", () => {
  const grid = line(7);
  const shape = new tac.Shape(grid, { ranges: [[2, 3]], omitOwnTiles: true });
  const obstacles = new tac.TileSet(grid, [at(4, 0)]);
  const stops = new tac.TileSet(grid, [at(3, 0)]);
  for (const from of [at(3, 0), stops]) {
    deepEqual([...shape.area(from).toArray()], [1, 1, 0, 0, 0, 1, 1]);
    deepEqual([...shape.area(from, { obstacles }).toArray()], [1, 1, 0, 0, 0, 0, 0]);
  }
  equal(shape.area(at(-2, 0), { obstacles }).count, 0);
  deepEqual(
    [
      shape.firingTiles(stops, at(6, 0)).count,
      shape.firingTiles(stops, at(6, 0), { obstacles }).count,
    ],
    [1, 0],
  );
  deepEqual(flat(new tac.Shape(grid, { offsets: [at(-2, 0)] }).area(at(3, 0))), [1, 0, 3, 0]);
  equal(
    new tac.Shape(scene().grid, { ranges: [[1, 1]], metric: "chebyshev" }).area(at(4, 4)).count,
    9,
  );
});

test("a piece is read afresh by every query", () => {
  const { grid, piece } = scene();
  const reach = new tac.Reach(grid);
  const { stops } = reach;
  const count = (changes) => reach.compute(Object.assign(piece, changes)) && stops.count;
  equal(count({}), 13);
  piece.at.x = 0;
  equal(count({}), 9);
  equal(count({ at: at(0, 0), budget: 1, turns: 2, laterBudget: 2 }), 10);
  deepEqual([reach.turn(at(3, 0)), reach.cost(at(3, 0)), reach.cost(at(4, 0))], [2, 2, U]);
  equal(count({ turns: 1, starts: new tac.TileSet(grid, [at(0, 0), at(8, 8)]) }), 6);
  equal(count({ starts: null, at: at(7, 7), footprint: { width: 2, height: 2 } }), 3);
  const zone = (changes) => new tac.Threats(grid).add(Object.assign(piece, changes)).zone.count;
  deepEqual([zone({ at: at(4, 4), budget: 0 }), zone({ strikesFromBody: true })], [5, 12]);
  const weapons = [new tac.Weapon(piece.shape, { from: new tac.TileSet(grid, [at(5, 4)]) })];
  equal(zone({ footprint: null, budget: 2, shape: null, weapons }), 5);
});

test("a reach fills the caller's lists and adds influence", () => {
  const grid = line(4);
  const noStop = new tac.TileSet(grid, [at(1, 0)]);
  const shape = new tac.Shape(grid, { ranges: [[1, 1]] });
  const piece = new tac.Piece({
    at: at(0, 0),
    budget: 3,
    costs: new tac.Costs(grid, [1, 1, 2, 1]),
    noStop,
    shape,
  });
  const reach = new tac.Reach(grid).compute(piece);
  const out = {
    coordinates: new Int32Array(6),
    costs: new Int32Array(4),
    turns: new Int32Array(3),
    previous: new Int32Array(6),
  };
  deepEqual(
    [reach.list({ out }), reach.list({ out, allTiles: true }), reach.tiles.count],
    [2, 3, 3],
  );
  deepEqual(
    Object.values(out).map((list) => list.join("")),
    ["001020", "0130", "111", "000010"],
  );
  deepEqual([...reach.addInfluence([5, 4, 3, 2], Int32Array.of(1, 1, 1, 1))], [6, 5, 3, 1]);
  const strikes = new Int32Array(5);
  deepEqual([reach.strikes(piece, [at(3, 0)], strikes), ...strikes], [1, 2, 0, 3, 0, -1]);
  equal(reach.path(at(3, 0)), null);
});

test("threats are weighed exactly, and updated", () => {
  const { grid, costs, piece } = scene();
  const big = 2 ** 31 - 1;
  const threats = new tac.Threats(grid)
    .add(piece)
    .addArea(2 ** 31, new tac.TileSet(grid, [at(4, 4)]));
  const tiles = [at(4, 4), at(4, 1), at(0, 0)];
  deepEqual([threats.count, ...threats.ids()], [2, 0, 2 ** 31]);
  deepEqual([...threats.safeAll(tiles), threats.safe(tiles[2])], [0, 0, 1, true]);
  deepEqual([...threats.weigh(tiles)], [2, 1, 0]);
  deepEqual([...threats.weigh(tiles, [-big, -big])], [-2 * big, -big, 0]);
  refuses(() => threats.dangerMap([big, big]), "OVERFLOW");
  costs.set(at(4, 2), X);
  deepEqual([threats.update([piece], [at(4, 2)]), threats.area(0).count], [1, 24]);
  const ids = new Uint32Array(2);
  threats.replaceArea(2 ** 31, new tac.TileSet(grid, [at(0, 0)]));
  deepEqual([threats.reaches(at(0, 0), ids), ids[0], threats.clear().count], [1, 2 ** 31, 0]);
});

test("a field takes its seeds in every form", () => {
  const costs = new tac.Costs(line(4), [1, 2, 3, 4]);
  const field = new tac.Field(costs.grid);
  const values = (...query) => [...field.compute(costs, ...query).toArray()];
  deepEqual(values(at(0, 0), { values: -1 }), [-1, 0, 2, 5]);
  deepEqual(
    values(new tac.TileSet(costs.grid, [at(0, 0)]), { values: 1, fromSources: true }),
    [1, 3, 6, 10],
  );
  deepEqual(values([], { seedCells: [U, U, U, 2] }), [11, 9, 6, 2]);
  deepEqual(values(Int32Array.of(0, 0), { limit: 1, straight: true }), [0, 1, U, U]);
  deepEqual([field.get(at(1, 0)), field.direction(at(1, 0))], [1, Direction.WEST]);
  deepEqual([...field.addInfluence([7, 3], Int32Array.of(1, 1, 1, 1))], [8, 4, 1, 1]);
  deepEqual(
    [field.next(at(1, 0)), field.next(at(2, 0)), field.path(at(2, 0))],
    [at(0, 0), null, null],
  );
  deepEqual(values(at(0, 0), { footprint: { width: 2, height: 1 } }).at(-1), U);
});

test("a route arrives, falls short or gives up", () => {
  const { grid, costs } = scene();
  const blocked = new tac.TileSet(grid, [at(7, 8), at(8, 7)]);
  const out = new tac.Path(grid);
  equal(tac.route(costs, at(0, 0), at(8, 8), { blocked }), null);
  equal(tac.route(costs, at(0, 0), at(8, 8), { blocked, nearest: true, out }), out);
  deepEqual([out.cost, out.shortfall], [14, 2]);
  equal(tac.route(costs, at(0, 0), blocked).cost, 15);
  equal(tac.route(costs, at(0, 0), at(8, 8), { footprint: { width: 2, height: 2 } }), null);
  refuses(() => tac.route(costs, at(0, 0), at(8, 8), { blocked, workLimit: 3 }), "WORK_LIMIT");
});

test("a path is indexed, cut, straightened and saved", () => {
  const { grid, costs, piece } = scene();
  const path = tac.route(costs, at(4, 4), at(8, 4));
  deepEqual(
    [path.count, path.at(1), path.at(-1), path.at(5), path.at(-6)],
    [5, at(5, 4), at(8, 4), undefined, undefined],
  );
  equal(path.clearSteps(new tac.TileSet(grid, [at(7, 4)])), 2);
  deepEqual(new tac.Path(grid).load(path.save()).reverse().at(0), at(8, 4));
  deepEqual(
    [path.cut(costs, 3).costOn(costs), path.cost, path.cutToStop(piece).count],
    [3, null, 3],
  );
  const bent = new tac.Path(grid, Int32Array.of(4, 4, 5, 4, 6, 4, 6, 5, 6, 6));
  deepEqual(bent.straighten(new tac.Piece({ ...piece, budget: 4 })).at(2), at(5, 5));
  refuses(() => new tac.Path(grid, [at(0, 0), at(5, 5)]).save(), "NOT_ADJACENT");
  equal(new tac.Path(grid, [at(0, 0), at(5, 5)], { jumps: true }).costOn(costs), null);
  refuses(() => path.load(path.save().slice(0, -1)), "TRUNCATED");
});

test("a walker follows a path either way", () => {
  const path = new tac.Path(scene().grid, [at(0, 0), at(1, 0), at(2, 0)]);
  const cursor = new tac.Cursor();
  deepEqual([path.follow(at(0, 0), cursor), cursor.index], [at(1, 0), 1]);
  cursor.backward = true;
  deepEqual(path.follow(at(1, 0), cursor), at(0, 0));
  deepEqual(
    [path.follow(at(5, 5), cursor), cursor.index, path.follow(at(2, 0))],
    ["offPath", null, "arrived"],
  );
});

test("eyes see past obstacles and through dimming terrain", () => {
  const grid = line(7);
  const eye = { at: at(0, 0), sight: 4 };
  const opaque = new tac.TileSet(grid, [at(2, 0)]);
  deepEqual([tac.sees(opaque, eye, at(2, 0)), tac.sees(opaque, eye, at(3, 0))], [true, false]);
  equal(tac.view(opaque, eye).count, 3);
  const terrain = new tac.Terrain(grid, 2, [0, 0, 0, 1, 0, 0, 0]);
  const sight = new tac.Sight(grid, [{ amount: 1 }, { effect: "ends" }]);
  deepEqual([...sight.visible(terrain, { ...eye, sight: 9 }).toArray()], [1, 1, 1, 1, 0, 0, 0]);
  deepEqual(
    [sight.sees(terrain, eye, at(3, 0)), sight.sees(terrain, eye, at(4, 0))],
    [true, false],
  );
  equal(new tac.Sight(grid, [{}, {}], { maxDistance: 2 }).visible(terrain, [eye]).count, 3);
});
