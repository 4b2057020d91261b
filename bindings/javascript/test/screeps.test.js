import assert, { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { BLOCKED, Costs, Cursor, Direction, screeps } from "tacgrid";
import { at, groups, readProject, refuses } from "./support.js";

const place = (roomName, x, y) => ({ x, y, roomName });
const PLAIN = "0".repeat(2500);
const twoRooms = () => new screeps.World("E1S0", "E0S0").load("E0S0", PLAIN).load("E1S0", PLAIN);

test("rooms and positions go both ways", () => {
  deepEqual([screeps.parseRoom("w3S12"), screeps.roomName(at(0, -1))], [at(-4, 12), "E0N0"]);
  equal(screeps.pack(place("sim", 0, 0)), 0);
  equal(screeps.pack(place("E1S2", 3, 4)), 0x81820304);
  const tired = screeps.withFatigue(0x81820304, 10);
  deepEqual([screeps.fatigue(tired), screeps.unpack(tired)], [10, place("E1S2", 3, 4)]);
  for (const name of ["", "E1", "E1S1\0", "\u01451S1"])
    refuses(() => screeps.parseRoom(name), "ROOM_NAME");
  refuses(() => screeps.pack(place("E0S0", 50, 0)), "OUTSIDE");
  assert.throws(() => screeps.pack(at(1, 1)), /position.roomName must be a room's name/);
});

test("a step crosses an exit, and a path may list both its faces", () => {
  const path = [
    place("E0S0", 48, 10),
    place("E0S0", 49, 10),
    place("E1S0", 0, 10),
    place("E1S0", 1, 11),
  ];
  deepEqual(screeps.unpack(screeps.step(path[0], Direction.EAST)), path[2]);
  equal(screeps.step(place("E0S0", 1, 1), Direction.NORTH_WEST), null);
  deepEqual([...screeps.condense(path)], [Direction.EAST, Direction.SOUTH_EAST]);
  equal(screeps.follow(path, place("E5S5", 9, 9)), "offPath");
  const world = twoRooms();
  const tiles = world.unpackPath(path);
  deepEqual(tiles.tiles(), [at(48, 10), at(49, 10), at(50, 11)]);
  deepEqual(Array.from(world.packPath(tiles), screeps.unpack), path.toSpliced(1, 1));
  deepEqual([...world.fatigue(tiles)], [0, 2]);
  deepEqual(screeps.travelTime([2, 10], screeps.body({ parts: 3, move: 1 })), {
    arrival: 3,
    rested: 12,
  });
});

test("costs come from the ground and from matrices", () => {
  const world = twoRooms().load("E0S0", `${PLAIN.slice(0, 51)}21${PLAIN.slice(53)}`);
  const _bits = new Uint8Array(2500);
  _bits[3 * 50 + 7] = 40;
  const costs = world.fillCosts(new Costs(world.grid), {
    swamp: 5,
    matrices: { E0S0: new Uint8Array(2500), E1S0: { _bits } },
  });
  const tiles = [
    place("E0S0", 1, 1),
    place("E0S0", 2, 1),
    place("E1S0", 3, 7),
    place("E1S0", 7, 3),
  ];
  deepEqual(
    tiles.map((position) => costs.get(world.tile(position))),
    [5, BLOCKED, 40, 2],
  );
  assert.throws(
    () => world.fillCosts(costs, { matrices: { E0S0: [1] } }),
    /matrix of E0S0 must have 2500/,
  );
  assert.throws(() => world.fillCosts(costs, { matrices: new Map() }), TypeError);
  refuses(() => world.load("E0S0", `\u0130${PLAIN.slice(1)}`), "CORRUPT");
});

test("a route's range stays within the goal's room", () => {
  const world = twoRooms();
  const costs = world.fillCosts(new Costs(world.grid));
  const [from, to] = [place("E0S0", 40, 10), place("E1S0", 1, 10)];
  const { positions, cost } = world.route(costs, from, to, { range: 5 });
  deepEqual([cost, positions[0], screeps.unpack(positions.at(-1)).x], [18, screeps.pack(from), 0]);
  equal(world.route(costs, from, to).positions.at(-1), screeps.pack(to));
  equal(world.route(costs, from, to, { blocked: world.addRange(to, 1) }), null);
  world.free();
  assert.throws(() => world.terrain.get(at(0, 0)), /freed, along with its World/);
});

// The walks that the game's own movement code played; tests/screeps/replay.c describes them.
const placeAt = (x, y) => place(`E${Math.floor(x / 50)}S${Math.floor(y / 50)}`, x % 50, y % 50);
const groundAt = (x, y) => "ppsprps"[(x * x + 3 * y + x * y) % 7];

function recordedWorld() {
  const world = new screeps.World("E0S0", "E1S1");
  for (const [left, top] of groups([0, 0, 50, 0, 0, 50, 50, 50], 2)) {
    const digit = (_, i) => (groundAt(left + (i % 50), top + Math.floor(i / 50)) === "s" ? 2 : 0);
    world.load(placeAt(left, top).roomName, Uint8Array.from({ length: 2500 }, digit));
  }
  for (let y = 0; y < 100; y++)
    for (let x = 0; x < 100; x++)
      if (groundAt(x, y) === "r" && (x % 50) % 49 && (y % 50) % 49)
        world.terrain.set(world.tile(placeAt(x, y)), screeps.Ground.ROAD);
  return world;
}

function recordedBody(counts) {
  const [work, carry, emptyCarry, deadMove, , ...boostedMove] = counts;
  const parts = counts.reduce((sum, count) => sum + count);
  return screeps.body({
    parts,
    move: parts - work - carry - emptyCarry,
    emptyCarry,
    deadMove,
    boostedMove,
  });
}

function replayWalk(world, line) {
  const numbers = (word) => word.split(",").map(Number);
  const [counts, start, digits, , ...ticks] = line.trim().split(" ");
  const [body, directions, cursor] = [
    recordedBody(numbers(counts)),
    Array.from(digits, Number),
    new Cursor({ index: 0 }),
  ];
  const isSame = (one, other) => world.grid.distance(world.tile(one), world.tile(other)) === 0;
  let [position, steps, travel] = [placeAt(...numbers(start)), 0, { rested: 0 }];
  const path = screeps.expand(position, directions);
  ticks.map(numbers).forEach(([x, y, fatigue], index) => {
    equal(screeps.follow(path, position, cursor), directions[steps] ?? "arrived");
    position = placeAt(x, y);
    if (!isSame(position, path[steps])) {
      assert.ok(isSame(position, path[++steps]));
      travel = world.travelTime(path.subarray(0, steps + 1), body);
      equal(travel.arrival, index + 1);
    }
    equal(fatigue === 0, index + 1 >= travel.rested);
  });
  equal(steps, directions.length);
}

test("recorded walks agree on every tick", () => {
  const world = recordedWorld();
  for (const line of readProject("tests/screeps/walks.txt").trim().split("\n"))
    replayWalk(world, line);
});
