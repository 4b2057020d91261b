// Bad input is a clear error, and harms nothing.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as tac from "tacgrid";
import { at, refuses, scene } from "./support.js";

const { grid, costs, shape, piece } = scene();
const set = new tac.TileSet(grid);
const reach = new tac.Reach(grid).compute(piece);
const here = at(1, 1);
const terrain = new tac.Terrain(grid, 2);
const byPair = tac.Costs.byPair(terrain, [1, 1, 1, 1]);
const threats = new tac.Threats(grid).add(piece);
const eye = { at: here, sight: 1 };

const mistakes = [
  [RangeError, /^width must be an integer from 1 to 8192, not 0/, () => new tac.Grid(0, 1)],
  [TypeError, /^height .* not "3"/, () => new tac.Grid(3, "3")],
  [TypeError, /^topology must be one of "square4"/, () => new tac.Grid(3, 3, "hex")],
  [RangeError, /^budget .* not -1/, () => new tac.Piece({ at: here, budget: -1 })],
  [RangeError, /^budget .* not 1099511627776/, () => new tac.Piece({ at: here, budget: 2 ** 40 })],
  [RangeError, /^turns .* not 0/, () => new tac.Piece({ at: here, turns: 0 })],
  [TypeError, /^Piece has no option "budgte"/, () => new tac.Piece({ at: here, budgte: 1 })],
  [TypeError, /budgte/, () => (piece.budgte = 1)],
  [TypeError, /needs at or starts/, () => new tac.Piece({ budget: 1 })],
  [TypeError, /needs costs/, () => reach.compute(new tac.Piece({ at: here }))],
  [TypeError, /^piece must be of type Piece, not an object/, () => reach.compute({ ...piece })],
  [
    TypeError,
    /^blocked must be of type TileSet, not Costs/,
    () => new tac.Piece({ at: here, blocked: costs }),
  ],
  [TypeError, /^this must be of type Costs/, () => costs.get.call(set, here)],
  [RangeError, /^cost .* not 300/, () => costs.set(here, 300)],
  [RangeError, /^tile.x .* not 1.5/, () => costs.get(at(1.5, 0))],
  [RangeError, /^to.y .* not NaN/, () => tac.route(costs, here, at(0, NaN))],
  [TypeError, /^from must be a tile \{x, y\}, not an array/, () => tac.route(costs, [0, 0], here)],
  [TypeError, /^route has no option "rnage"/, () => tac.route(costs, here, here, { rnage: 1 })],
  [TypeError, /^nearest must be true or false/, () => tac.route(costs, here, here, { nearest: 1 })],
  [
    TypeError,
    /^cells must be a Uint8Array .* not a Float64Array/,
    () => costs.load(new Float64Array(81)),
  ],
  [RangeError, /^cells must have 81 entries, not 80/, () => costs.load(new Uint8Array(80))],
  [RangeError, /^cells\[80\] .* not 256/, () => costs.load([...Array(80).fill(7), 256])],
  [TypeError, /^cells\[0\] .* not undefined/, () => costs.load(Array(81))],
  [
    TypeError,
    /^out must be a Float64Array or an Int32Array, not a Uint32Array/,
    () => reach.toArray(new Uint32Array(81)),
  ],
  [RangeError, /^out must have 81 entries, not 82/, () => reach.toArray(new Int32Array(82))],
  [RangeError, /^out needs room for 26 entries/, () => reach.stops.coordinates(new Int32Array(25))],
  [RangeError, /an x and a y/, () => set.addAll(new Int32Array(3))],
  [
    RangeError,
    /^values must have 1 entries/,
    () => new tac.Field(grid).compute(costs, [here], { values: [1, 2] }),
  ],
  [RangeError, /^cost .* not -1/, () => new tac.Weapon(shape, { cost: -1 })],
  [RangeError, /^table must have 2 entries, not 1/, () => tac.Costs.byKind(terrain, [1])],
  [RangeError, /^table must have 4 entries, not 2/, () => tac.Costs.byPair(terrain, [1, 1])],
  [
    RangeError,
    /^rules must have 2 .* not 1/,
    () => new tac.Sight(grid, [{ amount: 1 }]).visible(terrain, eye),
  ],
  [RangeError, /^weights must have 1 entries, not 2/, () => threats.dangerMap([1, 2])],
  [TypeError, /^weights .* not a Map/, () => threats.dangerMap(new Map([[0, 10]]))],
  [TypeError, /^an eye must be \{at: \{x, y\}, sight\}/, () => tac.view(set, here)],
  [tac.TacgridError, /ids default to 0/, () => threats.add(piece)],
  [tac.TacgridError, /use step/, () => byPair.get(here)],
  [tac.TacgridError, /by pair have no cost/, () => byPair.toArray()],
  [tac.TacgridError, /follow a terrain/, () => byPair.set(here, 1)],
  [tac.TacgridError, /load the terrain/, () => byPair.load(costs.toArray())],
  [TypeError, /only one of/, () => costs.setEdge(here, 1, { closed: true, add: 1 })],
  [TypeError, /either ranges or offsets/, () => new tac.Shape(grid, {})],
  [TypeError, /^ranges\[0\] must be a pair/, () => new tac.Shape(grid, { ranges: [1, 2] })],
  [TypeError, /needs opaque, walls or heights/, () => new tac.Obstacles({})],
  [TypeError, /read-only/, () => reach.stops.add(here)],
  [TypeError, /^out is a read-only/, () => shape.area(here, { out: reach.stops })],
];

for (const [type, message, call] of mistakes) {
  test(`${type.name}: ${message.source}`, () => {
    assert.throws(call, { name: type.name, message });
    assert.equal(reach.compute(piece).stops.count, 13);
  });
}

test("C's errors carry their status and its message", () => {
  const message = "the tile is outside the grid";
  assert.throws(() => set.add(at(9, 0)), {
    name: "TacgridError",
    status: -5,
    code: "OUTSIDE",
    message,
  });
  const other = scene(10);
  refuses(() => set.union(new tac.TileSet(other.grid)), "GRID_MISMATCH");
  refuses(() => reach.compute(other.piece), "GRID_MISMATCH");
  refuses(() => new tac.Threats(grid).add([piece, piece]), "DUPLICATE_ID");
});

test("a typed array is as long as it is, whatever it says", () => {
  const liar = Object.defineProperty(new Uint8Array(1 << 20), "length", { value: 81 });
  assert.throws(() => costs.load(liar), /not 1048576/);
});

function everything() {
  const { grid, costs, shape, piece } = scene();
  const set = new tac.TileSet(grid, [here]);
  const objects = [
    grid,
    costs,
    shape,
    set,
    new tac.Terrain(grid, 2),
    new tac.Walls(grid),
    new tac.Reach(grid).compute(piece),
    new tac.Threats(grid).add(piece),
    new tac.Field(grid).compute(costs, here),
    tac.route(costs, piece.at, here),
    new tac.Sight(grid, [{ amount: 1 }, {}]),
    new tac.screeps.World("E0S0"),
  ];
  const freed = new tac.TileSet(grid);
  freed.free();
  const numbers = [0, 1, 3, -1, 1.5, NaN, 2 ** 31, 2 ** 40, 1n];
  const arrays = [
    [],
    [here],
    [1, 2],
    [piece],
    new Uint8Array(81),
    new Int32Array(81),
    new Int32Array(2),
    new Uint32Array(1),
  ];
  const plain = [
    undefined,
    null,
    "E0S0",
    Symbol(),
    {},
    { out: set },
    { at: here, sight: 2 ** 32 - 1 },
    here,
    at(-(2 ** 31), 2 ** 31 - 1),
  ];
  return {
    objects,
    values: [...objects, piece, freed, new tac.Cursor(), ...numbers, ...arrays, ...plain],
  };
}

function callables(objects) {
  const methods = objects.flatMap((object) =>
    Object.entries(Object.getOwnPropertyDescriptors(Object.getPrototypeOf(object)))
      .filter(([name, { value }]) => value && !["constructor", "edit", "combine"].includes(name))
      .map(([, { value }]) => value.bind(object)),
  );
  const exported = [...Object.values(tac), ...Object.values(tac.screeps)].filter(
    (it) => typeof it === "function" && it !== tac.load,
  );
  return [
    ...methods,
    ...exported.map((it) => (/^class/.test(it) ? (...values) => new it(...values) : it)),
  ];
}

test("no mix of arguments to any call traps or disturbs a bystander", (t) => {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  t.after(() => (Error.stackTraceLimit = stackTraceLimit));
  const { objects, values } = everything();
  let [accepted, turn] = [0, 0];
  for (const call of callables(objects)) {
    for (const [first, second] of values.flatMap((one) => values.map((other) => [one, other]))) {
      try {
        call(first, second, turn++ % 2 ? undefined : values[turn % (values.length + 1)]);
        accepted++;
      } catch (error) {
        if (![TypeError, RangeError, tac.TacgridError].some((type) => error instanceof type))
          throw error;
      }
    }
  }
  assert.ok(accepted > 1000);
  assert.equal(reach.compute(piece).stops.count, 13);
});
