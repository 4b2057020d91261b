// usage: node picture.js PAGE PICTURE. Takes the README's picture.
import { pathToFileURL } from "node:url";
import { launch } from "./browser.js";
import { LAPTOP } from "./visit.js";

const TIMES_SETTLE_MS = 3000;
const [file, picture] = process.argv.slice(2);
const browser = await launch();
const page = await browser.newPage({ viewport: LAPTOP });
await page.goto(pathToFileURL(file).href);
await page.waitForTimeout(TIMES_SETTLE_MS);
await page.screenshot({ path: picture });
await browser.close();
