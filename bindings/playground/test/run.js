// usage: node run.js WORK INCLUDE LIBRARY BROWSER [PATTERN]. Serves WORK/index.html and drives it in
// chromium or firefox. With a pattern, the tests whose names do not match it are skipped.
import { join } from "node:path";
import { launch } from "./browser.js";
import * as games from "./games.js";
import * as input from "./input.js";
import * as links from "./links.js";
import { compiler } from "./native.js";
import * as painting from "./painting.js";
import * as programs from "./programs.js";
import * as screens from "./screens.js";
import * as serving from "./serving.js";
import * as touch from "./touch.js";
import { DESKTOP, PHONE, Visit } from "./visit.js";
import * as worlds from "./worlds.js";

const [work, include, library, browserName, pattern = ""] = process.argv.slice(2);
const file = join(work, "index.html");
const browser = await launch(browserName);
const server = await serving.serve(file, 0);
const runC = compiler(work, include, library);

const lacking = browserName === "firefox" ? ["touch", "dblclick events"] : [];
const counts = { passed: 0, failed: 0 };
const skipped = new Map();

class Skip extends Error {}

function needs(ability) {
  if (lacking.includes(ability)) throw new Skip(`as the driver has no ${ability}`);
}

async function run(name, test) {
  try {
    if (!new RegExp(pattern).test(name)) throw new Skip("in this short run");
    await test();
    counts.passed++;
  } catch (error) {
    if (error instanceof Skip) skipped.set(error.message, 1 + (skipped.get(error.message) ?? 0));
    else {
      console.error(`FAILED in ${browserName}: ${name}\n${error.stack}`);
      counts.failed++;
    }
  }
}

async function runOn(device, ...modules) {
  const permissions = browserName === "chromium" ? ["clipboard-read", "clipboard-write"] : [];
  const visit = new Visit(await browser.newPage({ ...device, permissions }));
  const open = ({ url = server.url, fragment, viewport = device.viewport } = {}) =>
    visit.load(url, fragment, viewport);
  async function show(fragment, viewport = device.viewport) {
    if (visit.loads === 0) return open({ fragment, viewport });
    await visit.page.setViewportSize(viewport);
    return visit.follow(fragment);
  }
  for (const [name, test] of modules.flatMap((module) => Object.entries(module.tests)))
    await run(name, () => {
      if (device.hasTouch) needs("touch");
      return test({ open, show, needs, runC, file, server }).finally(() => visit.assertQuiet());
    });
  await visit.page.close();
}

// Two at a time. The tests that use the clipboard are in the same tab.
await Promise.all([
  runOn(DESKTOP, programs, serving, screens).then(() => runOn(PHONE, touch)),
  runOn(DESKTOP, games, worlds, painting, input, links),
]);
await browser.close();
server.stop();

const name = browserName === "chromium" ? "playground" : `playground in ${browserName}`;
const excuses = [...skipped].map(([reason, count]) => `, ${count} skipped ${reason}`).join("");
console.log(`${name}: ${counts.passed} passed, ${counts.failed} failed${excuses}`);
process.exitCode = counts.passed > 0 && counts.failed === 0 ? 0 : 1;
