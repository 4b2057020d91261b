// The sides that a pointer draws along. They run from corner to corner, so they have no gaps, and
// going back takes them up again, so they have no spurs.
import { distance, meet, nearest, type Layout, type Point, type Side } from "./layout.js";

/** How much nearer the next corner must be, so that a shaky hand does not waver between two. */
const SLACK = 4;

export class Fence {
  private readonly everySide: readonly Side[];
  private readonly walked: Side[] = [];
  private head: Point;
  /** A stroke that begins or ends half way along a side has that side too. */
  private readonly first: readonly Side[];
  private last: readonly Side[] = [];

  constructor(layout: Layout, start: Point) {
    this.everySide = layout.tiles.flatMap((tile) => layout.sides(tile));
    this.head = nearest(layout.corners(layout.tileUnder(start)), start, (corner) => corner);
    this.first = this.sidesUnder(start);
  }

  get sides(): Side[] {
    return [...this.first, ...this.walked, ...this.last];
  }

  extend(to: Point): void {
    for (;;) {
      const side = nearest(this.sidesAtHead(), to, (each) => this.farEnd(each));
      const corner = this.farEnd(side);
      if (distance(corner, to) + SLACK > distance(this.head, to)) break;
      if (this.walked.at(-1)?.ends.some((end) => meet(end, corner))) this.walked.pop();
      else this.walked.push(side);
      this.head = corner;
    }
    this.last = this.sidesUnder(to);
  }

  private sidesAtHead(): Side[] {
    return this.everySide.filter(({ ends }) => ends.some((end) => meet(end, this.head)));
  }

  private farEnd({ ends }: Side): Point {
    return meet(ends[0], this.head) ? ends[1] : ends[0];
  }

  private sidesUnder(point: Point): Side[] {
    return this.sidesAtHead().filter(
      ({ ends, middle }) => distance(middle, point) < distance(...ends) / 4,
    );
  }
}
