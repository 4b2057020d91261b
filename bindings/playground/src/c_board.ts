// The C that sets up the board.
import {
  braced,
  constant,
  filled,
  indented,
  kept,
  position,
  procedure,
  sized,
  type Lines,
} from "./c_text.js";
import { climbOf, hasCover } from "./in_force.js";
import { item, type Layout } from "./layout.js";
import { BLOCKED, type Barrier, type Rules } from "./rules.js";
import { alliesOf, edgesOf, enemiesOf, type Scene } from "./scene.js";

/** An array of strings, with a character for each tile. */
export function drawing(name: string, { width, height }: Layout, letters: string): Lines {
  const rows = Array.from(
    { length: height },
    (_, y) => `"${letters.slice(y * width, (y + 1) * width)}",`,
  );
  return [`static const char *const ${name}[HEIGHT] = {`, ...indented(rows), "};"];
}

export function layGround({ grounds, movements, factors, corners }: Rules): Lines {
  const letters = (list: Rules["grounds"]) => `"${list.map((ground) => ground.letter).join("")}"`;
  const price = (cost: number) => (cost === BLOCKED ? "X" : cost);
  const tables = movements.map(
    (movement, index) =>
      `[${constant(movement)}] = {${grounds.map(({ costs }) => price(item(costs, index))).join(", ")}}`,
  );
  const options = kept([
    factors && `.straight = ${factors.straight}, .diagonal = ${factors.diagonal}`,
    corners && `.corners = TAC_CORNERS_${constant(corners)}`,
  ]);
  return procedure("static void lay_ground(void)", [
    `enum { KINDS = ${grounds.length}, X = TAC_BLOCKED };`,
    `const char *kinds = ${letters(grounds)};`,
    "must(tac_terrain_create(grid, KINDS, &terrain));",
    "for (int i = 0; i < TILES; i++) {",
    "    const char letter = map[i / WIDTH][i % WIDTH];",
    "    must(tac_terrain_set(terrain, tile(i), (uint32_t)(strchr(kinds, letter) - kinds)));",
    `    if (strchr(${letters(grounds.filter((ground) => ground.opaque))}, letter)) must(tac_set_add(opaque, tile(i)));`,
    "}",
    ...braced("const uint8_t table[MOVEMENTS][KINDS] = ", tables),
    ...(options.length > 0 ? sized("tac_costs_options", "rules", options) : []),
    "for (int i = 0; i < MOVEMENTS; i++)",
    `    must(tac_costs_create_by_kind(terrain, table[i], KINDS, ${options.length > 0 ? "&rules" : "NULL"}, &costs[i]));`,
  ]);
}

export function raiseHills({ rules, heights }: Scene): Lines {
  const bytes = (list: number[]) => `(uint8_t[]){${list.join(", ")}}, ${list.length}`;
  const climbs = rules.movements.map((name, movement) => {
    const { up, down } = climbOf(rules, movement);
    return `must(tac_costs_follow_heights(costs[${constant(name)}], heights, ${bytes(up)}, ${bytes(down)}));`;
  });
  return procedure("static void raise_hills(void)", [
    ...drawing("hills", rules.layout, heights.join("")),
    "must(tac_heights_create(grid, &heights));",
    "for (int i = 0; i < TILES; i++)",
    "    must(tac_heights_set(heights, tile(i), (uint32_t)(hills[i / WIDTH][i % WIDTH] - '0')));",
    "/* What a rise, and then a fall, of each size adds. Any other is a cliff. */",
    ...climbs,
  ]);
}

function deriveCover(eachEdge: string): Lines {
  return [
    "tac_walls *low_walls;",
    "must(tac_walls_create(grid, &low_walls));",
    eachEdge,
    "    must(tac_walls_set(low_walls, e->at, e->side, e->is.shields));",
    ...sized("tac_obstacles", "level_1", [".walls = low_walls"]),
    "must(tac_cover_create(grid, &cover_levels));",
    "must(tac_cover_derive(cover_levels, &level_1, 1, 0));",
    "tac_walls_destroy(low_walls);",
  ];
}

function edgeRule({ step }: Barrier): string {
  if ("closed" in step) return "TAC_EDGE_CLOSED";
  if ("set" in step) return `tac_edge_costing(${step.set})`;
  return `tac_edge_adding(${step.add})${step.drains ? " | TAC_EDGE_DRAINS" : ""}`;
}

export function buildEdges(scene: Scene): Lines {
  const edges = edgesOf(scene);
  const kinds = [...new Map(edges.map(({ barrier }) => [barrier.name, barrier])).values()];
  const rows = edges.map(
    ({ border, barrier }) =>
      `{${position(scene.rules.layout, border.tile)}, TAC_${constant(border.direction)}, ${barrier.name.toLowerCase()}}`,
  );
  const eachEdge = `for (const struct edge *e = edges; e < edges + ${edges.length}; e++)`;
  return procedure("static void build_edges(void)", [
    "const struct kind { uint32_t step, stops_sight, shields; }",
    ...indented(
      kinds.map(
        (kind, index) =>
          `${kind.name.toLowerCase()} = {${edgeRule(kind)}, ${kind.opaque ? 1 : 0}, ${kind.shields ? 1 : 0}}${index + 1 < kinds.length ? "," : ";"}`,
      ),
    ),
    "const struct edge { tac_pos at; tac_direction side; struct kind is; } edges[] = {",
    ...indented(filled(rows)),
    "};",
    `${eachEdge} {`,
    "    must(tac_walls_set(walls, e->at, e->side, e->is.stops_sight));",
    "    for (int i = 0; i < MOVEMENTS; i++)",
    "        must(tac_costs_set_edge(costs[i], e->at, e->side, e->is.step | TAC_EDGE_BOTH_WAYS));",
    "}",
    ...(hasCover(scene) ? deriveCover(eachEdge) : []),
  ]);
}

export function placePieces(scene: Scene): Lines {
  const { layout, alliesBlock } = scene.rules;
  return Object.entries({ ours: alliesOf(scene), theirs: enemiesOf(scene) }).flatMap(
    ([set, pieces]) => {
      if (pieces.length === 0) return [];
      const tiles = pieces.map((piece) => position(layout, piece.tile));
      return [
        ...braced(`must(tac_set_add_all(${set}, (tac_pos[])`, tiles, `, ${tiles.length}));`),
        alliesBlock && `must(tac_set_union(everyone, ${set}));`,
      ];
    },
  );
}
