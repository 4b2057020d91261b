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

const [heights, cover, field] = [new tac.Heights(grid), new tac.Cover(grid), new tac.Field(grid)];
const hexes = new tac.Grid(4, 4, "hexOddR");
const bow = (options) => new tac.Weapon(shape, options);
const walker = (gait, more) => new tac.Piece({ ...piece, gait, ...more });
const travel = (options) => tac.route(costs, here, at(5, 5), options);
const rank = (options) => reach.rank(piece, options);
const zeros = new Uint8Array(81);

const mistakes = [
  [TypeError, /^wraps must be one of "x"/, () => new tac.Grid(4, 4, "square4", { wraps: true })],
  [RangeError, /^height .* 0 to 255, not 256/, () => heights.set(here, 256)],
  [RangeError, /^cells\[0\] .* not -1/, () => new tac.Heights(grid, Array(81).fill(-1))],
  [TypeError, /^down must be .* not undefined/, () => costs.followHeights(heights, { up: [1] })],
  [
    RangeError,
    /^up.length/,
    () => costs.followHeights(heights, { up: Array(256).fill(0), down: [] }),
  ],
  [
    TypeError,
    /^heights must be of type Heights, not Terrain/,
    () => costs.followHeights(terrain, { up: [], down: [] }),
  ],
  [RangeError, /^level .* 0 to 3, not 4/, () => cover.set(here, 1, 4)],
  [TypeError, /^byLevel must be an array of obstacles/, () => cover.derive(set)],
  [TypeError, /^shooters must be an array of tiles/, () => cover.against(here, here)],
  [TypeError, /^tops needs heights/, () => new tac.Obstacles({ opaque: set, tops: heights })],
  [TypeError, /^eyeHeight needs heights/, () => new tac.Obstacles({ opaque: set, eyeHeight: 1 })],
  [
    TypeError,
    /^targetHeight needs heights/,
    () => new tac.Obstacles({ opaque: set, targetHeight: 1 }),
  ],
  [
    TypeError,
    /^levelRule needs heights/,
    () => new tac.Obstacles({ opaque: set, levelRule: true }),
  ],
  [RangeError, /^eyeHeight .* not 1.5/, () => new tac.Obstacles({ heights, eyeHeight: 1.5 })],
  [
    TypeError,
    /^lean needs a grid of squares/,
    () => new tac.Obstacles({ opaque: new tac.TileSet(hexes), lean: true }),
  ],
  [TypeError, /^above needs the weapon's own heights/, () => bow({ above: 0 })],
  [TypeError, /^heights needs above, below or rangePer/, () => bow({ heights })],
  [RangeError, /^rangePer .* not 0/, () => bow({ heights, rangePer: 0 })],
  [
    TypeError,
    /^rangePer needs a shape of ranges/,
    () => new tac.Weapon(new tac.Shape(grid, { offsets: [here] }), { heights, rangePer: 1 }),
  ],
  [TypeError, /^coverLimit needs cover/, () => bow({ coverLimit: 0 })],
  [TypeError, /^Weapon has no option "shape"/, () => bow({ shape })],
  [TypeError, /cost needs a piece/, () => bow({ cost: 1 }).area(here)],
  [TypeError, /^a gait has no option "turncost"/, () => walker({ turncost: 1 })],
  [TypeError, /^the options of a gait must be an object/, () => walker(3)],
  [RangeError, /^reverseCost .* 0 to 254/, () => walker({ reverseCost: 255 })],
  [TypeError, /^alternates needs a square8 grid/, () => walker({ alternates: true })],
  [TypeError, /alternates has no facing/, () => walker({ alternates: true, reverseCost: 0 })],
  [TypeError, /^diagonalsMade needs alternates/, () => walker({ diagonalsMade: 1 })],
  [TypeError, /gait has only one turn/, () => walker({}, { turns: 2 })],
  [TypeError, /in turns has no gait/, () => tac.routeInTurns(walker({}), here)],
  [TypeError, /^endFacing needs a gait that faces/, () => travel({ endFacing: 1 })],
  [
    TypeError,
    /both endFacing and nearest/,
    () => travel({ gait: {}, endFacing: 1, nearest: true }),
  ],
  [RangeError, /^extra must have 81 entries, not 80/, () => travel({ extra: zeros.subarray(1) })],
  [RangeError, /^extra\[0\] .* not 256/, () => travel({ extra: threats.dangerMap().fill(256) })],
  [
    TypeError,
    /^routeInTurns has no option "extra"/,
    () => tac.routeInTurns(piece, here, { extra: zeros }),
  ],
  [TypeError, /^atlas must be of type Atlas, not Costs/, () => travel({ atlas: costs })],
  [
    TypeError,
    /safest walk has only one turn/,
    () => reach.computeSafest(walker(null, { turns: 2 }), zeros),
  ],
  [RangeError, /^weights\[0\] .* not 256/, () => threats.dangerMap8([256])],
  [
    TypeError,
    /^owners needs all its seeds in a list/,
    () => field.compute(costs, set, { owners: true }),
  ],
  [TypeError, /^threats needs threatWeight/, () => rank({ threats })],
  [TypeError, /^threatWeights needs threats/, () => rank({ threatWeights: [1] })],
  [TypeError, /^cellWeight needs cells/, () => rank({ cellWeight: 1 })],
  [TypeError, /^cover needs shooters/, () => rank({ cover, coverWeight: 1 })],
  [TypeError, /^targets needs values/, () => rank({ targets: [here] })],
  [
    RangeError,
    /^values must have an entry for each of 1/,
    () => rank({ targets: [here], values: [1, 2] }),
  ],
  [RangeError, /^costWeight .* not 0.5/, () => rank({ costWeight: 0.5 })],
  [TypeError, /^weight .* not undefined/, () => rank({ fields: [{ field }] })],
  [RangeError, /^most .* not -1/, () => rank({ most: -1 })],
  [RangeError, /^a score is past 2 \*\* 53/, () => rank({ fields: [{ field, weight: 1 << 30 }] })],
  [TypeError, /^out must be of type Costs, not Heights/, () => costs.copy(heights)],
  [TypeError, /^out must be of type Threats, not Field/, () => threats.copy(field)],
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

const other = scene(10);
const refusals = [
  ["WRAP", /at least 4/, () => new tac.Grid(3, 9, "square4", { wraps: "x" })],
  ["WRAP", /even where hexes/, () => new tac.Grid(4, 5, "hexOddR", { wraps: "y" })],
  [
    "GRID_MISMATCH",
    /wrapping/,
    () => costs.copy(new tac.Costs(new tac.Grid(9, 9, "square4", { wraps: "x" }))),
  ],
  [
    "GRID_MISMATCH",
    /size/,
    () => costs.followHeights(new tac.Heights(other.grid), { up: [], down: [] }),
  ],
  ["ARGUMENT", /level of cover is from 0 to 3/, () => cover.load(1, Array(81).fill(4))],
  ["LIMIT", /level of cover/, () => cover.derive([set, set, set, set])],
  ["DIRECTION", /direction/, () => reach.compute(walker({ facing: tac.Direction.NORTH_EAST }))],
  ["UNSUPPORTED", /no gait that faces/, () => reach.facingCost(piece.at, 1)],
  ["UNSUPPORTED", /had no gait/, () => reach.facingPath(piece.at, 1)],
  ["UNSUPPORTED", /only computeSafest/, () => reach.penalty(piece.at)],
  [
    "UNSUPPORTED",
    /litWalls does not go with heights/,
    () => tac.view(new tac.Obstacles({ heights }), eye, { litWalls: true }),
  ],
  ["EMPTY", /with a gait that faces/, () => travel().facings()],
  ["NOT_BUILT", /owners: true/, () => field.compute(costs, here).owners()],
  ["UNKNOWN_ID", /numbered from 1/, () => new tac.Regions(grid).update(costs).size(0)],
  ["STALE", /update the regions/, () => travel({ regions: new tac.Regions(grid).update(byPair) })],
  ["STALE", /copy those first/, () => costs.copy(tac.Costs.byKind(terrain, [2, 2]))],
  ["UNSUPPORTED", /only the same pairs/, () => costs.copy(byPair)],
  ["UNSUPPORTED", /hold a copy of pairs/, () => byPair.copy().set(here, 1)],
  ["COUNT_MISMATCH", /another kindCount/, () => terrain.copy(new tac.Terrain(grid, 3))],
];

for (const [code, message, call] of refusals) {
  test(`${code}: ${message.source}`, () => {
    assert.throws(call, { name: "TacgridError", code, message });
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
