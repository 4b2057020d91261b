// What a newcomer writes does what was meant, or is refused with the cause.
import { deepEqual, equal, throws } from "node:assert/strict";
import { test } from "node:test";
import * as tac from "tacgrid";
import { at, refuses, scene } from "./support.js";

const { Direction, UNREACHABLE, screeps } = tac;
const { grid, costs, shape, piece } = scene(10);

test("a position in a room is no tile", () => {
  const position = { x: 1, y: 1, roomName: "E1S0" };
  const set = new tac.TileSet(grid);
  for (const call of [
    () => costs.get(position),
    () => set.addAll([position]),
    () => tac.route(costs, at(0, 0), position),
    () => new tac.Piece({ at: position }),
    () => new tac.Field(grid).compute(costs, position),
    () => tac.view(set, { at: position, sight: 1 }),
    () => screeps.roomName(position),
  ])
    throws(call, /has a roomName.*world\.tile\(position\)/);
});

test("a packed position may have gone through a signed integer", () => {
  const world = new screeps.World("E1S0").load("E1S0", "0".repeat(2500));
  const [from, to] = [10, 14].map((x) => screeps.pack({ x, y: 9, roomName: "E1S0" }));
  const way = world.route(world.fillCosts(new tac.Costs(world.grid)), from | 0, to | 0).positions;
  deepEqual([way[0], screeps.pack(to | 0), screeps.unpack(to | 0).roomName], [from, to, "E1S0"]);
  for (const signed of [Int32Array.from(way), Array.from(way, (word) => word | 0)]) {
    deepEqual(screeps.condense(signed), screeps.condense(way));
    equal(screeps.follow(signed, from | 0), Direction.EAST);
  }
});

test("a map in an Int32Array is never read as coordinates", () => {
  const map = new Int32Array(100).fill(1, 40, 43);
  const threats = new tac.Threats(grid).add(piece);
  for (const call of [
    () => new tac.TileSet(grid, map),
    () => new tac.TileSet(grid).addAll(map),
    () => new tac.Field(grid).compute(costs, map),
    () => new tac.Path(grid, map),
    () => new tac.Shape(grid, { offsets: map }),
    () => threats.safeAll(map),
    () => threats.update([piece], map),
    () => costs.setLink({ id: 1, cost: 1, entries: map }),
  ])
    throws(call, /as long as a whole map/);
  deepEqual(new tac.TileSet(grid).load(map).tiles(), [at(0, 4), at(1, 4), at(2, 4)]);
  throws(() => new tac.Costs(grid, map.fill(256)), /cells\[0\] .* not 256/);
  const half = new tac.TileSet(grid, new Uint8Array(100).fill(1, 50));
  equal(new tac.TileSet(grid, half.coordinates()).equals(half), true);
});

test("an edge's amount cannot run into its rule", () => {
  const { TAC_EDGE_ADD, TAC_EDGE_SET, TAC_EDGE_BOTH_WAYS } = tac.raw.constants;
  const map = new tac.Costs(grid);
  const loading = (code) => () => map.loadEdges(Direction.EAST, new Uint16Array(100).fill(code));
  for (const amount of [255, 600, -1]) {
    for (const rule of [{ add: amount }, { set: amount }]) {
      throws(() => map.setEdge(at(1, 1), Direction.EAST, rule), /from 0 to 254/);
      throws(() => tac.edgeCode(rule), /from 0 to 254/);
    }
    const forms = [0, TAC_EDGE_ADD, TAC_EDGE_SET | TAC_EDGE_BOTH_WAYS, tac.edgeCode({ add: 0 })];
    for (const form of forms) {
      throws(() => map.setEdge(at(1, 1), Direction.EAST, form | amount), TypeError);
      throws(loading(form | amount), /from edgeCode/);
    }
  }
  deepEqual(map.getEdge(at(1, 1), Direction.EAST), {});
  for (const rule of [{ closed: true }, { add: 254 }, { set: 0, drains: true }, {}]) {
    loading(tac.edgeCode({ ...rule, bothWays: true }))();
    deepEqual(map.getEdge(at(1, 1), Direction.WEST), rule);
  }
});

test("false is no cost, and 0 is no factor", () => {
  throws(() => costs.load([...Array(99).fill(1), false]), /cells\[99\] .* not false/);
  throws(() => costs.set(at(0, 0), false), /cost .* not false/);
  throws(() => tac.Costs.byKind(new tac.Terrain(grid, 2), [1, false]), /table\[1\] .* not false/);
  const eight = new tac.Grid(3, 3, "square8");
  throws(() => new tac.Costs(eight, null, { diagonal: 0 }), /diagonal .* from 1/);
});

test("a sum with UNREACHABLE does not become the best value", () => {
  const field = new tac.Field(grid).compute(costs, at(0, 0), { limit: 1 });
  for (const values of [field.toArray(), new tac.Reach(grid).compute(piece).toArray()]) {
    equal(values[99], UNREACHABLE);
    equal(Math.min(...values.map((value) => value + 1)), 1);
  }
  const next = new tac.Field(grid);
  const later = field.toArray().map((value) => value + 1);
  equal(next.compute(costs, [], { seedCells: later }).get(at(9, 9)), 19);
  const narrow = field.toArray(new Int32Array(100));
  for (const seedCells of [narrow.map((value) => value + 1), narrow.map((value) => -value)])
    throws(() => next.compute(costs, [], { seedCells }), /wrapped or been negated/);
});

test("a second link without an id is refused, and the first stays", () => {
  const link = (to, id) => ({ id, cost: 4, entries: [at(0, 0), to] });
  for (const [one, other] of [[], [0, undefined], [undefined, 0]]) {
    const map = new tac.Costs(grid).setLink(link(at(9, 9), one));
    throws(() => map.setLink(link(at(5, 5), other)), {
      code: "DUPLICATE_ID",
      message: /give each link its own/,
    });
    equal(map.step(at(0, 0), at(9, 9)), 4);
    equal(
      map
        .removeLink(0)
        .setLink(link(at(5, 5)))
        .step(at(0, 0), at(5, 5)),
      4,
    );
  }
});

test("a link that was given the id 0 is replaced like any other, and kept if that fails", () => {
  const map = new tac.Costs(grid);
  const link = (cost, to) => map.setLink({ id: 0, cost, entries: [at(0, 0), to] });
  link(5, at(9, 9));
  link(7, at(9, 9));
  refuses(() => link(1, at(10, 10)), "OUTSIDE");
  equal(map.step(at(0, 0), at(9, 9)), 7);
});

test("a diagonal pays for the door that it passes", () => {
  const map = new tac.Costs(new tac.Grid(2, 2, "square8"));
  for (const y of [0, 1]) map.setEdge(at(0, y), Direction.EAST, { add: 5 });
  equal(tac.route(map, at(0, 0), at(1, 1)).cost, 6);
});

test("a field gives the pieces that occupy it a way to follow", () => {
  const row = new tac.Grid(5, 1);
  const blocked = new tac.TileSet(row, [at(0, 0), at(3, 0)]);
  const field = new tac.Field(row).compute(new tac.Costs(row), at(0, 0), {
    blocked,
    occupied: true,
  });
  deepEqual([...field.toArray()], [0, 1, 2, 3, UNREACHABLE]);
  deepEqual(field.next(at(3, 0)), at(2, 0));
});

test("a route with obstacles ends where it can shoot", () => {
  const [from, to] = [at(0, 4), at(6, 4)];
  const wall = new tac.TileSet(grid, [at(5, 3), at(5, 4), at(5, 5)]);
  const archer = new tac.Piece({ at: from, budget: 3, costs });
  const shoots = (way) => tac.sees(wall, { at: way.at(-1), sight: 3 }, to);
  equal(shoots(tac.route(costs, from, to, { range: 3 })), false);
  for (const obstacles of [wall, new tac.Obstacles({ opaque: wall })]) {
    equal(shoots(tac.route(costs, from, to, { range: 3, obstacles })), true);
    equal(shoots(tac.routeInTurns(archer, to, { range: 3, obstacles })), true);
  }
});

test("an update sees a piece's new set, even at the address of its old one", () => {
  const guard = new tac.Piece({ at: at(4, 4), budget: 2, costs, shape });
  guard.blocked = new tac.TileSet(grid).invert();
  const threats = new tac.Threats(grid).add(guard);
  equal(threats.update([guard], []), 0);
  const address = guard.blocked.handle;
  guard.blocked.free();
  do guard.blocked = new tac.TileSet(grid);
  while (guard.blocked.handle < address);
  equal(guard.blocked.handle, address);
  deepEqual([threats.update([guard], []), threats.zone.count], [1, 25]);
  equal(threats.update([guard], []), 0);
});
