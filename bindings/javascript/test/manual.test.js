// Each js block of the manual is a program, and the text block after it is what that prints. The
// recipes' blocks are one program.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { readProject, tool } from "./support.js";

const page = readProject("docs/javascript.md");
const examples = [...page.matchAll(/^```js\n(.*?)^```\s+^```text\n(.*?)^```/gms)];
const recipes = readProject("docs/javascript-recipes.md");
const blocksOf = (kind) =>
  Array.from(recipes.matchAll(RegExp(`^\`{3}${kind}\n(.*?)^\`{3}`, "gms")), ([, block]) => block);
const printedBy = (file) => execFileSync(process.execPath, [file], { encoding: "utf8" });
const asCommonJs = (program) => {
  const [imports, ...rest] = program.split("\n");
  return `${imports}\nvoid (async () => {\n${rest.join("\n")}})();\n`;
};

test("every example has its output", () => {
  assert.ok(examples.length > 0);
  assert.equal(examples.length, page.match(/^```js$/gm).length);
});

test("each recipe prints what the page says", () => {
  writeFileSync("marked.js", blocksOf("js").join('console.log("--");\n'));
  assert.deepEqual(printedBy("marked.js").split("--\n"), ["", ...blocksOf("text")]);
});

test("all are checked strictly with a misuse, and the examples run as both kinds of module", () => {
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
  writeFileSync("recipes.mjs", blocksOf("js").join(""));
  files.push("--checkJs", "--outDir", "compiled", "recipes.mjs");
  // With no types of node or of a browser, as in Screeps.
  writeFileSync("host.d.ts", "declare const console: { log(...values: unknown[]): void };");
  const flags = ["--strict", "--module", "node16", "--target", "es2022", "--lib", "es2022"];
  const { status, stdout } = spawnSync(tool("tsc"), [...flags, "host.d.ts", ...files], {
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
  examples.forEach(([, program, output], i) => {
    writeFileSync(`example${i}.js`, program);
    for (const file of [`example${i}.js`, `compiled/example${i}.cjs`])
      assert.equal(printedBy(file), output);
  });
});
