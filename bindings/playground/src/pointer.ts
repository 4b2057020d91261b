// Mouse, pen and touch on the board.
import { Fence } from "./fence.js";
import type { Hand } from "./hand.js";
import { between, distance, nearest, type Point } from "./layout.js";
import type { Store } from "./store.js";

const STROKE_STEP = 6;
/** A press that strays less than this is a tap. In the picture's units, where a tile is 48. */
const TAP_RADIUS = 14;

interface Trail {
  readonly start: Point;
  readonly fence: Fence;
  end: Point;
  hasStrayed: boolean;
}

export function listenToPointer(board: SVGSVGElement, store: Store, hand: Hand): void {
  let trail: Trail | undefined;
  let wasTap = false;

  function locate(event: PointerEvent): Point {
    return new DOMPoint(event.clientX, event.clientY).matrixTransform(
      board.getScreenCTM()?.inverse(),
    );
  }

  function aim(point: Point): void {
    const { layout } = store.scene.rules;
    const tile = layout.tileUnder(point);
    if (hand.tool.kind === "barrier")
      hand.aimAt(nearest(layout.sides(tile), point, (side) => side.middle));
    else hand.hover(tile);
  }

  /** Visits the points between two events, so that a quick stroke has no gaps. */
  function sweep(stroke: Trail, to: Point): void {
    const steps = Math.ceil(distance(stroke.end, to) / STROKE_STEP);
    for (let step = 1; step <= steps; step++) {
      const point = between(stroke.end, to, step / steps);
      aim(point);
      hand.drag();
      if (hand.tool.kind === "barrier") stroke.fence.extend(point);
    }
    stroke.end = to;
    stroke.hasStrayed ||= distance(stroke.start, to) > TAP_RADIUS;
    if (stroke.hasStrayed) hand.build(stroke.fence.sides);
  }

  /** The fingers were for the browser, to scroll or zoom with. */
  function abandon(): void {
    if (trail) hand.cancel();
    trail = undefined;
  }

  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    const start = locate(event);
    const fence = new Fence(store.scene.rules.layout, start);
    trail = { start, fence, end: start, hasStrayed: false };
    aim(start);
    hand.press();
  });
  board.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    if (trail) sweep(trail, locate(event));
    else aim(locate(event));
  });
  board.addEventListener("pointerup", (event) => {
    if (!event.isPrimary || !trail) return;
    wasTap = !trail.hasStrayed;
    trail = undefined;
    if (wasTap) hand.tap();
    else hand.release();
  });
  board.addEventListener("pointerleave", () => hand.hover(undefined));
  board.addEventListener("pointercancel", abandon);
  // A second finger may land off the board.
  addEventListener("pointerdown", (event) => event.isPrimary || abandon());
  // The second click would take away the barrier that the first has built.
  board.addEventListener("dblclick", () => {
    if (wasTap && hand.tool.kind === "barrier") store.cancelGesture();
  });
  // A finger scrolls the page, unless it is painting or has a piece.
  board.addEventListener(
    "touchmove",
    (event) => {
      const isBusy = hand.tool.kind !== "move" || hand.carried !== undefined;
      if (trail && isBusy && event.cancelable) event.preventDefault();
    },
    { passive: false },
  );
}
