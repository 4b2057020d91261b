// Mouse, pen and touch on the board.
import { between, distance, nearest, type Point } from "./layout.js";
import type { Store } from "./store.js";
import type { Hand } from "./tools.js";

/** A stroke takes only borders whose middle it passes this near, so it leaves no spurs at corners. */
const BORDER_GRIP = 12;
const STROKE_STEP = 6;

export function listenToPointer(board: SVGSVGElement, store: Store, hand: Hand): void {
  let stroke: Point | undefined;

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
    else store.point(tile);
  }

  /** Visits the points between two events, so that a quick stroke has no gaps. */
  function sweep(from: Point, to: Point): void {
    const steps = Math.ceil(distance(from, to) / STROKE_STEP);
    for (let step = 1; step <= steps; step++) {
      const point = between(from, to, step / steps);
      aim(point);
      hand.drag({ onBorder: distance(point, hand.side.middle) < BORDER_GRIP });
    }
  }

  function finish(event: PointerEvent): void {
    if (!event.isPrimary || !stroke) return;
    stroke = undefined;
    hand.release();
  }

  board.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    board.setPointerCapture(event.pointerId);
    stroke = locate(event);
    aim(stroke);
    hand.press();
  });
  board.addEventListener("pointermove", (event) => {
    if (!event.isPrimary) return;
    const point = locate(event);
    if (stroke) sweep(stroke, point);
    else aim(point);
    stroke &&= point;
  });
  // Otherwise Chromium takes a quick stroke for a fling, and swallows the next tap to stop it.
  board.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  board.addEventListener("pointerup", finish);
  board.addEventListener("pointercancel", finish);
}
