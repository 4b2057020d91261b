// Times queries that are far shorter than a tick of the browser's clock.
import type { Layer } from "./state.js";

const BATCH_MS = 3;
const PAUSE_MS = 40;

/** Milliseconds a call. The batch starts on a tick, and the clock is read ever more rarely. */
function timeBatch(query: () => void): number {
  const before = performance.now();
  let start = before;
  while (start === before) start = performance.now();
  for (let calls = 0; ;) {
    for (let left = 1 + (calls >> 3); left > 0; left--, calls++) query();
    const elapsed = performance.now() - start;
    if (elapsed >= BATCH_MS) return elapsed / calls;
  }
}

export function formatTime(milliseconds: number): string {
  const [scale, unit] =
    milliseconds < 0.000995 ? [1e6, "ns"] : milliseconds < 0.995 ? [1e3, "µs"] : [1, "ms"];
  const value = Number((milliseconds * scale).toPrecision(2));
  return `${value < 10 ? value.toFixed(1) : value} ${unit}`;
}

/** Runs one short batch at a time, taking the queries in turn, and rests once all are timed. */
export class Stopwatch {
  /** The best of several, since the first runs before the JIT and any may be interrupted. */
  private static readonly ROUNDS = 6;
  private waiting: { layer: Layer; query: () => void }[] = [];
  private readonly best = new Map<Layer, number>();
  private turn = 0;
  private timer: number | undefined;

  constructor(private readonly report: (layer: Layer, milliseconds: number) => void) {}

  /** Replaces the queries. The earlier ones are never run again. */
  time(queries: ReadonlyMap<Layer, () => void>): void {
    const round = [...queries].map(([layer, query]) => ({ layer, query }));
    const first = this.turn % Math.max(1, round.length);
    const rotated = [...round.slice(first), ...round.slice(0, first)];
    this.waiting = Array.from({ length: Stopwatch.ROUNDS }, () => rotated).flat();
    this.best.clear();
    this.timer ??= setTimeout(() => this.runNext(), PAUSE_MS);
  }

  private runNext(): void {
    this.timer = undefined;
    const next = this.waiting.shift();
    if (!next) return;
    const best = Math.min(timeBatch(next.query), this.best.get(next.layer) ?? Infinity);
    this.best.set(next.layer, best);
    this.report(next.layer, best);
    this.turn++;
    this.timer = setTimeout(() => this.runNext(), PAUSE_MS);
  }
}
