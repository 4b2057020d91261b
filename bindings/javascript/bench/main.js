// main.js MAP CALLS prints the figures of docs/javascript.md. CALLS is calls.c, compiled.
import { statSync } from "node:fs";
import { cpus } from "node:os";
import { load } from "tacgrid";
import { calls } from "./calls.js";
import { loadMap } from "./map.js";
import { ranking } from "./ranking.js";
import { routes } from "./routes.js";
import { views } from "./views.js";

const [file, program] = process.argv.slice(2);
await load();
const map = loadMap(file);
const { size } = statSync(new URL(import.meta.resolve("tacgrid/tacgrid.wasm")));
const setting = `On ${map.name} (${map.width} × ${map.height}), with node ${process.versions.node} on ${cpus()[0].model}.
tacgrid.wasm is ${(size / 1e6).toFixed(1)} MB.`;
const perCall = calls(map, program);
console.log([setting, routes(map), views(map), ranking(map), perCall].join("\n\n"));
