// Each js block of the manual is a program, and the text block after it is what that prints.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { readProject, tool } from "./support.js";

const page = readProject("docs/javascript.md");
const examples = [...page.matchAll(/^```js\n(.*?)^```\s+^```text\n(.*?)^```/gms)];
const asCommonJs = (program) => {
  const [imports, ...rest] = program.split("\n");
  return `${imports}\nvoid (async () => {\n${rest.join("\n")}})();\n`;
};

test("every example has its output", () => {
  assert.ok(examples.length > 0);
  assert.equal(examples.length, page.match(/^```js$/gm).length);
});

test("the examples and a misuse are checked strictly, and run, as both kinds of module", () => {
  const misuse = `import { Grid, Piece, Reach } from "tacgrid";
    // @ts-expect-error
    new Piece({ budgte: 1 });
    // @ts-expect-error
    new Reach(new Grid(1, 1)).stops.clear();\n`;
  const programs = [...examples.map((example) => example[1]), misuse];
  const files = programs.flatMap((program, i) => {
    writeFileSync(`example${i}.mts`, program);
    writeFileSync(`example${i}.cts`, asCommonJs(program));
    return [`example${i}.mts`, `example${i}.cts`];
  });
  // With no types of node or of a browser, as in Screeps.
  writeFileSync("host.d.ts", "declare const console: { log(...values: unknown[]): void };");
  const flags = ["--strict", "--module", "node16", "--target", "es2022", "--lib", "es2022"];
  const { status, stdout } = spawnSync(tool("tsc"), [...flags, "host.d.ts", ...files], {
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
  examples.forEach(([, program, output], i) => {
    writeFileSync(`example${i}.js`, program);
    for (const kind of ["js", "cjs"])
      assert.equal(
        execFileSync(process.execPath, [`example${i}.${kind}`], { encoding: "utf8" }),
        output,
      );
  });
});
