// Reads the cases that tests/bindings prints; its lines.h has the format.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { at, groups } from "./support.js";

export const TOPOLOGIES = ["square4", "square8", "hexOddQ", "hexEvenQ", "hexOddR", "hexEvenR"];

/** Each line can be taken once, so that what is left shows what was not replayed. */
class Lines extends Map {
  take(name) {
    const numbers = this.get(name);
    assert.ok(this.delete(name), `no line ${name}`);
    return numbers;
  }

  number(name) {
    return this.take(name)[0];
  }

  tiles(name) {
    return groups(this.take(name), 2).map(([x, y]) => at(x, y));
  }

  /** Each of the answers is the same line, found another way. */
  expect(name, ...answers) {
    const expected = this.take(name);
    for (const numbers of answers) assert.deepEqual([...numbers], expected, name);
  }
}

/** A test for each case of a file, in which `replay` must take every line. */
export function testCases(name, file, replay) {
  for (const text of readFileSync(file, "utf8")
    .trim()
    .split(/\n(?=case )/)) {
    const words = text.split("\n").map((line) => line.split(" "));
    const lines = new Lines(words.map(([key, ...numbers]) => [key, numbers.map(Number)]));
    test(`${name} ${lines.take("case")} gives C's answers`, () => {
      replay(lines);
      assert.deepEqual([...lines.keys()], []);
    });
  }
}
