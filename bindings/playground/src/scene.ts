// A board under one game's rules. Scenes never change: an edit gives a new one, or the same one
// if it has no effect.
import { item, type Border } from "./layout.js";
import { BLOCKED, type Barrier, type Ground, type Rules, type Unit } from "./rules.js";

export const MAX_PIECES = 24;
export const MAX_SIGHT = 16;

export interface Piece {
  readonly unit: Unit;
  readonly tile: number;
  readonly budget: number;
}

export interface Scene {
  readonly rules: Rules;
  /** For each tile, an index into the rules' grounds. */
  readonly grounds: readonly number[];
  /** For each of the layout's borders, 0 or one more than an index into the rules' barriers. */
  readonly barriers: readonly number[];
  /** The first of ours is the one that is selected. */
  readonly pieces: readonly Piece[];
  readonly sight: number;
}

export interface Edge {
  readonly border: Border;
  readonly barrier: Barrier;
}

export const isEnemy = (piece: Piece): boolean => piece.unit.weapon !== undefined;
export const enemiesOf = (scene: Scene): Piece[] => scene.pieces.filter(isEnemy);
export const alliesOf = (scene: Scene): Piece[] => scene.pieces.filter((piece) => !isEnemy(piece));
export const moverOf = (scene: Scene): Piece | undefined => alliesOf(scene)[0];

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

export function paintedEdges(scene: Scene): Edge[] {
  return scene.rules.layout.borders.flatMap((border, index) => {
    const barrier = scene.rules.barriers[item(scene.barriers, index) - 1];
    return barrier ? [{ border, barrier }] : [];
  });
}

/** A road bridges a river, but does not pass a wall. */
export function roadEdges(scene: Scene): Edge[] {
  return scene.rules.layout.borders.flatMap((border, index) => {
    const cost = groundAt(scene, border.tile).road;
    const painted = scene.rules.barriers[item(scene.barriers, index) - 1];
    if (cost === undefined || groundAt(scene, border.beyond).road === undefined) return [];
    if (painted && "closed" in painted.step) return [];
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

export function emptyScene(rules: Rules): Scene {
  const { tiles, borders } = rules.layout;
  return {
    rules,
    grounds: tiles.map(() => 0),
    barriers: borders.map(() => 0),
    pieces: [],
    sight: rules.opening.sight,
  };
}
