// The C for where the enemies can strike, and where they can stop.
import { declareObstacles, pieceFields, zoneOfControl } from "./c_pieces.js";
import { braced, indented, position, sized, type Lines } from "./c_text.js";
import { hasHills, weaponRulesOf } from "./in_force.js";
import { isMelee, type Unit } from "./rules.js";
import { enemiesOf, moverOf, type Scene } from "./scene.js";

function weaponFields(scene: Scene, unit: Unit): Lines {
  const { stoppedBy, levels, rangePer, needsFlank } = weaponRulesOf(scene, unit);
  return [
    stoppedBy !== null && `.obstacles = &${stoppedBy === "walls" ? "only_walls" : "obstacles"}`,
    hasHills(scene) && ".heights = heights",
    levels !== null && ".flags = TAC_WEAPON_LIMITS_ABOVE | TAC_WEAPON_LIMITS_BELOW",
    levels !== null && `.above = ${levels}, .below = ${levels}`,
    rangePer !== null && `.range_per = ${rangePer}`,
    needsFlank && ".cover = cover_levels, .cover_limit = 0",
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

export function threats(scene: Scene, layer: "danger" | "moves", lifted: boolean): Lines {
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
