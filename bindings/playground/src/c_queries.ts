// One C function for each layer. They ask what engine.ts asks, and print as printout.ts does.
import { braced, constant, indented, position, procedure, sized, type Lines } from "./c_text.js";
import { item } from "./layout.js";
import { isMelee, type Unit } from "./rules.js";
import { enemiesOf, isEnemy, moverOf, subjectOf, type Piece, type Scene } from "./scene.js";
import type { Layer, Question } from "./state.js";

const costsOf = ({ rules }: Scene, { unit }: Piece) =>
  `costs[${constant(item(rules.movements, unit.movement))}]`;
const sidesOf = (piece: Piece) =>
  isEnemy(piece) ? { own: "theirs", foes: "ours" } : { own: "ours", foes: "theirs" };

function pieceFields(scene: Scene, piece: Piece): Lines {
  const { layout, overspends, alliesBlock, control } = scene.rules;
  const { own, foes } = sidesOf(piece);
  return [
    overspends && ".flags = TAC_PIECE_OVERSPENDS",
    `.at = ${position(layout, piece.tile)}`,
    `.budget = ${piece.budget}`,
    `.costs = ${costsOf(scene, piece)}`,
    alliesBlock ? ".blocked = everyone" : `.blocked = ${foes}, .no_stop = ${own}`,
    control === "halts" && ".halts = zone",
    control === "guards" && `.guards = ${foes}`,
  ];
}

function zoneOfControl({ rules }: Scene, foes: string): string | false {
  return rules.control === "halts" && `must(tac_set_zone_of_control(context, zone, ${foes}));`;
}

function declarePiece(scene: Scene, piece: Piece, more: Lines = []): Lines {
  return [
    `/* ${isEnemy(piece) ? "The enemy" : "Our"} ${piece.unit.name} */`,
    zoneOfControl(scene, sidesOf(piece).foes),
    ...sized("tac_piece", "piece", [...pieceFields(scene, piece), ...more]),
  ];
}

function declareObstacles({ rules }: Scene): Lines {
  return sized("tac_obstacles", "obstacles", [
    rules.sealed && ".flags = TAC_OBSTACLES_SEALED",
    ".opaque = opaque",
    ".walls = walls",
  ]);
}

function reach(scene: Scene, piece: Piece): Lines {
  const { turns } = scene.rules;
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

function weaponFields({ rules }: Scene, unit: Unit): Lines {
  return [
    rules.linesOfFire ? ".obstacles = &obstacles" : isMelee(unit) && ".obstacles = &only_walls",
  ];
}

/** The lines that make `shapes`, and the fields that give a piece its own. */
interface Arms {
  readonly lines: Lines;
  readonly shapeCount: number;
  readonly fields: (unit: Unit) => string;
}

function weapons(scene: Scene): Arms {
  const units = [...new Set(enemiesOf(scene).map((enemy) => enemy.unit))];
  const { linesOfFire } = scene.rules;
  const each = units.flatMap((unit, index) => [
    `must(tac_shape_create(grid, &(tac_range){${unit.weapon?.join(", ") ?? ""}}, 1, TAC_SHAPE_OMIT_OWN_TILES, &shapes[${index}]));`,
    ...sized("tac_weapon", unit.name.toLowerCase(), [
      `.shape = shapes[${index}]`,
      ...weaponFields(scene, unit),
    ]),
  ]);
  const walls = units.some(isMelee) ? sized("tac_obstacles", "only_walls", [".walls = walls"]) : [];
  return {
    lines: [...(linesOfFire ? declareObstacles(scene) : walls), ...each],
    shapeCount: units.length,
    fields: ({ name }) => `.weapons = &${name.toLowerCase()}, .weapon_count = 1`,
  };
}

const FEET: Arms = {
  lines: [
    "/* At range 0, a piece's area is its stops. */",
    "must(tac_shape_create(grid, &(tac_range){0, 0}, 1, 0, &shapes[0]));",
  ],
  shapeCount: 1,
  fields: () => ".shape = shapes[0]",
};

function addThreats(scene: Scene, { lines, shapeCount, fields }: Arms): Lines {
  const enemies = enemiesOf(scene);
  const pieces = enemies.flatMap((enemy, id) =>
    braced(
      "",
      [
        ".size = sizeof(tac_piece)",
        `.id = ${id}`,
        ...pieceFields(scene, enemy),
        fields(enemy.unit),
      ],
      ",",
    ),
  );
  return [
    zoneOfControl(scene, "ours"),
    `tac_shape *shapes[${shapeCount}];`,
    ...lines,
    "const tac_piece enemies[] = {",
    ...indented(pieces),
    "};",
    `must(tac_threats_add_all(context, threats, enemies, ${enemies.length}, 0));`,
    `for (int i = 0; i < ${shapeCount}; i++) tac_shape_destroy(shapes[i]);`,
  ];
}

function threats(scene: Scene, layer: "danger" | "moves", lifted: boolean): Lines {
  const [verb, arms] = layer === "danger" ? ["strike", weapons(scene)] : ["can stop on", FEET];
  const mover = lifted ? moverOf(scene) : undefined;
  const sets = scene.rules.alliesBlock ? ["ours", "everyone"] : ["ours"];
  const onSets = (edit: string) =>
    mover
      ? sets.map(
          (set) =>
            `must(tac_set_${edit}(${set}, (tac_pos)${position(scene.rules.layout, mover.tile)}));`,
        )
      : [];
  const enemies = enemiesOf(scene).length;
  return [
    "tac_threats *threats;",
    "must(tac_threats_create(grid, &threats));",
    mover &&
      `/* The ${mover.unit.name} is about to move, so the tile that it leaves shields nothing. */`,
    ...onSets("remove"),
    ...(enemies > 0 ? addThreats(scene, arms) : []),
    ...onSets("add"),
    "",
    "int32_t cells[TILES];",
    "must(tac_threats_danger_map32(threats, NULL, 0, cells, sizeof cells, NULL));",
    `print_map("${layer}: enemies that ${verb} each tile", cells);`,
    `uint32_t ids[${enemies || 1}], count;`,
    `must(tac_threats_reaches(threats, cursor, ids, ${enemies}, &count));`,
    `printf("enemies that ${verb} the cursor:");`,
    'for (uint32_t i = 0; i < count; i++) printf(" %d", (int)ids[i]);',
    'printf("\\n\\n");',
    "tac_threats_destroy(threats);",
  ];
}

function route(scene: Scene, mover: Piece): Lines {
  const { layout, routesInTurns, alliesBlock } = scene.rules;
  const walker = routesInTurns
    ? [".piece = &piece"]
    : [
        `.from = ${position(layout, mover.tile)}`,
        `.costs = ${costsOf(scene, mover)}`,
        `.blocked = ${alliesBlock ? "everyone" : "theirs"}`,
      ];
  return [
    ...(routesInTurns ? declarePiece(scene, mover) : []),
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
  const { roundView, litWalls } = scene.rules;
  const flags = [roundView && "TAC_VIEW_ROUND", litWalls && "TAC_VIEW_LIT_WALLS"]
    .filter(Boolean)
    .join(" | ");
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
