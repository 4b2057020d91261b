// Compiles and runs the page's C, and holds it against what the page shows.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);
const STRICT = ["-std=c11", "-Wall", "-Wextra", "-Wpedantic", "-Werror"];

export function compiler(work, include, library) {
  let count = 0;
  return async (source) => {
    const program = join(work, `program-${count++}`);
    await writeFile(`${program}.c`, source);
    await run(process.env.CC ?? "cc", [
      ...STRICT,
      `-I${include}`,
      `${program}.c`,
      library,
      "-o",
      program,
    ]);
    return (await run(program)).stdout;
  };
}

function printedMap(printed, title) {
  const block = printed.split("\n\n").find((each) => each.startsWith(title));
  return block?.slice(block.indexOf("\n")).trim().split(/\s+/) ?? [];
}

/** Runs in the page. A layer's path has one M for each tile. */
function readDrawing() {
  const all = (selector) => [...document.querySelectorAll(`#picture ${selector}`)];
  const tiles = (selector) => (all(selector)[0]?.getAttribute("d").split("M").length ?? 1) - 1;
  return {
    labels: all(".cost text").map((label) => [Number(label.dataset.tile), label.textContent]),
    counts: {
      danger: tiles(".danger-fill"),
      several: tiles(".danger-fill.several"),
      moves: tiles(".moves-fill"),
      arrows: tiles(".flow"),
      lit: tiles(".lit"),
    },
  };
}

export async function assertSameAsC(visit, runC) {
  const code = await visit.text("code");
  assert.doesNotMatch(code, /TAC_EDGE_(ADD|SET)/);
  const printed = await runC(code);
  assert.equal(printed, await visit.text("output"));

  const { labels, counts } = await visit.page.evaluate(readDrawing);
  const [costs, turns] = [printedMap(printed, "reach: cost"), printedMap(printed, "reach: first")];
  const stops = costs.flatMap((cost, tile) =>
    cost > 0 ? [[tile, turns[tile] > 1 ? `T${turns[tile]}` : cost]] : [],
  );
  assert.deepEqual(labels, stops);
  const above = (title, least) => printedMap(printed, title).filter((cell) => cell > least).length;
  assert.deepEqual(counts, {
    danger: above("danger", 0),
    several: above("danger", 1),
    moves: above("moves", 0),
    arrows: above("field", 0),
    lit: above("view", 0),
  });
  return printed;
}
