// The layers. Each has a mark of its own besides its colour: numbers, hatching, diamonds, a line,
// arrows and shade.
import type { Cells, FieldAnswer, ReachAnswer, RouteAnswer, ThreatAnswer } from "./answers.js";
import { svg } from "./dom.js";
import { distance, item, type Layout, type Point } from "./layout.js";
import { enemiesOf, pieceAt, type Scene } from "./scene.js";
import {
  area,
  group,
  innerOutline,
  line,
  outline,
  path,
  stride,
  symbol,
  turned,
} from "./shapes.js";

const isSome = (count: number) => count > 0;

function tilesWhere(cells: Cells, test: (value: number) => boolean): Set<number> {
  return new Set(
    cells.flatMap((value, tile) => (value !== undefined && test(value) ? [tile] : [])),
  );
}

export function drawReach(layout: Layout, { turns }: ReachAnswer): SVGElement[] {
  const within = (turn: number) => tilesWhere(turns, (first) => first <= turn);
  const last = Math.max(1, ...turns.map((turn) => turn ?? 1));
  const later = Array.from({ length: last - 1 }, (_, index) => index + 2);
  return [
    ...later.map((turn) => path("reach-fill later", area(layout, within(turn)))),
    ...later.map((turn) => innerOutline(`reach-edge later turn-${turn}`, layout, within(turn))),
    path("reach-fill", area(layout, within(1))),
    innerOutline("reach-edge", layout, within(1)),
  ];
}

export function drawCosts(scene: Scene, { costs, turns, controlled }: ReachAnswer): SVGElement[] {
  const { layout } = scene.rules;
  const shape = layout.topology.startsWith("hex") ? "on-hex" : "on-square";
  return costs.flatMap((cost, tile) => {
    if (cost === undefined || pieceAt(scene, tile)) return [];
    const turn = turns[tile] ?? 1;
    const label = svg("text", { "data-tile": tile }, turn > 1 ? `T${turn}` : `${cost}`);
    const mark = controlled.has(tile)
      ? svg("g", { class: "cost controlled" }, symbol("badge"), label)
      : svg("g", { class: turn > 1 ? "cost later" : "cost" }, label);
    return [group(shape, layout.centre(tile), mark)];
  });
}

export function drawDanger(layout: Layout, { counts }: ThreatAnswer): SVGElement[] {
  const zone = tilesWhere(counts, isSome);
  return [
    path("danger-fill", area(layout, zone)),
    path(
      "danger-fill several",
      area(
        layout,
        tilesWhere(counts, (count) => count > 1),
      ),
    ),
    innerOutline("danger-edge", layout, zone),
  ];
}

export function drawMoves(layout: Layout, { counts }: ThreatAnswer): SVGElement[] {
  return [path("moves-fill", area(layout, tilesWhere(counts, isSome)))];
}

export function drawEnemyStops(layout: Layout, { counts }: ThreatAnswer): SVGElement[] {
  return [...tilesWhere(counts, isSome)].map((tile) => symbol("enemy-stop", layout.centre(tile)));
}

export function drawStrikers(scene: Scene, { atCursor }: ThreatAnswer): SVGElement[] {
  const enemies = enemiesOf(scene);
  return atCursor.map((index) =>
    symbol("striker", scene.rules.layout.centre(item(enemies, index).tile)),
  );
}

export function drawRoute(layout: Layout, { tiles }: RouteAnswer): SVGElement[] {
  const [before, end] = tiles.slice(-2);
  if (before === undefined || end === undefined) return [];
  const d = tiles
    .slice(1)
    .map((tile, index) => stride(layout, item(tiles, index), tile))
    .join("");
  const [from, to] = [layout.centre(before), layout.ahead(before, end)];
  const degrees = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return [
    path("route-case", d),
    turned("route-head", layout.centre(end), degrees),
    path("route-line", d),
  ];
}

export function drawRests(layout: Layout, { tiles, turnEnds }: RouteAnswer): SVGElement[] {
  return turnEnds
    .slice(0, -1)
    .map((index, turn) =>
      group(
        "turn-end",
        layout.centre(item(tiles, index)),
        svg("circle", { r: 8.5 }),
        svg("text", {}, `${turn + 1}`),
      ),
    );
}

function arrow(from: Point, to: Point): string {
  const length = distance(from, to);
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const at = (ahead: number, aside: number) => ({
    x: from.x + ahead * dx - aside * dy,
    y: from.y + ahead * dy + aside * dx,
  });
  return line([at(-5.5, 0), at(5.5, 0), at(1, -4), at(5.5, 0), at(1, 4)]);
}

export function drawField(layout: Layout, { next }: FieldAnswer): SVGElement[] {
  const arrows = next.map((onto, tile) =>
    onto === undefined || onto === tile ? "" : arrow(layout.centre(tile), layout.ahead(tile, onto)),
  );
  return [path("flow", arrows.join(""))];
}

export function drawView(layout: Layout, seen: ReadonlySet<number>): SVGElement[] {
  const unseen = layout.tiles.filter((tile) => !seen.has(tile));
  return [path("lit", area(layout, seen)), path("shade", area(layout, unseen))];
}

export function drawViewEdge(layout: Layout, seen: ReadonlySet<number>): SVGElement[] {
  const d = outline(layout, seen);
  return [path("view-case", d), path("view-edge", d)];
}
