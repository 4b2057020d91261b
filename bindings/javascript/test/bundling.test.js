// Each bundle runs far from the package, with no file but those that its bundler wrote.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { packaged, run } from "./support.js";

const tools = createRequire(join(process.env.TACGRID_TOOLS, "package.json"));
const esbuild = tools("esbuild");
const vite = await import(pathToFileURL(tools.resolve("vite")));
const folder = mkdtempSync(join(tmpdir(), "tacgrid-"));
after(() => rmSync(folder, { recursive: true }));

const WALK = "console.log(route(new Costs(new Grid(5, 5)), { x: 0, y: 0 }, { x: 4, y: 4 }).cost)";
const wasm = JSON.stringify(packaged("tacgrid.wasm"));
const BOT = `import { Costs, Grid, loadSync, route } from "tacgrid/screeps";
  import { readFileSync } from "node:fs"; loadSync(readFileSync(${wasm})); ${WALK};`;
const programs = {
  "game.mjs": `import { Costs, Grid, load, route } from "tacgrid"; load().then(() => ${WALK});`,
  "game.cjs": `const { Costs, Grid, load, route } = require("tacgrid"); load().then(() => ${WALK});`,
  "path.mjs": `import { Costs, Grid, load, route } from "tacgrid"; load(${wasm}).then(() => ${WALK});`,
  "bot.mjs": BOT,
};
for (const [name, program] of Object.entries(programs)) writeFileSync(name, program);

const bundlers = {
  esbuild: (entry, platform, format, outfile) =>
    esbuild.build({ entryPoints: [entry], bundle: true, platform, format, outfile }),
  vite: (entry, platform, format, outfile) =>
    vite.build({
      configFile: false,
      logLevel: "error",
      ssr: { noExternal: true },
      build: {
        outDir: resolve(outfile, ".."),
        minify: false,
        ...(platform === "node" ? { ssr: entry } : { lib: { entry, formats: [format] } }),
        rollupOptions: { output: { format, entryFileNames: `main.${extension(format)}` } },
      },
    }),
};

const extension = (format) => (format === "cjs" ? "cjs" : "mjs");

for (const [bundler, entry, platforms] of [
  ["esbuild", "game.mjs", ["node", "browser"]],
  ["esbuild", "game.cjs", ["node", "browser"]],
  ["esbuild", "path.mjs", ["node"]],
  ["esbuild", "bot.mjs", ["node"]],
  ["vite", "game.mjs", ["node", "browser"]],
  ["vite", "bot.mjs", ["node"]],
]) {
  for (const platform of platforms) {
    for (const format of ["esm", "cjs"]) {
      test(`${entry} by ${bundler}, for ${platform}, as ${format}`, async () => {
        const file = join(mkdtempSync(join(folder, "out-")), `main.${extension(format)}`);
        await bundlers[bundler](entry, platform, format, file);
        assert.equal(execFileSync(process.execPath, [file], { encoding: "utf8" }), "8\n");
        if (entry === "bot.mjs") assert.ok(readFileSync(file).length < 300_000);
      });
    }
  }
}

test("tacgrid/screeps has named exports in node", () => assert.equal(run(BOT), "8\n"));
