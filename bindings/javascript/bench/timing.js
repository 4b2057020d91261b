// Times methods in turn, so that a busy machine slows them alike.

let loopsMade = 0;

/**
 * Each method is called with every index below `count`. Returns the least nanoseconds per call of
 * each, over rounds that last about `seconds` in all; the first round only warms up.
 */
export function race(methods, count, seconds) {
  const best = methods.map(() => Infinity);
  // A loop of its own for each method, as its caller would have. Equal texts would share one.
  const loops = methods.map(
    () =>
      new Function("call", "count", `for (let i = 0; i < count; i++) call(i); // ${loopsMade++}`),
  );
  const end = performance.now() + 1000 * seconds;
  for (let round = 0; round < 3 || performance.now() < end; round++) {
    methods.forEach((method, i) => {
      const start = performance.now();
      loops[i](method, count);
      if (round > 0) best[i] = Math.min(best[i], (1e6 * (performance.now() - start)) / count);
    });
  }
  return best;
}

export function duration(ns) {
  const [value, unit] = ns < 1e3 ? [ns, "ns"] : ns < 1e6 ? [ns / 1e3, "µs"] : [ns / 1e6, "ms"];
  return `${value.toFixed(value < 100 ? 1 : 0)} ${unit}`;
}

export function beside(theirs, ours) {
  return `${duration(theirs)} (${(theirs / ours).toFixed(1)}×)`;
}

export function table(head, rows) {
  const line = (cells) => `| ${cells.join(" | ")} |`;
  return [line(head), line(head.map(() => "---")), ...rows.map(line)].join("\n");
}
