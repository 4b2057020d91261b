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

const counts = { passed: 0, failed: 0 };
const skipped = new Map();

function skip(count, reason) {
  if (count > 0) skipped.set(reason, count + (skipped.get(reason) ?? 0));
}

async function runOn(device, ...modules) {
  const all = modules.flatMap((module) => Object.entries(module.tests));
  if (device.hasTouch && browserName === "firefox")
    return skip(all.length, "since this driver has no touch");
  const chosen = all.filter(([name]) => new RegExp(pattern).test(name));
  skip(all.length - chosen.length, "in this short run");
  if (chosen.length === 0) return;

  const permissions = browserName === "chromium" ? ["clipboard-read", "clipboard-write"] : [];
  const visit = new Visit(await browser.newPage({ ...device, permissions }));
  const open = ({ url = server.url, fragment, viewport = device.viewport } = {}) =>
    visit.load(url, fragment, viewport);
  const show = (fragment) => (visit.loads > 0 ? visit.follow(fragment) : open({ fragment }));
  for (const [name, test] of chosen) {
    try {
      await test({ open, show, runC, file, server }).finally(() => visit.assertQuiet());
      counts.passed++;
    } catch (error) {
      console.error(`FAILED in ${browserName}: ${name}\n${error.stack}`);
      counts.failed++;
    }
  }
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
