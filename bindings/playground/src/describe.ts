// The tile under the cursor, and each layer's answer there, in words.
import type { Answers, FieldAnswer, ReachAnswer, RouteAnswer, ThreatAnswer } from "./answers.js";
import { routesInTurns, TURN_COST, turnsOf } from "./in_force.js";
import { item } from "./layout.js";
import { BLOCKED, isMelee, type Ground, type Rules } from "./rules.js";
import {
  barrierOn,
  enemiesOf,
  groundAt,
  isEnemy,
  moverOf,
  pieceAt,
  subjectOf,
  type Scene,
} from "./scene.js";
import type { Layer, Question } from "./state.js";
import type { Hand } from "./hand.js";

const list = new Intl.ListFormat("en-GB");
const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;
const spoken = (direction: string) =>
  direction.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);

export function describeGround(rules: Rules, { costs, opaque, road }: Ground): string {
  const price = (cost: number) =>
    cost === BLOCKED ? "blocked" : `${cost * (rules.factors?.straight ?? 1)}`;
  const first = item(costs, 0);
  const each = costs
    .map((cost, movement) => `${item(rules.movements, movement)} ${price(cost)}`)
    .join(", ");
  const same = first === BLOCKED ? "blocked" : `costs ${price(first)}`;
  const extras =
    (road === undefined ? "" : `, or ${road} from a road`) + (opaque ? ", stops sight" : "");
  return (costs.every((cost) => cost === first) ? same : each) + extras;
}

function describePiece(scene: Scene, tile: number): string[] {
  const piece = pieceAt(scene, tile);
  if (!piece) return [];
  const { name, weapon } = piece.unit;
  const flight = scene.rules.linesOfFire || isMelee(piece.unit) ? "" : ", over walls";
  const facing = scene.faces ? `, facing ${spoken(piece.facing)}` : "";
  if (weapon)
    return [`Enemy ${name}, range ${[...new Set(weapon)].join(" to ")}${flight}${facing}.`];
  return [`Your ${name}${piece === moverOf(scene) ? ", selected" : ""}${facing}.`];
}

export function describeTile(scene: Scene, tile: number): string {
  const { layout } = scene.rules;
  const height = item(scene.heights, tile);
  const ground = groundAt(scene, tile);
  const around = layout.sides(tile).flatMap((side) => {
    const barrier = barrierOn(scene, side);
    return barrier ? [`${barrier.name} to the ${spoken(side.direction)}.`] : [];
  });
  const head = `${layout.name(tile)} ${ground.name}${height > 0 ? ` at height ${height}` : ""}: ${describeGround(scene.rules, ground)}.`;
  return [head, ...describePiece(scene, tile), ...around].join(" ");
}

function describeReach(
  scene: Scene,
  cursor: number,
  { costs, turns, controlled }: ReachAnswer,
): string {
  const subject = subjectOf(scene, cursor);
  const name = subject?.unit.name ?? "";
  const cost = costs[cursor];
  const stops = counted(costs.filter((each) => each !== undefined).length, "tile");
  if (subject?.tile === cursor)
    return `This ${isEnemy(subject) ? "enemy " : ""}${name} can stop on ${stops}.`;
  if (cost === undefined) return `The ${name} cannot stop here.`;
  const when = turnsOf(scene) > 1 ? ` in turn ${turns[cursor] ?? 1}` : "";
  return `The ${name} pays ${cost}${when}${controlled.has(cursor) ? "; zone of control" : " to get here"}.`;
}

function describeThreats(
  scene: Scene,
  lifted: boolean,
  verb: string,
  { atCursor }: ThreatAnswer,
): string {
  const names = atCursor.map((index) => item(enemiesOf(scene), index).unit.name);
  const mover = lifted && moverOf(scene);
  const when = mover ? ` once the ${mover.unit.name} has left` : "";
  return `${list.format(names) || "No enemy"} can ${verb} here${when}.`;
}

function describeRoute(scene: Scene, { tiles, turnEnds, cost, shortfall }: RouteAnswer): string {
  const length =
    turnEnds.length > 1 && routesInTurns(scene)
      ? `in ${turnEnds.length} turns`
      : `at a cost of ${cost}`;
  const ending = shortfall > 0 ? `, ending ${counted(shortfall, "tile")} short` : "";
  return `${counted(tiles.length - 1, "step")} ${length}${ending}.`;
}

function describeField({ values }: FieldAnswer): string {
  const others = values.filter((value) => value !== undefined).length - 1;
  if (others < 1) return "No walk ends here.";
  return `From ${counted(others, "tile")}, at a cost of up to ${Math.max(...values.map((value) => value ?? 0))}.`;
}

export function describeAnswers(
  scene: Scene,
  { cursor, lifted }: Question,
  answers: Answers,
): Record<Layer, string | undefined> {
  const { reach, danger, moves, route, field, view } = answers;
  return {
    reach: reach && describeReach(scene, cursor, reach),
    danger: danger && describeThreats(scene, lifted, "strike", danger),
    moves: moves && describeThreats(scene, lifted, "stop", moves),
    route: route && describeRoute(scene, route),
    field: field && describeField(field),
    view: view && `An eye here sees ${counted(view.size, "tile")}.`,
  };
}

/** How to read the layers whose marks depend on the rules. */
export function describeKeys(scene: Scene): Partial<Record<Layer, string>> {
  const notes = [
    scene.rules.control && "boxed in a zone of control",
    turnsOf(scene) > 1 && "T2 is turn 2",
    scene.faces && `each rotation adds ${TURN_COST}`,
  ].filter(Boolean);
  return {
    reach: notes.length > 0 ? `Costs: ${notes.join("; ")}.` : "Numbers are costs.",
    route: routesInTurns(scene)
      ? "To the cursor. Discs end turns."
      : "The cheapest walk to the cursor.",
    field: `Arrows flow to the cursor${scene.faces ? ", with no facing" : ""}.`,
  };
}

export function describeTool(rules: Rules, hand: Hand): string {
  const { tool } = hand;
  if (hand.remark) return hand.remark;
  if (hand.carried !== undefined)
    return "Carrying a piece. Let go or press Enter to drop it; Escape puts it back.";
  switch (tool.kind) {
    case "move":
      return "Point at a tile, or press to pin the cursor there. Drag any piece: yours are the round ones.";
    case "rotate":
      return `Press on a piece to turn it. With facing on, it steps the way it faces, and pays ${TURN_COST} to rotate.`;
    case "raise":
      return "Drag to raise hills. They hide and add range; one level is a climb, and two are a cliff.";
    case "lower":
      return "Drag to lower hills by one level.";
    case "erase":
      return "Press on a piece to remove it.";
    case "ground": {
      const ground = item(rules.grounds, tool.index);
      return `Drag to paint ${ground.name.toLowerCase()}: ${describeGround(rules, ground)}.`;
    }
    case "barrier": {
      const { name, effect } = item(rules.barriers, tool.index);
      return `${name} (${spoken(hand.side.direction)} side) ${effect}. Draw along borders, and again to remove.`;
    }
    case "unit":
      return `Press on a tile to add the ${item(rules.units, tool.index).name}.`;
  }
}
