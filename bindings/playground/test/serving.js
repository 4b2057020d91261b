// The server, and the page without one.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { pathToFileURL } from "node:url";
import { eventually } from "./visit.js";

/** Rejects with what the server said, if it fails. */
export function serve(file, port) {
  const child = spawn(process.execPath, ["tools/serve.js", file, port]);
  const stop = () => child.kill();
  let complaint = "";
  process.once("exit", stop);
  return new Promise((resolve, reject) => {
    child.stdout.once("data", (line) => resolve({ url: /http\S+/.exec(line)[0], stop }));
    child.stderr.on("data", (text) => (complaint += text));
    child.once("close", (code) => reject(new Error(`exit ${code}: ${complaint}`)));
  });
}

export const tests = {
  async "the server gives only the page, and says when its port is taken"({ file, server }) {
    const [, port] = /^http:\/\/127\.0\.0\.1:(\d+)\/$/.exec(server.url);
    assert.equal((await fetch(`${server.url}package.json`)).status, 404);
    await assert.rejects(serve(file, port), new RegExp(`exit 1: dev: port ${port} is in use`));
  },

  async "the page works from a file"({ open, file }) {
    const visit = await open({ url: pathToFileURL(file).href });
    await visit.drag([5, 5]);
    await visit.says("answer-reach", /pays 1/);
    await eventually(async () => assert.match(await visit.fragment(), /^v2\./));
  },
};
