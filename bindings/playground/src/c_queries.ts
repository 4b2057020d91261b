// One C function for each layer. They ask what engine.ts asks, and print as printout.ts does.
import { costsOf, declareObstacles, declarePiece, gaitField } from "./c_pieces.js";
import { kept, position, procedure, sized, type Lines } from "./c_text.js";
import { threats } from "./c_threats.js";
import { lightsWalls, routesInTurns, turnsOf } from "./in_force.js";
import { moverOf, subjectOf, type Piece, type Scene } from "./scene.js";
import type { Layer, Question } from "./state.js";

function reach(scene: Scene, piece: Piece): Lines {
  const turns = turnsOf(scene);
  const byTurn = [
    "for (int i = 0; i < TILES; i++)",
    "    cells[i] = tac_reach_turn(reach, tile(i)) ? tac_reach_turn(reach, tile(i)) : NONE;",
    'print_map("reach: first turn", cells);',
  ];
  return [
    ...declarePiece(scene, piece, [turns > 1 && `.turns = ${turns}`]),
    "tac_reach *reach;",
    "must(tac_reach_create(grid, &reach));",
    "must(tac_reach_compute(context, reach, &piece));",
    "",
    "int32_t cells[TILES];",
    "must(tac_reach_export(reach, cells, sizeof cells, NULL));",
    "for (int i = 0; i < TILES; i++)",
    "    if (!tac_set_contains(tac_reach_stops(reach), tile(i))) cells[i] = NONE;",
    'print_map("reach: cost of each stop", cells);',
    ...(turns > 1 ? byTurn : []),
    "tac_reach_destroy(reach);",
  ];
}

function route(scene: Scene, mover: Piece): Lines {
  const { layout, alliesBlock } = scene.rules;
  const walker = routesInTurns(scene)
    ? [".piece = &piece"]
    : [
        `.from = ${position(layout, mover.tile)}`,
        `.costs = ${costsOf(scene, mover)}`,
        `.blocked = ${alliesBlock ? "everyone" : "theirs"}`,
        gaitField(scene, mover),
      ];
  return [
    ...(routesInTurns(scene) ? declarePiece(scene, mover) : []),
    "uint32_t shortfall;",
    ...sized("tac_route_query", "query", [
      ".flags = TAC_ROUTE_NEAREST",
      ...walker,
      ".to = cursor",
      ".shortfall = &shortfall",
    ]),
    "tac_path *path;",
    "must(tac_path_create(grid, &path));",
    "const int cost = must(tac_route_find(context, &query, path));",
    "",
    "uint32_t ends[TILES], turns;",
    "tac_pos at;",
    "must(tac_path_turn_ends(path, ends, TILES, &turns));",
    'puts("route, a turn to a line");',
    "for (uint32_t turn = 0, i = 0; turn < turns; turn++, putchar('\\n'))",
    "    for (; i <= ends[turn] && tac_path_get(path, i, &at) == TAC_OK; i++)",
    '        printf(" (%d, %d)", (int)at.x, (int)at.y);',
    'printf("last turn costs %d, ends %d short\\n\\n", cost, (int)shortfall);',
    "tac_path_destroy(path);",
  ];
}

function field(scene: Scene, mover: Piece): Lines {
  return [
    ...sized("tac_field_query", "query", [
      ".flags = TAC_FIELD_STRAIGHT",
      `.costs = ${costsOf(scene, mover)}`,
      ".seeds = &cursor, .seed_count = 1",
    ]),
    "tac_field *field;",
    "must(tac_field_create(grid, &field));",
    "must(tac_field_compute(context, field, &query));",
    "",
    "int32_t cells[TILES];",
    "must(tac_field_export(field, cells, sizeof cells, NULL));",
    'print_map("field: cost to the cursor", cells);',
    "tac_field_destroy(field);",
  ];
}

function view(scene: Scene): Lines {
  const flags = kept([
    scene.rules.roundView && "TAC_VIEW_ROUND",
    lightsWalls(scene) && "TAC_VIEW_LIT_WALLS",
  ]).join(" | ");
  return [
    ...declareObstacles(scene),
    `const tac_eye eye = {.at = cursor, .sight = ${scene.sight}};`,
    "tac_set *seen;",
    "must(tac_set_create(grid, &seen));",
    `must(tac_view_visible(context, &obstacles, &eye, 1, ${flags || 0}, seen));`,
    "",
    "int32_t cells[TILES];",
    "for (int i = 0; i < TILES; i++) cells[i] = tac_set_contains(seen, tile(i)) ? 1 : NONE;",
    'print_map("view from the cursor", cells);',
    "tac_set_destroy(seen);",
  ];
}

/** The functions for those of the layers that can be answered. */
export function queryFunctions(
  scene: Scene,
  { cursor, layers, lifted }: Question,
): Map<Layer, string[]> {
  const mover = moverOf(scene);
  const subject = subjectOf(scene, cursor);
  const bodies: Record<Layer, Lines | undefined> = {
    reach: subject && reach(scene, subject),
    danger: threats(scene, "danger", lifted),
    moves: threats(scene, "moves", lifted),
    route: mover && route(scene, mover),
    field: mover && field(scene, mover),
    view: view(scene),
  };
  return new Map(
    layers.flatMap((layer) => {
      const body = bodies[layer];
      const parameters = layer === "reach" ? "void" : "tac_pos cursor";
      return body
        ? [[layer, procedure(`static void show_${layer}(${parameters})`, body)] as const]
        : [];
    }),
  );
}
