// The complete C program for what is on screen.
import { buildEdges, drawing, layGround, placePieces, raiseHills } from "./c_board.js";
import { defineFacing } from "./c_pieces.js";
import { queryFunctions } from "./c_queries.js";
import { constant, flags, kept, position, procedure, sized, type Lines } from "./c_text.js";
import { hasCover, hasHills } from "./in_force.js";
import type { Rules } from "./rules.js";
import { edgesOf, groundAt, type Scene } from "./scene.js";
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
    ...drawing("map", layout, letters),
    "",
    "static tac_context *context;",
    "static tac_grid *grid;",
    "static tac_terrain *terrain;",
    "static tac_costs *costs[MOVEMENTS];",
    "static tac_walls *walls;",
    hasHills(scene) && "static tac_heights *heights;",
    hasCover(scene) && "static tac_cover *cover_levels;",
    `static tac_set ${setsOf(scene.rules)
      .map((set) => `*${set}`)
      .join(", ")};`,
    "",
  ];
}

function main(scene: Scene, cursor: number, layers: readonly Layer[], hasEdges: boolean): Lines {
  const { layout } = scene.rules;
  const sets = setsOf(scene.rules);
  const wraps = flags(scene.wraps.map((axis) => `TAC_GRID_WRAPS_${constant(axis)}`));
  return procedure("int main(void)", [
    "must(tac_context_create(NULL, &context));",
    ...(wraps ? sized("tac_grid_options", "world", [wraps]) : []),
    `must(tac_grid_create(WIDTH, HEIGHT, TAC_${constant(layout.topology)}, ${wraps ? "&world" : "NULL"}, &grid));`,
    "must(tac_walls_create(grid, &walls));",
    ...sets.map((set) => `must(tac_set_create(grid, &${set}));`),
    "lay_ground();",
    hasHills(scene) && "raise_hills();",
    hasEdges && "build_edges();",
    ...placePieces(scene),
    "",
    layers.some((layer) => layer !== "reach") &&
      `const tac_pos cursor = ${position(layout, cursor)};`,
    ...layers.map((layer) => `show_${layer}(${layer === "reach" ? "" : "cursor"});`),
    layers.length > 0 && "",
    ...sets.map((set) => `tac_set_destroy(${set});`),
    "for (int i = 0; i < MOVEMENTS; i++) tac_costs_destroy(costs[i]);",
    hasHills(scene) && "tac_heights_destroy(heights);",
    hasCover(scene) && "tac_cover_destroy(cover_levels);",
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
    ...(scene.faces ? defineFacing(scene) : []),
    ...HELPERS,
    ...(asked.some((layer) => layer !== "route") ? PRINT_MAP : []),
    ...[...queries.values()].flat(),
    ...layGround(scene.rules),
    ...(hasHills(scene) ? raiseHills(scene) : []),
    ...(hasEdges ? buildEdges(scene) : []),
    ...main(scene, question.cursor, asked, hasEdges),
  ]).join("\n");
}
