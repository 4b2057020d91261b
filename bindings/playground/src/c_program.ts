// The complete C program for what is on screen.
import { queryFunctions } from "./c_queries.js";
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
import { item } from "./layout.js";
import { BLOCKED, type Barrier, type Rules } from "./rules.js";
import { alliesOf, edgesOf, enemiesOf, groundAt, type Scene } from "./scene.js";
import type { Layer, Question } from "./state.js";

const HELPERS = [
  ...procedure("static int32_t must(int32_t status)", [
    "if (status >= 0) return status;",
    'fprintf(stderr, "%s\\n", tac_status_message(status));',
    "exit(EXIT_FAILURE);",
  ]),
  "static tac_pos tile(int i) { return (tac_pos){i % WIDTH, i / WIDTH}; }",
  "",
];

const PRINT_MAP = procedure("static void print_map(const char *title, const int32_t *cells)", [
  "puts(title);",
  "for (int i = 0; i < TILES; i++) {",
  '    if (cells[i] == NONE) printf("   .");',
  '    else printf(" %3d", (int)cells[i]);',
  "    if (i % WIDTH == WIDTH - 1) putchar('\\n');",
  "}",
  "putchar('\\n');",
]);

function setsOf({ alliesBlock, control }: Rules): string[] {
  return kept([
    "ours",
    "theirs",
    alliesBlock && "everyone",
    control === "halts" && "zone",
    "opaque",
  ]);
}

function declarations(scene: Scene): Lines {
  const { name, layout, grounds, movements } = scene.rules;
  const letters = layout.tiles.map((tile) => groundAt(scene, tile).letter).join("");
  const rows = Array.from(
    { length: layout.height },
    (_, y) => `"${letters.slice(y * layout.width, (y + 1) * layout.width)}",`,
  );
  return [
    `/* ${name} rules, from the tacgrid playground. */`,
    ...["stdio.h", "stdlib.h", "string.h", "tacgrid/tacgrid.h"].map(
      (header) => `#include <${header}>`,
    ),
    "",
    `enum { WIDTH = ${layout.width}, HEIGHT = ${layout.height}, TILES = WIDTH * HEIGHT, NONE = TAC_UNREACHABLE };`,
    `enum { ${movements.map(constant).join(", ")}, MOVEMENTS };`,
    "",
    `/* ${grounds.map((ground) => `${ground.letter} ${ground.name.toLowerCase()}`).join("   ")} */`,
    "static const char *const map[HEIGHT] = {",
    ...indented(rows),
    "};",
    "",
    "static tac_context *context;",
    "static tac_grid *grid;",
    "static tac_terrain *terrain;",
    "static tac_costs *costs[MOVEMENTS];",
    "static tac_walls *walls;",
    `static tac_set ${setsOf(scene.rules)
      .map((set) => `*${set}`)
      .join(", ")};`,
    "",
  ];
}

function layGround({ grounds, movements, factors, corners }: Rules): Lines {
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

function edgeRule({ step }: Barrier): string {
  if ("closed" in step) return "TAC_EDGE_CLOSED";
  if ("set" in step) return `tac_edge_costing(${step.set})`;
  return `tac_edge_adding(${step.add})${step.drains ? " | TAC_EDGE_DRAINS" : ""}`;
}

function buildEdges(scene: Scene): Lines {
  const edges = edgesOf(scene);
  const kinds = [...new Map(edges.map(({ barrier }) => [barrier.name, barrier])).values()];
  const rows = edges.map(
    ({ border, barrier }) =>
      `{${position(scene.rules.layout, border.tile)}, TAC_${constant(border.direction)}, ${barrier.name.toLowerCase()}}`,
  );
  return procedure("static void build_edges(void)", [
    "const struct kind { uint32_t step, stops_sight; }",
    ...indented(
      kinds.map(
        (kind, index) =>
          `${kind.name.toLowerCase()} = {${edgeRule(kind)}, ${kind.opaque ? 1 : 0}}${index + 1 < kinds.length ? "," : ";"}`,
      ),
    ),
    "const struct edge { tac_pos at; tac_direction side; struct kind is; } edges[] = {",
    ...indented(filled(rows)),
    "};",
    `for (const struct edge *e = edges; e < edges + ${edges.length}; e++) {`,
    "    must(tac_walls_set(walls, e->at, e->side, e->is.stops_sight));",
    "    for (int i = 0; i < MOVEMENTS; i++)",
    "        must(tac_costs_set_edge(costs[i], e->at, e->side, e->is.step | TAC_EDGE_BOTH_WAYS));",
    "}",
  ]);
}

function placePieces(scene: Scene): Lines {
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

function main(scene: Scene, cursor: number, layers: readonly Layer[], hasEdges: boolean): Lines {
  const { layout } = scene.rules;
  const sets = setsOf(scene.rules);
  return procedure("int main(void)", [
    "must(tac_context_create(NULL, &context));",
    `must(tac_grid_create(WIDTH, HEIGHT, TAC_${constant(layout.topology)}, NULL, &grid));`,
    "must(tac_walls_create(grid, &walls));",
    ...sets.map((set) => `must(tac_set_create(grid, &${set}));`),
    "lay_ground();",
    hasEdges && "build_edges();",
    ...placePieces(scene),
    "",
    layers.some((layer) => layer !== "reach") &&
      `const tac_pos cursor = ${position(layout, cursor)};`,
    ...layers.map((layer) => `show_${layer}(${layer === "reach" ? "" : "cursor"});`),
    layers.length > 0 && "",
    ...sets.map((set) => `tac_set_destroy(${set});`),
    "for (int i = 0; i < MOVEMENTS; i++) tac_costs_destroy(costs[i]);",
    ...["walls", "terrain", "grid", "context"].map((object) => `tac_${object}_destroy(${object});`),
    "return 0;",
  ]);
}

export function writeProgram(scene: Scene, question: Question): string {
  const queries = queryFunctions(scene, question);
  const asked = [...queries.keys()];
  const hasEdges = edgesOf(scene).length > 0;
  return kept([
    ...declarations(scene),
    ...HELPERS,
    ...(asked.some((layer) => layer !== "route") ? PRINT_MAP : []),
    ...[...queries.values()].flat(),
    ...layGround(scene.rules),
    ...(hasEdges ? buildEdges(scene) : []),
    ...main(scene, question.cursor, asked, hasEdges),
  ]).join("\n");
}
