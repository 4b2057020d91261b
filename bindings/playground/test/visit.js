// One visitor's tab, with real input, and a record of anything that the page should not do.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { centre, GAMES } from "./boards.js";

const PATIENCE_MS = 15000;
export const LAPTOP = { width: 1366, height: 650 };
export const SIDEWAYS = { width: 740, height: 360 };
export const DESKTOP = { viewport: { width: 1200, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };

export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Visit {
  complaints = [];
  loads = 0;

  constructor(page) {
    const complain = (text) => this.complaints.push(text);
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => complain(error.message));
    page.on("dialog", (dialog) => complain(`a dialog: ${dialog.message()}`));
    page.on("console", (message) => message.type() === "error" && complain(message.text()));
    page.on("request", (request) => request.url() !== this.url && complain(request.url()));
  }

  /** A tab is dear, so it serves many tests. The query makes each load a new page. */
  async load(url, fragment, viewport) {
    this.url = `${url}?${this.loads++}`;
    await this.page.setViewportSize(viewport);
    await this.page.mouse.move(0, 0);
    await this.page.goto(fragment === undefined ? this.url : `${this.url}#${fragment}`);
    await eventually(() => this.says("tile", /./));
    return this;
  }

  async reload() {
    await this.page.reload();
    await eventually(() => this.says("tile", /./));
  }

  async assertOnScreen(selector) {
    const { x, y, width, height } = await this.page.locator(selector).boundingBox();
    const screen = this.page.viewportSize();
    const fits = x >= 0 && y >= 0 && x + width <= screen.width && y + height <= screen.height;
    assert.ok(fits && height > 0, `${selector} is ${width} x ${height}, at ${x}, ${y}`);
  }

  assertQuiet() {
    assert.deepEqual(this.complaints.splice(0), []);
  }

  /** Waits for the next frame, which is when the page draws. */
  text(id) {
    return this.page.evaluate(async (id) => {
      await new Promise(requestAnimationFrame);
      return document.getElementById(id).textContent;
    }, id);
  }

  async says(id, pattern) {
    assert.match(await this.text(id), pattern);
  }

  fragment() {
    return this.page.evaluate(() => location.hash.slice(1));
  }

  /** Changes the address, as pasting a link does. */
  async follow(fragment) {
    await this.page.evaluate(async (fragment) => {
      if (location.hash === `#${fragment}`) return;
      location.hash = fragment;
      await new Promise((resolve) =>
        addEventListener("hashchange", () => resolve(), { once: true }),
      );
    }, fragment);
    return this;
  }

  async copy(id) {
    await this.page.click(`#${id}`);
    await eventually(() => this.says(id, /Copied/));
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async choose(name, how = "click") {
    await this.page.getByRole("radio", { name, exact: true })[how]();
    await this.text("hint");
  }

  async press(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Where tiles are, once the board is on the screen. On squares, halves name borders and corners. */
  async places(tiles) {
    const { game, matrix } = await this.page.evaluate(async () => {
      await new Promise(requestAnimationFrame);
      const picture = document.getElementById("picture");
      picture.scrollIntoView({ block: "nearest" });
      const { a, e, f } = picture.getScreenCTM();
      return { game: document.querySelector("#games :checked").value, matrix: { a, e, f } };
    });
    return tiles
      .map((tile) => centre(GAMES[game], tile))
      .map(([x, y]) => ({ x: x * matrix.a + matrix.e, y: y * matrix.a + matrix.f }));
  }

  async hover(tile) {
    const [{ x, y }] = await this.places([tile]);
    await this.page.mouse.move(x, y);
  }

  /** Each expectation is a tile to point at, a layer, and a pattern for its answer there. */
  async expectAt(...expectations) {
    for (const [tile, layer, pattern] of expectations) {
      await this.hover(tile);
      await this.says(`answer-${layer}`, pattern);
    }
  }

  async drag(...tiles) {
    const [first, ...rest] = await this.places(tiles);
    await this.page.mouse.move(first.x, first.y);
    await this.page.mouse.down();
    for (const { x, y } of rest) await this.page.mouse.move(x, y);
    await this.page.mouse.up();
  }

  async doubleClick(tile) {
    const [{ x, y }] = await this.places([tile]);
    await this.page.mouse.dblclick(x, y);
  }
}
