// The cost of single calls, beside the same calls from C; see calls.c.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import * as tac from "tacgrid";
import { duration, race, table } from "./timing.js";

/** Each returns a number, and the sums of those must equal C's. */
function jobs({ width, height, cells, pairs }) {
  const grid = new tac.Grid(width, height);
  const costs = new tac.Costs(grid, cells);
  const opaque = new tac.TileSet(
    grid,
    cells.map((cost) => cost === tac.BLOCKED),
  );
  const starts = pairs.map((pair) => pair.from);
  const shape = new tac.Shape(grid, { ranges: [[1, 2]] });
  const pieces = starts.map((at) => new tac.Piece({ at, budget: 6, costs, shape }));
  const [reach, threats, field] = [new tac.Reach(grid), new tac.Threats(grid), new tac.Field(grid)];
  const lists = { out: { coordinates: new Int32Array(256), costs: new Int32Array(128) } };
  const [intoSet, intoPath] = [{ out: new tac.TileSet(grid) }, { out: new tac.Path(grid) }];
  const values = new Int32Array(width * height);
  const toward = (i) => ({ x: starts[i].x + 3, y: starts[i].y + 2 });
  return {
    "`set.contains`": (i) => +opaque.contains(toward(i)),
    "`reach.compute`, move 6": (i) => reach.compute(pieces[i]).turn(starts[i]),
    "The same, and `list`": (i) => reach.compute(pieces[i]).list(lists),
    "`threats.clear` and `add`": (i) => +threats.clear().add(pieces[i]).safe(toward(i)),
    "`view`, radius 8": (i) => tac.view(opaque, { at: starts[i], sight: 8 }, intoSet).count,
    "`route`, 5 tiles away": (i) => tac.route(costs, starts[i], toward(i), intoPath)?.cost ?? 0,
    "`field.compute` and `toArray`": (i) =>
      field.compute(costs, starts[i]).toArray(values)[pairs[i].to.y * width + pairs[i].to.x],
  };
}

function fromC(program, { width, height, cells, pairs }) {
  const ends = pairs.flatMap(({ from, to }) => [from.x, from.y, to.x, to.y]);
  const head = Int32Array.of(width, height, pairs.length, ...ends);
  const input = Buffer.concat([new Uint8Array(head.buffer), cells]);
  const [tier, ...lines] = execFileSync(program, { input, encoding: "utf8" }).trim().split("\n");
  return { tier, results: lines.map((line) => line.split(" ").map(Number)) };
}

export function calls(map, program) {
  const { tier, results } = fromC(program, map);
  const rows = Object.entries(jobs(map)).map(([name, job], index) => {
    const [inC, sum] = results[index];
    assert.equal(
      map.pairs.reduce((total, _, i) => total + job(i), 0),
      sum,
      name,
    );
    return [name, duration(race([job], map.pairs.length, 0.7)[0]), duration(inC)];
  });
  return table(["A call, with `out`", "JavaScript", `C, ${tier}`], rows);
}
