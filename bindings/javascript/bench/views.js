// Views beside rot.js. Every method writes the visible tiles into one array of coordinates.
import assert from "node:assert/strict";
import ROT from "rot-js";
import { BLOCKED, Grid, TileSet, view } from "tacgrid";
import { beside, duration, race, table } from "./timing.js";

function rot({ width, height, cells }, Caster, sight, out) {
  let count = 0;
  const isClear = (x, y) =>
    x >= 0 && y >= 0 && x < width && y < height && cells[y * width + x] !== BLOCKED;
  const caster = new Caster(isClear);
  const note = (x, y) => {
    out[2 * count] = x;
    out[2 * count++ + 1] = y;
  };
  return (at) => {
    count = 0;
    caster.compute(at.x, at.y, sight, note);
    return count;
  };
}

/** The rules of sight differ a little, so this is the share of the tiles on which both agree. */
function agreement(one, other, eyes, out) {
  const seen = (look, at) =>
    new Set(Array.from({ length: look(at) }, (_, i) => `${out[2 * i]} ${out[2 * i + 1]}`));
  let [both, either] = [0, 0];
  for (const at of eyes) {
    const [ours, theirs] = [seen(one, at), seen(other, at)];
    const shared = [...ours].filter((tile) => theirs.has(tile)).length;
    both += shared;
    either += ours.size + theirs.size - shared;
  }
  return both / either;
}

function compare(map, sight) {
  const grid = new Grid(map.width, map.height, "square8");
  const opaque = new TileSet(
    grid,
    map.cells.map((cost) => cost === BLOCKED),
  );
  const out = new Int32Array(4 * (2 * sight + 1) ** 2);
  const eyes = map.pairs.map((pair) => pair.from);
  const fresh = { litWalls: true, metric: "round" };
  const reused = { ...fresh, out: new TileSet(grid) };
  const looks = [
    (at) => view(opaque, { at, sight }, reused).coordinates(out),
    (at) => view(opaque, { at, sight }, fresh).coordinates(out),
    // Its quickest caster. That sees all that is nearer than one more than the radius it is given.
    rot(map, ROT.FOV.RecursiveShadowcasting, sight - 1, out),
  ];
  const share = agreement(looks[0], looks[2], eyes, out);
  assert.ok(share > 0.75, `the views share only ${share} of their tiles`);
  const [ours, anew, theirs] = race(
    looks.map((look) => (i) => look(eyes[i])),
    eyes.length,
    1.5,
  );
  return [
    `Radius ${sight}`,
    duration(ours),
    duration(anew),
    beside(theirs, ours),
    `${Math.round(100 * share)}%`,
  ];
}

export function views(map) {
  const head = ["A view", "tacgrid", "Without `out`", "rot.js", "Tiles in common"];
  return table(
    head,
    [8, 12, 20, 40].map((sight) => compare(map, sight)),
  );
}
