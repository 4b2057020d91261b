// The query and the answers of a reach's `rank`.
import { INT32, UINT8, countOf, is, pushNumbers } from "./arrays.js";
import { c } from "./calls.js";
import { OptionNames, int32, lengthOfArray, needs, uint32 } from "./checks.js";
import type { Cover } from "./cover.js";
import type { Field } from "./field.js";
import { C, tac_choice, tac_field_term, tac_piece, tac_rank_query } from "./generated/numbers.js";
import type { Grid } from "./grid.js";
import { COVER, FIELD, REACH, THREATS } from "./kinds.js";
import { pushMover } from "./path.js";
import type { Piece } from "./piece.js";
import { clearStruct, outbox, outboxSize, push, pushStruct } from "./scratch.js";
import { pointerOf, type Slot } from "./slot.js";
import { pushWeights, type Threats } from "./threats.js";
import { pushList, tileAt } from "./tiles.js";
import type { Bytes, Integers, Tile, Tiles } from "./types.js";
import { check, peek, peekWide, poke } from "./wasm.js";

/** A stop's value in a field, times a weight. */
export interface FieldTerm {
  field: Field;
  weight: number;
  /** In place of UNREACHABLE, where the field has no value. */
  fallback?: number | null;
}

/**
 * A stop's score is the sum of its terms, each times its weight, so what a piece should avoid has a
 * negative weight. A strike adds its value. All are integers, and each term needs its weight.
 */
export interface RankOptions {
  /** How many choices to give: by default 1, and Infinity for all. */
  most?: number;
  targets?: Tiles | null;
  /** One for each target; or for each target in turn, one for each weapon, with `shape` first. */
  values?: Integers | null;
  /** Of the stop's cost, with the whole budgets of the turns before. */
  costWeight?: number;
  /** The term is what `threats.weigh` gives the stop under `threatWeights`. */
  threats?: Threats | null;
  threatWeights?: Integers | null;
  threatWeight?: number;
  /** The term is the stop's cover against `shooters`. */
  cover?: Cover | null;
  shooters?: Tiles | null;
  coverWeight?: number;
  /** The term is the stop's cell in this whole map. */
  cells?: Bytes | Integers | null;
  cellWeight?: number;
  /** Up to 16. */
  fields?: readonly FieldTerm[];
}

/** A stop alone, or a strike from it. */
export interface Choice {
  readonly score: number;
  readonly stop: Tile;
  readonly cost: number;
  /** An index into the targets, or null for no strike. */
  readonly target: number | null;
  /** An index into the piece's `weapons`, or null for its `shape` or no strike. */
  readonly weapon: number | null;
}

const TERM = new OptionNames<FieldTerm>("a term of fields", ["field", "weight", "fallback"]);
const OPTIONS = new OptionNames<RankOptions>("rank", [
  "most",
  "targets",
  "values",
  "costWeight",
  "threats",
  "threatWeights",
  "threatWeight",
  "cover",
  "shooters",
  "coverWeight",
  "cells",
  "cellWeight",
  "fields",
]);

/** Either of two options would be ignored without the other. */
function hasBoth<Value>(
  value: Value,
  name: string,
  other: unknown,
  otherName: string,
): value is NonNullable<Value> {
  if ((value == null) === (other == null)) return value != null;
  throw value == null ? needs(otherName, name) : needs(name, otherName);
}

function putTargets(query: number, { targets, values }: RankOptions, grid: Grid): void {
  if (!hasBoth(targets, "targets", values, "values")) return;
  const [tiles, count] = pushList(targets, "targets", grid);
  const piece = peek(query + tac_rank_query.piece);
  const weapons = peek(piece + tac_piece.weapon_count) + (peek(piece + tac_piece.shape) ? 1 : 0);
  const given = countOf(INT32, values, "values");
  if (given !== count && given !== count * weapons)
    throw new RangeError(
      `values must have an entry for each of ${count} targets, or one for each target and each ` +
        `of ${weapons} weapons, not ${given}`,
    );
  poke(query + tac_rank_query.targets, tiles);
  poke(query + tac_rank_query.target_count, count);
  poke(query + tac_rank_query.values, pushNumbers(INT32, values, given, "values"));
  poke(query + tac_rank_query.value_count, given);
}

function putThreats(query: number, { threats, threatWeight, threatWeights }: RankOptions): void {
  if (hasBoth(threats, "threats", threatWeight, "threatWeight")) {
    poke(query + tac_rank_query.threats, pointerOf(threats, THREATS, "threats"));
    poke(query + tac_rank_query.threat_weight, int32(threatWeight, "threatWeight"));
    const [table, count] = pushWeights(INT32, threatWeights, threats, "threatWeights");
    poke(query + tac_rank_query.threat_weights, table);
    poke(query + tac_rank_query.threat_weight_count, count);
  } else if (threatWeights != null) {
    throw needs("threatWeights", "threats");
  }
}

function putCover(query: number, { cover, coverWeight, shooters }: RankOptions, grid: Grid): void {
  hasBoth(cover, "cover", coverWeight, "coverWeight");
  if (!hasBoth(shooters, "shooters", cover, "cover")) return;
  poke(query + tac_rank_query.cover, pointerOf(cover, COVER, "cover"));
  poke(query + tac_rank_query.cover_weight, int32(coverWeight, "coverWeight"));
  const [tiles, count] = pushList(shooters, "shooters", grid);
  poke(query + tac_rank_query.shooters, tiles);
  poke(query + tac_rank_query.shooter_count, count);
}

function putCells(query: number, { cells, cellWeight }: RankOptions, { tileCount }: Grid): void {
  if (!hasBoth(cells, "cells", cellWeight, "cellWeight")) return;
  const wide = is(UINT8, cells) ? new Int32Array(cells) : cells;
  poke(query + tac_rank_query.cells, pushNumbers(INT32, wide, tileCount, "cells"));
  poke(query + tac_rank_query.cells_size, 4 * tileCount);
  poke(query + tac_rank_query.cell_weight, int32(cellWeight, "cellWeight"));
}

function putFields(query: number, fields: readonly FieldTerm[]): void {
  const count = lengthOfArray(fields, "fields");
  const terms = push(count * tac_field_term.sizeof);
  for (let i = 0, term = terms; i < count; i++, term += tac_field_term.sizeof) {
    const { field, weight, fallback } = TERM.check(fields[i]);
    clearStruct(term, tac_field_term.sizeof);
    poke(term + tac_field_term.field, pointerOf(field, FIELD, "field"));
    poke(term + tac_field_term.weight, int32(weight, "weight"));
    if (fallback == null) continue;
    poke(term + tac_field_term.flags, C.TERM_FALLS_BACK);
    poke(term + tac_field_term.fallback, int32(fallback, "fallback"));
  }
  poke(query + tac_rank_query.fields, terms);
  poke(query + tac_rank_query.field_count, count);
}

function pushQuery(piece: number, options: RankOptions, grid: Grid): number {
  const { costWeight = 0, fields } = options;
  const query = pushStruct(tac_rank_query.sizeof);
  poke(query + tac_rank_query.piece, piece);
  poke(query + tac_rank_query.cost_weight, int32(costWeight, "costWeight"));
  putTargets(query, options, grid);
  putThreats(query, options);
  putCover(query, options, grid);
  putCells(query, options, grid);
  if (fields !== undefined) putFields(query, fields);
  return query;
}

function indexAt(address: number): number | null {
  const index = peek(address) >>> 0;
  return index === C.NO_INDEX ? null : index;
}

function choiceAt(struct: number): Choice {
  const score = peekWide(struct + tac_choice.score);
  if (!Number.isSafeInteger(score))
    throw new RangeError("a score is past 2 ** 53: use smaller weights, or give fields a fallback");
  return {
    score,
    stop: tileAt(struct + tac_choice.stop),
    cost: peek(struct + tac_choice.cost),
    target: indexAt(struct + tac_choice.target),
    weapon: indexAt(struct + tac_choice.weapon),
  };
}

/** @internal For a call in a scope. */
export function rankChoices(reach: Slot, piece: Piece, options: RankOptions): Choice[] {
  const { most = 1 } = OPTIONS.check(options);
  if (most !== Infinity) uint32(most, "most");
  const pointer = reach.held().overwrite(REACH);
  const query = pushQuery(pushMover(piece), options, reach.grid);
  // C does not say how many there are in all, so a `most` past the outbox earns its room by steps.
  for (let fit = Math.floor(outboxSize / tac_choice.sizeof); ; fit *= 4) {
    const room = Math.min(most, fit);
    const address = outbox(room * tac_choice.sizeof);
    const count = check(c.tac_rank_choices(pointer, query, address, room));
    if (count === room && room < most) continue;
    const choices = new Array<Choice>(count);
    for (let i = 0; i < count; i++) choices[i] = choiceAt(address + i * tac_choice.sizeof);
    return choices;
  }
}
