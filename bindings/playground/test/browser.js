// Starts the Chromium on PATH or in $CHROMIUM, or the Firefox on PATH or in $FIREFOX.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium, firefox } from "playwright-core";

const QUIET_CHROMIUM = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

const QUIET_FIREFOX = {
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "dom.push.connection.enabled": false,
};

export function launch(name = "chromium") {
  const setting = name.toUpperCase();
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, name));
  const executablePath = process.env[setting] ?? onPath.find(existsSync);
  if (!executablePath) throw new Error(`${name} is not on PATH; name it in $${setting}`);
  // This channel drives an unpatched Firefox, by WebDriver BiDi.
  return name === "firefox"
    ? firefox.launch({ executablePath, channel: "moz-firefox", firefoxUserPrefs: QUIET_FIREFOX })
    : chromium.launch({ executablePath, args: QUIET_CHROMIUM });
}
