// The C for pieces, and for what stops their lines.
import { constant, flags, position, sized, type Lines } from "./c_text.js";
import { hasHills, TURN_COST } from "./in_force.js";
import { item } from "./layout.js";
import { isEnemy, type Piece, type Scene } from "./scene.js";

export const costsOf = ({ rules }: Scene, { unit }: Piece) =>
  `costs[${constant(item(rules.movements, unit.movement))}]`;
const sidesOf = (piece: Piece) =>
  isEnemy(piece) ? { own: "theirs", foes: "ours" } : { own: "ours", foes: "theirs" };

export function defineFacing({ rules: { reverseCost } }: Scene): Lines {
  const reverses = reverseCost === undefined ? "" : `, .reverse_cost = ${reverseCost}`;
  return [
    "#define FACING(way) \\",
    `    &(tac_gait){.size = sizeof(tac_gait), .facing = way, .turn_cost = ${TURN_COST}${reverses}}`,
    "",
  ];
}

export function gaitField({ faces }: Scene, { facing }: Piece): string | false {
  return faces && `.gait = FACING(TAC_${constant(facing)})`;
}

export function pieceFields(scene: Scene, piece: Piece): Lines {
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
    gaitField(scene, piece),
  ];
}

export function zoneOfControl({ rules }: Scene, foes: string): string | false {
  return rules.control === "halts" && `must(tac_set_zone_of_control(context, zone, ${foes}));`;
}

export function declarePiece(scene: Scene, piece: Piece, more: Lines = []): Lines {
  return [
    `/* ${isEnemy(piece) ? "The enemy" : "Our"} ${piece.unit.name} */`,
    zoneOfControl(scene, sidesOf(piece).foes),
    ...sized("tac_piece", "piece", [...pieceFields(scene, piece), ...more]),
  ];
}

export function declareObstacles(scene: Scene): Lines {
  return sized("tac_obstacles", "obstacles", [
    flags([
      scene.rules.sealed && "TAC_OBSTACLES_SEALED",
      hasHills(scene) && "TAC_OBSTACLES_LEVEL_RULE",
    ]),
    ".opaque = opaque",
    ".walls = walls",
    hasHills(scene) && ".heights = heights",
  ]);
}
