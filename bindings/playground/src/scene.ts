// A board under one game's rules. Scenes never change: an edit gives a new one, or the same one
// if it has no effect.
import { item, type Axis, type Border, type Direction, type Side } from "./layout.js";
import { BLOCKED, type Barrier, type Ground, type Rules, type Unit } from "./rules.js";

export const MAX_PIECES = 24;
export const MAX_SIGHT = 16;
export const MAX_HEIGHT = 3;

export interface Piece {
  readonly unit: Unit;
  readonly tile: number;
  readonly budget: number;
  readonly facing: Direction;
}

export interface Scene {
  readonly rules: Rules;
  /** For each tile, an index into the rules' grounds. */
  readonly grounds: readonly number[];
  /** For each of the layout's borders, 0 or one more than an index into the rules' barriers. */
  readonly barriers: readonly number[];
  readonly heights: readonly number[];
  /** The first of ours is the one that is selected. */
  readonly pieces: readonly Piece[];
  readonly sight: number;
  readonly wraps: readonly Axis[];
  /** Whether the pieces' facings count. */
  readonly faces: boolean;
}

export interface Edge {
  readonly border: Border;
  readonly barrier: Barrier;
}

export const isEnemy = (piece: Piece): boolean => piece.unit.weapon !== undefined;
export const enemiesOf = (scene: Scene): Piece[] => scene.pieces.filter(isEnemy);
export const alliesOf = (scene: Scene): Piece[] => scene.pieces.filter((piece) => !isEnemy(piece));
export const moverOf = (scene: Scene): Piece | undefined => alliesOf(scene)[0];

/** The two sides start out facing each other. */
export function newPiece({ layout }: Rules, unit: Unit, tile: number): Piece {
  const ways: Direction[] = unit.weapon ? ["west", "northWest"] : ["east", "southEast"];
  const facing = item(
    ways.filter((way) => layout.facings.includes(way)),
    0,
  );
  return { unit, tile, budget: unit.budget, facing };
}

/** Whether a side has a tile beyond it on this board. */
export function isJoined({ wraps }: Scene, side: Side): side is Border {
  return side.beyond !== undefined && side.seams.every((axis) => wraps.includes(axis));
}

export function pieceAt(scene: Scene, tile: number): Piece | undefined {
  return scene.pieces.find((piece) => piece.tile === tile);
}

/** The piece whose reach is shown: the one pointed at, or else the selected one. */
export function subjectOf(scene: Scene, cursor: number): Piece | undefined {
  return pieceAt(scene, cursor) ?? moverOf(scene);
}

export function groundAt(scene: Scene, tile: number): Ground {
  return item(scene.rules.grounds, item(scene.grounds, tile));
}

export function hasRoomFor(scene: Scene, unit: Unit, tile: number): boolean {
  return !pieceAt(scene, tile) && groundAt(scene, tile).costs[unit.movement] !== BLOCKED;
}

/** One on a seam is kept while the board does not wrap there, but counts for nothing. */
export function barrierOn(scene: Scene, side: Side): Barrier | undefined {
  const border = isJoined(scene, side) ? scene.rules.layout.borderOf(side) : undefined;
  return border === undefined ? undefined : scene.rules.barriers[item(scene.barriers, border) - 1];
}

export function paintedEdges(scene: Scene): Edge[] {
  return scene.rules.layout.borders.flatMap((border) => {
    const barrier = barrierOn(scene, border);
    return barrier ? [{ border, barrier }] : [];
  });
}

/** A road bridges a river, but passes nothing else. */
export function roadEdges(scene: Scene): Edge[] {
  return scene.rules.layout.borders.flatMap((border) => {
    const cost = groundAt(scene, border.tile).road;
    if (cost === undefined || groundAt(scene, border.beyond).road === undefined) return [];
    const painted = barrierOn(scene, border);
    if (!isJoined(scene, border) || (painted && painted.name !== "River")) return [];
    return [{ border, barrier: { name: "Road", step: { set: cost }, effect: `costs ${cost}` } }];
  });
}

/** Every step that has a rule of its own. */
export function edgesOf(scene: Scene): Edge[] {
  const roads = roadEdges(scene);
  const bridged = new Set(roads.map((road) => road.border));
  return [...paintedEdges(scene).filter((edge) => !bridged.has(edge.border)), ...roads];
}

export function withGround(scene: Scene, tile: number, ground: number): Scene {
  if (scene.grounds[tile] === ground) return scene;
  return { ...scene, grounds: scene.grounds.with(tile, ground) };
}

export function withHeight(scene: Scene, tile: number, height: number): Scene {
  if (scene.heights[tile] === height) return scene;
  return { ...scene, heights: scene.heights.with(tile, height) };
}

export function withBarriers(scene: Scene, barriers: readonly number[]): Scene {
  return String(barriers) === String(scene.barriers) ? scene : { ...scene, barriers };
}

export function withPiece(scene: Scene, piece: Piece): Scene {
  return { ...scene, pieces: [piece, ...scene.pieces] };
}

export function withoutPiece(scene: Scene, piece: Piece): Scene {
  return { ...scene, pieces: scene.pieces.filter((other) => other !== piece) };
}

export function withPieceChanged(scene: Scene, piece: Piece, change: Partial<Piece>): Scene {
  return {
    ...scene,
    pieces: scene.pieces.map((other) => (other === piece ? { ...piece, ...change } : other)),
  };
}

export function withSelected(scene: Scene, piece: Piece): Scene {
  if (isEnemy(piece) || piece === moverOf(scene)) return scene;
  return withPiece(withoutPiece(scene, piece), piece);
}

export function emptied(scene: Scene): Scene {
  const { tiles, borders } = scene.rules.layout;
  const level = tiles.map(() => 0);
  return { ...scene, grounds: level, heights: level, barriers: borders.map(() => 0), pieces: [] };
}
