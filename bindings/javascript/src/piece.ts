import { OptionNames, flag, isArray, lengthOfArray, uint32, wrongType } from "./checks.js";
import type { Costs } from "./costs.js";
import { pushGait, type Gait } from "./gait.js";
import { C, tac_piece, tac_weapon } from "./generated/numbers.js";
import { COSTS, SET, SHAPE } from "./kinds.js";
import { clearStruct, push, scoped } from "./scratch.js";
import type { ReadonlyTileSet } from "./set.js";
import type { Shape } from "./shape.js";
import { optionalPointer, pointerOf } from "./slot.js";
import { putFootprint, putTile } from "./tiles.js";
import type { Footprint, Tile } from "./types.js";
import { poke } from "./wasm.js";
import { namedByWeapon, putWeapon, type Weapon } from "./weapon.js";

export type PieceOptions = Partial<Piece>;

/**
 * How a piece moves and strikes. Change any property and ask again: each query reads them all, and
 * what they name, as they then are. The tiles where it starts are exempt from `blocked`, `noStop`
 * and `halts`, so the same sets serve a whole side.
 */
export class Piece {
  /** Where it starts; the top-left tile of a footprint. It needs this or `starts`. */
  at: Tile = { x: 0, y: 0 };
  /** Movement points. */
  budget = 0;
  /** Optional only for a threat with a budget of 0. */
  costs: Costs | null = null;
  /** Names its threat. */
  id = 0;
  /** A weapon that fires from every stop. */
  shape: Shape | null = null;
  weapons: readonly Weapon[] = [];
  /** Cannot be entered. */
  blocked: ReadonlyTileSet | null = null;
  /** Can be crossed, but is not a stop. */
  noStop: ReadonlyTileSet | null = null;
  /** Entering one ends the move. */
  halts: ReadonlyTileSet | null = null;
  /** A step between two neighbours of one uses up the budget. */
  guards: ReadonlyTileSet | null = null;
  /** Starts on any of these, in place of `at`. */
  starts: ReadonlyTileSet | null = null;
  footprint: Footprint | null = null;
  /** Each starts afresh from any stop of the one before. */
  turns = 1;
  /** The budget of each turn after the first, if that differs; at least 1. */
  laterBudget: number | null = null;
  /** Any step may be taken while some budget is left. */
  overspends = false;
  /** Strikes from every tile of its footprint. */
  strikesFromBody = false;
  /** A facing, or diagonals that alternate. It serves one turn. */
  gait: Gait | null = null;

  constructor(options: PieceOptions) {
    (pieceOptions ??= OptionNames.of<Piece>("Piece", this)).assign(this, options);
    if (options.at === undefined && this.starts == null)
      throw new TypeError("a Piece needs at or starts");
    scoped(() => pushPiece(this));
  }
}

let pieceOptions: OptionNames<PieceOptions> | undefined;

/** @internal */
export function checkPiece(piece: Piece): Piece {
  if (piece instanceof Piece) return piece;
  throw wrongType("piece", "of type Piece", piece);
}

function putSets(struct: number, { starts, blocked, noStop, halts, guards }: Piece): void {
  if (starts != null) poke(struct + tac_piece.starts, pointerOf(starts, SET, "starts"));
  if (blocked != null) poke(struct + tac_piece.blocked, pointerOf(blocked, SET, "blocked"));
  if (noStop != null) poke(struct + tac_piece.no_stop, pointerOf(noStop, SET, "noStop"));
  if (halts != null) poke(struct + tac_piece.halts, pointerOf(halts, SET, "halts"));
  if (guards != null) poke(struct + tac_piece.guards, pointerOf(guards, SET, "guards"));
}

function putWeapons(struct: number, weapons: readonly Weapon[]): void {
  const count = lengthOfArray(weapons, "weapons");
  const address = push(count * tac_weapon.sizeof);
  for (let i = 0; i < count; i++) putWeapon(address + i * tac_weapon.sizeof, weapons[i]);
  poke(struct + tac_piece.weapons, address);
  poke(struct + tac_piece.weapon_count, count);
}

/** What most pieces leave as it is. */
function putExtras(struct: number, piece: Piece): void {
  const { overspends, strikesFromBody, turns, laterBudget, footprint, weapons, gait } = piece;
  const flags =
    flag(overspends, "overspends", C.PIECE_OVERSPENDS) |
    flag(strikesFromBody, "strikesFromBody", C.PIECE_STRIKES_FROM_BODY);
  if (flags !== 0) poke(struct + tac_piece.flags, flags);
  if (turns !== 1) poke(struct + tac_piece.turns, uint32(turns, "turns", 1));
  if (laterBudget != null)
    poke(struct + tac_piece.later_budget, uint32(laterBudget, "laterBudget", 1));
  if (footprint != null) putFootprint(struct + tac_piece.width, footprint);
  if (!isArray(weapons) || weapons.length > 0) putWeapons(struct, weapons);
  if (gait == null) return;
  if (turns !== 1) throw new TypeError("a piece with a gait has only one turn");
  poke(struct + tac_piece.gait, pushGait(gait, piece.costs?.grid));
}

function putPiece(struct: number, piece: Piece): number {
  const id = uint32(checkPiece(piece).id, "id");
  const budget = uint32(piece.budget, "budget");
  const costs = optionalPointer(piece.costs, COSTS, "costs");
  const shape = optionalPointer(piece.shape, SHAPE, "shape");
  const memory = clearStruct(struct, tac_piece.sizeof);
  memory[(struct + tac_piece.id) >> 2] = id;
  memory[(struct + tac_piece.budget) >> 2] = budget;
  memory[(struct + tac_piece.costs) >> 2] = costs;
  memory[(struct + tac_piece.shape) >> 2] = shape;
  putTile(struct + tac_piece.at, piece.at, "at");
  putSets(struct, piece);
  putExtras(struct, piece);
  return struct;
}

/** @internal The sets, walls and cover that a piece names. */
export function namedBy({ starts, blocked, noStop, halts, guards, weapons }: Piece): unknown[] {
  return [starts, blocked, noStop, halts, guards, ...weapons.flatMap(namedByWeapon)];
}

/** @internal */
export function pushPiece(piece: Piece): number {
  return putPiece(push(tac_piece.sizeof), piece);
}

/** @internal */
export function pushPieces(pieces: readonly Piece[], count: number): number {
  const address = push(count * tac_piece.sizeof);
  for (let i = 0; i < count; i++) putPiece(address + i * tac_piece.sizeof, pieces[i]);
  return address;
}
