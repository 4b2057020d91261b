// The benchmark's map, and pairs of tiles on it.
import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { BLOCKED, Costs, Field, Grid, UNREACHABLE } from "tacgrid";

const PAIRS = 222;

export function seeded(seed) {
  return (bound) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return Math.floor((seed / 2 ** 32) * bound);
  };
}

function readMovingAi(file) {
  const rows = readFileSync(file, "utf8").trim().split(/\r?\n/).slice(4);
  const cells = Uint8Array.from(rows.join(""), (letter) => (".G".includes(letter) ? 1 : BLOCKED));
  return { name: basename(file, ".map"), width: rows[0].length, height: rows.length, cells };
}

function generate() {
  const side = 256;
  const draw = seeded(1);
  const cells = new Uint8Array(side * side).fill(1);
  for (let block = 0; block < 160; block++) {
    const [x, y, width, height] = [draw(side - 20), draw(side - 20), 2 + draw(18), 2 + draw(18)];
    for (let row = y; row < y + height; row++)
      cells.fill(BLOCKED, row * side + x, row * side + x + width);
  }
  return { name: "a generated map, as no map file was found", width: side, height: side, cells };
}

/** Rows spread evenly over the scenario, which runs from short routes to long ones. */
function readScenario(file) {
  const rows = readFileSync(file, "utf8").trim().split("\n").slice(1);
  const every = Math.ceil(rows.length / PAIRS);
  return rows
    .filter((_, i) => i % every === 0)
    .map((row) => row.trim().split(/\s+/).slice(4).map(Number))
    .map(([x, y, toX, toY]) => ({ from: { x, y }, to: { x: toX, y: toY } }));
}

function drawPairs({ width, height, cells }) {
  const grid = new Grid(width, height);
  const [costs, field, draw] = [new Costs(grid, cells), new Field(grid), seeded(2)];
  const tile = () => ({ x: draw(width), y: draw(height) });
  const pairs = [];
  while (pairs.length < PAIRS) {
    const [from, to] = [tile(), tile()];
    if (costs.get(from) === BLOCKED || costs.get(to) === BLOCKED) continue;
    if (field.compute(costs, to).get(from) !== UNREACHABLE) pairs.push({ from, to });
  }
  return pairs;
}

/** A map in Moving AI's format, with the scenario beside it if there is one. */
export function loadMap(file) {
  const map = existsSync(file) ? readMovingAi(file) : generate();
  const hasScenario = existsSync(file) && existsSync(`${file}.scen`);
  return { ...map, pairs: hasScenario ? readScenario(`${file}.scen`) : drawPairs(map) };
}

export function rowsOf({ width, height, cells }) {
  const row = (y) =>
    Array.from(cells.subarray(y * width, (y + 1) * width), (c) => +(c === BLOCKED));
  return Array.from({ length: height }, (_, y) => row(y));
}
