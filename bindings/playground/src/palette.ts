// The radio buttons that choose a tool, each with a picture of what it makes.
import { html, svg } from "./dom.js";
import { drawBarrier, drawUnit } from "./draw_scene.js";
import { item } from "./layout.js";
import type { Rules } from "./rules.js";
import { path, symbol } from "./shapes.js";
import { toolGroups, type Tool } from "./tools.js";

const TILE = "M-22-22h44v44h-44Z";

function looksOf(rules: Rules, tool: Tool): [name: string, ...picture: SVGElement[]] {
  switch (tool.kind) {
    case "move":
      return ["Move", symbol("tool-move")];
    case "rotate":
      return ["Rotate", symbol("tool-rotate")];
    case "raise":
      return ["Raise", path("ground grass", TILE), symbol("tool-raise")];
    case "lower":
      return ["Lower", path("ground grass", TILE), symbol("tool-lower")];
    case "erase":
      return ["Remove", symbol("tool-erase")];
    case "ground": {
      const { name, art } = item(rules.grounds, tool.index);
      return [name, path(`ground ${art}`, TILE), symbol(`ground-${art}`)];
    }
    case "barrier": {
      const barrier = item(rules.barriers, tool.index);
      return [
        barrier.name,
        path("ground floor", TILE),
        drawBarrier(barrier, [
          [
            { x: 0, y: -19 },
            { x: 0, y: 19 },
          ],
        ]),
      ];
    }
    case "unit": {
      const unit = item(rules.units, tool.index);
      return [unit.name, drawUnit(unit, { x: 0, y: 0 })];
    }
  }
}

function toolButton(rules: Rules, tool: Tool, index: number): HTMLElement {
  const [name, ...picture] = looksOf(rules, tool);
  const isEnemy = tool.kind === "unit" && item(rules.units, tool.index).weapon;
  return html(
    "label",
    { class: `tool ${tool.kind}-tool` },
    html("input", {
      type: "radio",
      name: "tool",
      value: index,
      "aria-label": isEnemy ? `Enemy ${name}` : name,
    }),
    svg("svg", { viewBox: "-23 -23 46 46", "aria-hidden": "true" }, ...picture),
    html("span", {}, name),
  );
}

export function toolButtons(rules: Rules): HTMLElement[] {
  let index = 0;
  return Object.entries(toolGroups(rules)).flatMap(([caption, tools]) => [
    html("span", { class: "caption", "aria-hidden": "true" }, caption),
    ...tools.map((tool) => toolButton(rules, tool, index++)),
  ]);
}
