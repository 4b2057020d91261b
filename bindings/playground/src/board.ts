// Puts the drawings together, from the bottom up.
import type { Answers } from "./answers.js";
import { svg } from "./dom.js";
import {
  drawCosts,
  drawDanger,
  drawEnemyStops,
  drawField,
  drawMoves,
  drawReach,
  drawRests,
  drawRoute,
  drawStrikers,
  drawView,
  drawViewEdge,
} from "./draw_answers.js";
import { drawContours, drawTerraces } from "./draw_hills.js";
import { drawBarriers, drawGround, drawPieces, drawScenery, drawSeams } from "./draw_scene.js";
import type { Hand } from "./hand.js";
import type { Scene } from "./scene.js";
import { area, line, path, symbol } from "./shapes.js";
import type { State } from "./state.js";

const MARGIN = 6;

const cased = (style: string, d: string) => [path(`${style}-case`, d), path(style, d)];

/** Leaves alone the layers that are the same, which spares the browser most of its work. */
function update(parent: SVGElement, layers: SVGElement[]): void {
  layers.forEach((layer, index) => {
    const shown = parent.children[index];
    if (!shown) parent.append(layer);
    else if (!shown.isEqualNode(layer)) shown.replaceWith(layer);
  });
}

const layer = (name: string, shapes: SVGElement[] = []) =>
  svg("g", { "data-layer": name }, ...shapes);

const MAP_PARTS = ["grounds", "heights", "barriers", "wraps"] as const;

function drawMap(scene: Scene) {
  const { layout } = scene.rules;
  return {
    scene,
    ground: layer("ground", [
      ...drawSeams(scene),
      ...drawGround(scene),
      ...drawTerraces(layout, scene.heights),
    ]),
    scenery: layer("scenery", [...drawScenery(scene), ...drawContours(layout, scene.heights)]),
    barriers: layer("barriers", drawBarriers(scene)),
  };
}

export class Board {
  private map: ReturnType<typeof drawMap> | undefined;

  constructor(private readonly picture: SVGSVGElement) {}

  draw(
    scene: Scene,
    { pin, lifted }: State,
    { reach, danger, moves, route, field, view }: Answers,
    hand: Hand,
  ): void {
    const { layout } = scene.rules;
    const { ground, scenery, barriers } = this.mapOf(scene);
    update(this.picture, [
      ground,
      layer("view", view && drawView(layout, view)),
      layer("reach", reach && drawReach(layout, reach)),
      layer("moves", moves && drawMoves(layout, moves)),
      layer("danger", danger && drawDanger(layout, danger)),
      scenery,
      layer("enemy-stops", moves && drawEnemyStops(layout, moves)),
      layer("view-edge", view && drawViewEdge(layout, view)),
      layer("field", field && drawField(layout, field)),
      layer("cursor", cased("cursor", area(layout, [hand.tile]))),
      barriers,
      layer("aim", hand.tool.kind === "barrier" ? cased("aim", line(hand.side.ends)) : []),
      layer("route", route && drawRoute(layout, route)),
      layer("costs", reach && drawCosts(scene, reach)),
      layer("rests", route && drawRests(layout, route)),
      layer("pieces", drawPieces(scene, hand.carried, lifted)),
      layer("pin", [symbol("pin", layout.centre(pin))]),
      layer("strikers", danger && drawStrikers(scene, danger)),
    ]);
  }

  private mapOf(scene: Scene): ReturnType<typeof drawMap> {
    const { map } = this;
    if (map && MAP_PARTS.every((part) => scene[part] === map.scene[part])) return map;
    const { x, y } = scene.rules.layout.extent;
    this.picture.setAttribute(
      "viewBox",
      `${-MARGIN} ${-MARGIN} ${x + 2 * MARGIN} ${y + 2 * MARGIN}`,
    );
    return (this.map = drawMap(scene));
  }
}
