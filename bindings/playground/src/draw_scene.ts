// The ground, what stands between tiles, and the pieces.
import { svg } from "./dom.js";
import { between, type Border, type Layout, type Point, type Side } from "./layout.js";
import type { Barrier, Unit } from "./rules.js";
import { groundAt, isJoined, moverOf, paintedEdges, roadEdges, type Scene } from "./scene.js";
import { area, group, line, path, stride, symbol, turned } from "./shapes.js";

export function drawGround(scene: Scene): SVGElement[] {
  const { layout, grounds } = scene.rules;
  return grounds.map((ground) => {
    const tiles = layout.tiles.filter((tile) => groundAt(scene, tile) === ground);
    return path(`ground ${ground.art}`, area(layout, tiles));
  });
}

/** Trees, roads and the like go above the layers' tints, where they stay legible. */
export function drawScenery(scene: Scene): SVGElement[] {
  const { layout } = scene.rules;
  const roads = roadEdges(scene).map(({ border }) => stride(layout, border.tile, border.beyond));
  const glyphs = layout.tiles.map((tile) =>
    symbol(`ground-${groundAt(scene, tile).art}`, layout.centre(tile)),
  );
  const grid = path(
    "grid",
    layout.borders
      .filter(({ seams }) => seams.length === 0)
      .map((border) => line(border.ends))
      .join(""),
  );
  return [grid, path("road-verge", roads.join("")), ...glyphs, path("road-track", roads.join(""))];
}

/** A border on a seam shows at both rims. */
function placesOf(layout: Layout, border: Border): Side["ends"][] {
  return border.seams.length > 0 ? [border.ends, layout.opposite(border).ends] : [border.ends];
}

export function drawSeams(scene: Scene): SVGElement[] {
  const { layout } = scene.rules;
  const seams = layout.borders.filter(
    (border) => border.seams.length > 0 && isJoined(scene, border),
  );
  return [
    path(
      "seam",
      seams
        .flatMap((border) => placesOf(layout, border))
        .map(line)
        .join(""),
    ),
  ];
}

export function drawBarrier(
  barrier: Barrier,
  sides: readonly (readonly [Point, Point])[],
): SVGElement {
  const whole = sides.map(line).join("");
  const middles = sides.map(([a, b]) => line([between(a, b, 0.2), between(a, b, 0.8)])).join("");
  const strokes = [
    path("outer", whole),
    path("inner", whole),
    path("frame", middles),
    path("leaf", middles),
  ];
  return svg("g", { class: `barrier ${barrier.name.toLowerCase()}` }, ...strokes);
}

export function drawBarriers(scene: Scene): SVGElement[] {
  const edges = paintedEdges(scene);
  const { layout, barriers } = scene.rules;
  const bridges = roadEdges(scene)
    .filter((road) => edges.some((edge) => edge.border === road.border))
    .map(({ border }) => stride(layout, border.tile, border.beyond, 0.4));
  return [
    ...barriers.map((barrier) =>
      drawBarrier(
        barrier,
        edges
          .filter((edge) => edge.barrier === barrier)
          .flatMap((edge) => placesOf(layout, edge.border)),
      ),
    ),
    path("bridge-rails", bridges.join("")),
    path("bridge-deck", bridges.join("")),
  ];
}

/** The sides differ in shape as well as in colour. */
export function drawUnit(unit: Unit, at: Point): SVGElement {
  const side = unit.weapon ? "enemy" : "ally";
  return group(`piece ${side}`, at, symbol(`token-${side}`), symbol(`unit-${unit.art}`));
}

export function drawPieces(
  scene: Scene,
  carried: number | undefined,
  lifted: boolean,
): SVGElement[] {
  const { layout } = scene.rules;
  return scene.pieces.map((piece) => {
    const token = drawUnit(piece.unit, layout.centre(piece.tile));
    if (scene.faces) token.prepend(turned("facing", { x: 0, y: 0 }, layout.heading(piece.facing)));
    if (piece === moverOf(scene)) token.prepend(symbol(lifted ? "vacated" : "selected"));
    token.classList.toggle("ghost", lifted && piece === moverOf(scene));
    if (piece.tile === carried) token.prepend(symbol("carried"));
    return token;
  });
}
