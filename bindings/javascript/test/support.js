import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Costs, Grid, Piece, Shape, TacgridError, load } from "tacgrid";

await load();

export const at = (x, y) => ({ x, y });
export const flat = (tiles) => [...tiles].flatMap(({ x, y }) => [x, y]);
export const everyTile = ({ width, height }) =>
  Array.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width)));
export const packaged = (name) =>
  fileURLToPath(new URL(`node_modules/tacgrid/${name}`, import.meta.url));
export const inProject = (name) => join(process.env.TACGRID_ROOT, name);
export const readProject = (name) => readFileSync(inProject(name), "utf8");
export const tool = (name) => join(process.env.TACGRID_TOOLS, "node_modules/.bin", name);

export function groups(numbers, size) {
  return Array.from({ length: numbers.length / size }, (_, i) =>
    numbers.slice(i * size, (i + 1) * size),
  );
}

export function refuses(call, code) {
  assert.throws(call, (error) => error instanceof TacgridError && error.code === code);
}

/** What a module prints in a process of its own. */
export function run(source, ...flags) {
  const options = { input: source, encoding: "utf8" };
  return execFileSync(process.execPath, [...flags, "--input-type=module"], options);
}

/** Open ground, and a piece in its middle that moves 2 and strikes 1 further. */
export function scene(side = 9, topology = "square4") {
  const grid = new Grid(side, side, topology);
  const costs = new Costs(grid);
  const shape = new Shape(grid, { ranges: [[1, 1]] });
  return { grid, costs, shape, piece: new Piece({ at: at(4, 4), budget: 2, costs, shape }) };
}
