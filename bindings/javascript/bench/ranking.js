// A piece's best choice by `rank`, beside a loop that scores the stops of its reach in JavaScript.
import assert from "node:assert/strict";
import * as tac from "tacgrid";
import { seeded } from "./map.js";
import { beside, duration, race, table } from "./timing.js";

const [COST, THREAT, GOAL, RANGE] = [-1, -20, -3, 2];
const VALUES = Int32Array.of(60, 45, 80, 30);

/** Each piece has four foes about it, which are its targets and its threats. */
function skirmishes({ width, height, cells, pairs }, budget) {
  const grid = new tac.Grid(width, height);
  const [costs, draw] = [new tac.Costs(grid, cells), seeded(3)];
  const shape = new tac.Shape(grid, { ranges: [[1, RANGE]], omitOwnTiles: true });
  const field = new tac.Field(grid).compute(costs, pairs[0].to);
  const near = (middle, side) =>
    Math.min(Math.max(middle + draw(2 * budget + 1) - budget, 0), side - 1);
  const scenes = pairs.slice(0, 32).map(({ from }) => {
    const targets = Array.from(VALUES, () => ({ x: near(from.x, width), y: near(from.y, height) }));
    const foes = targets.map((at, id) => new tac.Piece({ id, at, budget: 3, costs, shape }));
    const threats = new tac.Threats(grid).add(foes);
    return { piece: new tac.Piece({ at: from, budget, costs, shape }), targets, threats };
  });
  return { grid, field, scenes };
}

function byRank({ grid, field, scenes }) {
  const [reach, fields] = [new tac.Reach(grid), [{ field, weight: GOAL }]];
  const options = scenes.map(({ targets, threats }) => ({
    targets,
    values: VALUES,
    costWeight: COST,
    threats,
    threatWeight: THREAT,
    fields,
  }));
  return (i) => reach.rank(scenes[i].piece, options[i])[0];
}

/** `termsOf` gives, for a scene, a function that sums a stop's threat and goal terms. */
function byLoop({ grid, scenes }, termsOf) {
  const reach = new tac.Reach(grid);
  const [coordinates, costs] = [new Int32Array(4096), new Int32Array(2048)];
  const [lists, terms] = [{ out: { coordinates, costs } }, scenes.map(termsOf)];
  return (i) => {
    const { piece, targets } = scenes[i];
    const count = reach.compute(piece).list(lists);
    let [score, best, target] = [-Infinity, 0, null];
    for (let stop = 0; stop < count; stop++) {
      const x = coordinates[2 * stop];
      const y = coordinates[2 * stop + 1];
      let value = 0;
      let struck = null;
      for (let k = 0; k < targets.length; k++) {
        const distance = Math.abs(targets[k].x - x) + Math.abs(targets[k].y - y);
        if (distance < 1 || distance > RANGE || VALUES[k] <= value) continue;
        value = VALUES[k];
        struck = k;
      }
      value += COST * costs[stop] + terms[i](x, y);
      if (value <= score) continue;
      score = value;
      best = stop;
      target = struck;
    }
    const stop = { x: coordinates[2 * best], y: coordinates[2 * best + 1] };
    return { score, stop, cost: costs[best], target, weapon: null };
  };
}

function compare(map, budget) {
  const world = skirmishes(map, budget);
  const [{ field, scenes }, ids] = [world, new Uint32Array(VALUES.length)];
  const goal = field.toArray(new Int32Array(map.cells.length));
  const asking =
    ({ threats }) =>
    (x, y) =>
      THREAT * threats.reaches({ x, y }, ids) + GOAL * field.get({ x, y });
  const reading = ({ threats }) => {
    const danger = threats.dangerMap8();
    return (x, y) => THREAT * danger[y * map.width + x] + GOAL * goal[y * map.width + x];
  };
  const methods = [byRank(world), byLoop(world, asking), byLoop(world, reading)];
  for (const loop of methods.slice(1))
    scenes.forEach((_, i) => assert.deepEqual(loop(i), methods[0](i)));
  const [ours, ...loops] = race(methods, scenes.length, 1);
  return [`Move ${budget}`, duration(ours), ...loops.map((loop) => beside(loop, ours))];
}

export function ranking(map) {
  const head = [
    "The best choice",
    "`rank`",
    "A loop that asks of each stop",
    "A loop over arrays made beforehand",
  ];
  return table(
    head,
    [4, 8, 16].map((budget) => compare(map, budget)),
  );
}
