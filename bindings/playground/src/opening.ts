// Turns the drawings in games.ts into scenes.
import { item } from "./layout.js";
import type { Rules } from "./rules.js";
import { newPiece, type Piece, type Scene } from "./scene.js";

const opened = new Map<Rules, Scene>();

function readPieces(rules: Rules): Piece[] {
  const letters = rules.opening.map.join("").split("");
  return rules.units.flatMap((unit, index) =>
    letters.flatMap((letter, tile) => (letter === `${index}` ? [newPiece(rules, unit, tile)] : [])),
  );
}

/** A piece hides its tile's letter, so it takes the ground to its left if that is as easy. */
function readGrounds({ opening, grounds }: Rules): number[] {
  const kinds = opening.map
    .join("")
    .split("")
    .map((letter) => grounds.findIndex((g) => g.letter === letter));
  const isEasy = (kind: number) => String(grounds[kind]?.costs) === String(grounds[0]?.costs);
  return kinds.map((kind, tile) => {
    const left = kinds[tile - 1] ?? 0;
    if (kind >= 0) return kind;
    return isEasy(left) ? left : 0;
  });
}

function readBarriers({ opening, layout, barriers }: Rules): number[] {
  const regions = opening.regions?.join("") ?? "";
  const kinds = layout.borders.map(({ tile, beyond, seams }): number =>
    regions[tile] === regions[beyond] || seams.length > 0 ? 0 : 1,
  );
  for (const [x, y, direction, barrier] of opening.barriers ?? []) {
    const borders = layout
      .sides(layout.tile({ x, y }))
      .flatMap((side) => (side.direction === direction ? (layout.borderOf(side) ?? []) : []));
    kinds[item(borders, 0)] = barrier ? barriers.indexOf(barrier) + 1 : 0;
  }
  return kinds;
}

function readHeights({ opening, layout }: Rules): number[] {
  const digits = opening.heights?.join("") ?? "";
  return layout.tiles.map((tile) => Number(digits[tile]) || 0);
}

/** Always the same object for the same rules, so that an untouched board is easy to tell. */
export function openingScene(rules: Rules): Scene {
  const scene = opened.get(rules) ?? {
    rules,
    grounds: readGrounds(rules),
    barriers: readBarriers(rules),
    heights: readHeights(rules),
    pieces: readPieces(rules),
    sight: rules.opening.sight,
    wraps: rules.opening.wraps ?? [],
    faces: rules.opening.faces ?? false,
  };
  opened.set(rules, scene);
  return scene;
}

export function openingCursor({ layout, opening }: Rules): number {
  const [x, y] = opening.cursor;
  return layout.tile({ x, y });
}
