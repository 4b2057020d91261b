// usage: node run.js WORK INCLUDE LIBRARY. Serves WORK/index.html and drives it in Chromium.
import { join } from "node:path";
import { launch } from "./browser.js";
import * as games from "./games.js";
import * as input from "./input.js";
import * as links from "./links.js";
import { compiler } from "./native.js";
import * as programs from "./programs.js";
import * as serving from "./serving.js";
import { DESKTOP, PHONE, Visit } from "./visit.js";

const [work, include, library] = process.argv.slice(2);
const file = join(work, "index.html");
const browser = await launch();
const server = await serving.serve(file, 0);
const runC = compiler(work, include, library);

const results = [];

async function runOn(device, tests) {
  const permissions = ["clipboard-read", "clipboard-write"];
  const visit = new Visit(await browser.newPage({ ...device, permissions }));
  const open = ({ url = server.url, fragment } = {}) => visit.load(url, fragment);
  const show = (fragment) => (visit.loads > 0 ? visit.follow(fragment) : open({ fragment }));
  for (const [name, test] of Object.entries(tests)) {
    try {
      await test({ open, show, runC, file, server }).finally(() => visit.assertQuiet());
      results.push(true);
    } catch (error) {
      console.error(`FAILED: ${name}\n${error.stack}`);
      results.push(false);
    }
  }
  await visit.page.close();
}

// Two at a time. The tests that use the clipboard are in the same tab.
await Promise.all([
  runOn(DESKTOP, { ...programs.tests, ...serving.tests }).then(() =>
    runOn(PHONE, input.phoneTests),
  ),
  runOn(DESKTOP, { ...games.tests, ...input.tests, ...links.tests }),
]);
await browser.close();
server.stop();

const passed = results.filter(Boolean).length;
console.log(`playground: ${passed} passed, ${results.length - passed} failed`);
process.exitCode = passed > 0 && passed === results.length ? 0 : 1;
