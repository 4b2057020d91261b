// Random edits and copies, after which every map is torn and must be made again as it was.
import assert from "node:assert/strict";
import { test } from "node:test";
import { cellsOf, freshLibrary, noise, witness } from "./killing.js";
import { TOPOLOGIES } from "./lines.js";
import { at, everyTile } from "./support.js";

const [WIDTH, HEIGHT] = [6, 4];
const DIRECTIONS = [1, 2, 3, 4, 5, 6, 7, 8];

// To the package, a trap is a kill. Here it falls where the test wants: in the next copy.
let isArmed = false;
const trapping = (call) => (object, other) => {
  if (!isArmed) return call(object, other);
  isArmed = false;
  throw new WebAssembly.RuntimeError("trap");
};

function Instance(module) {
  const calls = Object.entries(new WebAssembly.Instance(module).exports);
  this.exports = Object.fromEntries(
    calls.map(([name, call]) => [name, /(?<!nearest)_copy$/.test(name) ? trapping(call) : call]),
  );
}

const torn = freshLibrary(Object.create(WebAssembly, { Instance: { value: Instance } }));

function tear(object) {
  isArmed = true;
  assert.throws(() => object.copy(object), WebAssembly.RuntimeError);
}

function outcome(call) {
  try {
    return call();
  } catch (error) {
    if (error.name !== "TacgridError") throw error;
    return error.code;
  }
}

function makeMaps(lib, topology, wraps) {
  const grid = new lib.Grid(WIDTH, HEIGHT, topology, { wraps });
  const two = (make) => [make(0), make(1)];
  const terrains = two(() => new lib.Terrain(grid, 2));
  const options = topology === "square8" ? { straight: 2, diagonal: 3, corners: "bothOpen" } : {};
  return {
    terrains,
    heights: two(() => new lib.Heights(grid)),
    walls: two(() => new lib.Walls(grid)),
    cover: two(() => new lib.Cover(grid)),
    costs: [
      ...two((i) => new lib.Costs(grid, null, i ? options : {})),
      ...two((i) => lib.Costs.byKind(terrains[i], [1, 4], i ? options : {})),
      ...two((i) => lib.Costs.byPair(terrains[i], [1, 2, 3, 255], i ? options : {})),
    ],
  };
}

/** Many are refused, which must change nothing. Tiles may lie beyond the grid. */
function edit(lib, { terrains, heights, walls, cover, costs }, seed) {
  let drawn = 0;
  const draw = (bound) => noise(seed, drawn++) % bound;
  const any = (list) => list[draw(list.length)];
  const tile = () => at(draw(WIDTH + 2) - 1, draw(HEIGHT + 2) - 1);
  const cells = (values) => cellsOf(seed, values, WIDTH * HEIGHT);
  const rule = () => ({
    ...any([{}, { add: 2 }, { set: 7 }, { closed: true }]),
    bothWays: !draw(2),
  });
  const copy = (list) => () => any(list).copy(any(list));
  any([
    ...[terrains, heights, walls, cover, costs, costs, costs].map(copy),
    () => any(costs).copy(costs[draw(2)]),
    () => any(terrains).set(tile(), draw(2)),
    () => any(terrains).load(cells([0, 0, 1])),
    () => any(heights).set(tile(), draw(3)),
    () => any(heights).load(cells([0, 0, 1, 2])),
    () => any(walls).set(tile(), any(DIRECTIONS), draw(3) > 0),
    () => any(walls).load(any(DIRECTIONS), cells([0, 0, 1])),
    () => any(cover).set(tile(), any(DIRECTIONS), draw(4)),
    () => any(cover).load(any(DIRECTIONS), cells([0, 1, 3])),
    () =>
      any(cover).derive(
        [{ heights: any(heights) }, { walls: any(walls) }].map((it) => new lib.Obstacles(it)),
      ),
    () => costs[draw(2)].set(tile(), draw(9)),
    () => costs[draw(2)].load(cells([1, 2, 255])),
    () => any(costs).setEdge(tile(), any(DIRECTIONS), rule()),
    () =>
      any(costs).loadEdges(
        any(DIRECTIONS),
        Array.from(cells([0, 0, 1]), (on) => on * lib.edgeCode(rule())),
      ),
    () => any(costs).setLink({ id: 1 + draw(2), cost: draw(3), entries: [tile(), tile()] }),
    () => any(costs).removeLink(1 + draw(2)),
    () => costs[1 + draw(5)].followHeights(any(heights), { up: [draw(4)], down: [0, draw(3)] }),
  ])();
}

function look(lib, { terrains, heights, walls, cover, costs }) {
  const { grid } = terrains[0];
  const tiles = everyTile(grid);
  const sides = DIRECTIONS.filter(
    (side) => outcome(() => cover[0].get(tiles[0], side)) !== "DIRECTION",
  );
  const field = new lib.Field(grid);
  const steps = (map) =>
    tiles.flatMap((from) => grid.neighbours(from).map((to) => map.step(from, to)));
  const seen = [
    ...[...terrains, ...heights].map((map) => map.toArray()),
    ...[...walls, ...cover].map((map) =>
      tiles.map((tile) => sides.map((side) => map.get(tile, side))),
    ),
    ...costs.flatMap((map) => [steps(map), field.compute(map, tiles[8]).toArray()]),
  ];
  field.free();
  return seen.map(String);
}

TOPOLOGIES.forEach((topology, number) => {
  const wraps = ["both", "x", null, "y", "both", "x"][number];
  test(`torn maps come back as they were, on ${topology} with wraps ${wraps}`, () => {
    const [maps, model] = [torn, witness].map((lib) => makeMaps(lib, topology, wraps));
    for (let i = 0; i < 400; i++) {
      const seed = noise(number, i) * 9973 + i;
      const expected = outcome(() => edit(witness, model, seed));
      assert.equal(
        outcome(() => edit(torn, maps, seed)),
        expected,
        `edit ${i}`,
      );
      if (i % 10 !== 0) continue;
      Object.values(maps).flat().forEach(tear);
      assert.deepEqual(look(torn, maps), look(witness, model), `after edit ${i}`);
    }
  });
});

test("a snapshot of costs on a world's terrain comes back, exits and all", () => {
  const world = new torn.screeps.World("E0S0", "E1S0")
    .load("E0S0", "0".repeat(2500))
    .load("E1S0", "2".repeat(2500));
  const copies = [
    torn.Costs.byKind(world.terrain, [255, 2, 10, 1, 0]).copy(),
    world.terrain.copy(),
  ];
  const before = copies.map((copy) => copy.toArray());
  world.free();
  copies.forEach(tear);
  assert.deepEqual(
    copies.map((copy) => copy.toArray()),
    before,
  );
});

test("what has the raw layer's edits by a copy or by heights is refused, and not made again", () => {
  const grid = new torn.Grid(WIDTH, HEIGHT);
  const [source, follower, heights] = [
    new torn.Costs(grid),
    new torn.Costs(grid),
    new torn.Heights(grid),
  ];
  const place = torn.raw.create("tac_pos", at(1, 1));
  torn.raw.functions().tac_costs_set(source.handle, place, 9);
  torn.raw.functions().tac_heights_set(heights.handle, place, 9);
  for (const costs of [source.copy(), follower.followHeights(heights, { up: [], down: [] })]) {
    tear(costs);
    assert.throws(() => costs.get(at(1, 1)), torn.InterruptedError);
  }
});
