import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import vm from "node:vm";
import * as tac from "tacgrid";
import { packaged, readProject, run } from "./support.js";

const wasm = readFileSync(packaged("tacgrid.wasm"));
const manifest = JSON.parse(readFileSync(packaged("package.json")));
const IMPORTS = `import * as tac from "tacgrid"; import { readFileSync } from "node:fs";
  const file = ${JSON.stringify(packaged("tacgrid.wasm"))};`;

test("the package stands alone, and has the library's version", () => {
  assert.equal(manifest.dependencies, undefined);
  assert.deepEqual(WebAssembly.Module.imports(new WebAssembly.Module(wasm)), []);
  assert.deepEqual([tac.version(), tac.tier()], [manifest.version, "simd128"]);
});

test("import and require give one library", () => {
  const required = createRequire(import.meta.url)("tacgrid");
  for (const name of Object.keys(required)) assert.equal(tac[name], required[name], name);
  assert.ok(required.isLoaded());
});

test("use before loading is a clear error, and a failed load can be tried again", () => {
  const program = `${IMPORTS}
    const calls = [() => new tac.Grid(1, 1), tac.version, tac.raw.functions, () => tac.screeps.pack({ x: 1, y: 1, roomName: "W1N1" }),
      () => tac.screeps.body({ parts: 1, move: 1 }), () => tac.loadSync(file), () => tac.loadSync(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))];
    for (const call of calls) try { call(); } catch (error) { console.log(error.message.slice(0, 21)); }
    await tac.load("missing.wasm").catch((error) => console.log(error.code, tac.isLoaded()));
    await Promise.all([tac.load(), tac.load()]);
    console.log(tac.screeps.body({ parts: 2, move: 1 }).weight);`;
  const expected = [
    ...Array(5).fill("tacgrid is not loaded"),
    "binary must be bytes ",
    "this is not the tacgr",
    "ENOENT false",
    "1",
    "",
  ];
  assert.deepEqual(run(program).split("\n"), expected);
});

for (const loading of [
  "tac.loadSync(readFileSync(file))",
  "tac.loadSync(new WebAssembly.Module(readFileSync(file)))",
  "await tac.load(new Uint8Array(readFileSync(file)).buffer)",
  "await tac.load(file)",
  'await tac.load(new URL(import.meta.resolve("tacgrid/tacgrid.wasm")))',
]) {
  test(loading, () =>
    assert.equal(run(`${IMPORTS} ${loading}; console.log(tac.tier());`), "simd128\n"),
  );
}

test("the module for browsers fetches the wasm beside it", () => {
  const program = `import { readFileSync } from "node:fs";
    const tac = await import(${JSON.stringify(packaged("tacgrid.js"))});
    globalThis.fetch = async (url) => url === "gone" ? new Response("", { status: 404 }) : new Response(readFileSync(url));
    await tac.load("gone").catch((error) => console.log(error.message));
    await tac.load();
    console.log(tac.tier());`;
  assert.equal(run(program), "cannot load gone: status 404\nsimd128\n");
});

test("the manual's lines for Screeps load the library from a binary module", () => {
  const [, lines] = readProject("docs/javascript.md").match(/^```ts\n(.*?)^```/ms);
  const host = `${IMPORTS} const require = (name) => ({ tacgrid_wasm: readFileSync(file) })[name];`;
  assert.equal(run(`${host} ${lines} console.log(screeps.parseRoom("E3S0").x);`), "3\n");
});

test("the file for Screeps runs in a bare context, and needs no finalizers", () => {
  const context = vm.createContext({ binary: new Uint8Array(wasm).buffer });
  vm.runInContext(
    "delete globalThis.console; delete globalThis.FinalizationRegistry; delete globalThis.WeakRef; var module = { exports: {} };",
    context,
  );
  vm.runInContext(
    `(function (module) {${readFileSync(packaged("screeps.cjs"))}\n})(module)`,
    context,
  );
  context.digits = new Uint8Array(2500);
  const tick = `
    const tac = module.exports;
    tac.loadSync(binary);
    const world = new tac.screeps.World("W1N1", "W0N1").load("W1N1", digits).load("W0N1", "0".repeat(2500));
    const costs = world.fillCosts(new tac.Costs(world.grid));
    const [from, to] = ["W1N1", "W0N1"].map((roomName) => ({ x: 25, y: 25, roomName }));
    const size = tac.raw.memory().byteLength;
    for (let i = 0; i < 20000; i++) tac.route(costs, world.tile(from), world.tile(to));
    [world.route(costs, from, to).cost, tac.raw.memory().byteLength - size < 1 << 20].join()`;
  assert.equal(vm.runInContext(tick, context), "98,true");
});
