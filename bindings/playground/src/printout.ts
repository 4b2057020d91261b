// The page's answers, laid out as the C program prints its own.
import type { Answers, Cells, RouteAnswer, ThreatAnswer } from "./answers.js";
import { turnsOf } from "./in_force.js";
import type { Layout } from "./layout.js";
import type { Scene } from "./scene.js";

function map({ width }: Layout, title: string, cells: Cells): string {
  const printed = cells.map(
    (cell, tile) => ` ${String(cell ?? ".").padStart(3)}${(tile + 1) % width ? "" : "\n"}`,
  );
  return `${title}\n${printed.join("")}\n`;
}

function threats(layout: Layout, layer: string, verb: string, answer: ThreatAnswer): string {
  const ids = answer.atCursor.map((id) => ` ${id}`).join("");
  const counts = map(layout, `${layer}: enemies that ${verb} each tile`, answer.counts);
  return `${counts}enemies that ${verb} the cursor:${ids}\n\n`;
}

function route(layout: Layout, { tiles, turnEnds, cost, shortfall }: RouteAnswer): string {
  const steps = tiles.map(
    (tile, index) => ` ${layout.name(tile)}${turnEnds.includes(index) ? "\n" : ""}`,
  );
  return `route, a turn to a line\n${steps.join("")}last turn costs ${cost}, ends ${shortfall} short\n\n`;
}

export function printout(scene: Scene, answers: Answers): string {
  const { layout } = scene.rules;
  const { reach, danger, moves, field, view } = answers;
  const parts = [
    reach && map(layout, "reach: cost of each stop", reach.costs),
    reach && turnsOf(scene) > 1 ? map(layout, "reach: first turn", reach.turns) : undefined,
    danger && threats(layout, "danger", "strike", danger),
    moves && threats(layout, "moves", "can stop on", moves),
    answers.route && route(layout, answers.route),
    field && map(layout, "field: cost to the cursor", field.values),
    view &&
      map(
        layout,
        "view from the cursor",
        layout.tiles.map((tile) => (view.has(tile) ? 1 : undefined)),
      ),
  ];
  return parts.join("");
}
