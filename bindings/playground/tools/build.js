// usage: node build.js FILE. Writes the whole playground as one page.
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const read = (name) => readFileSync(`page/${name}`, "utf8");
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;

function bundle(entry) {
  const options = {
    bundle: true,
    minify: true,
    format: "esm",
    write: false,
  };
  return buildSync({ ...options, entryPoints: [entry], target: "es2022" }).outputFiles[0].text;
}

const script = bundle("src/main.ts");
const style = read("page.css") + read("board.css");
const policy = [
  "default-src 'none'",
  `script-src ${hash(script)} 'wasm-unsafe-eval'`,
  `style-src ${hash(style)}`,
  "img-src data:",
].join("; ");
const parts = { script, style, policy, art: read("art.svg") };
writeFileSync(
  process.argv[2],
  read("index.html").replace(/\{\{(\w+)\}\}/g, (_, name) => parts[name]),
);
