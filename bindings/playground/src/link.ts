// The state as a URL fragment: "v2." and then bytes in base64url. Every byte is a number that is
// checked against its range, so no text from a link gets any further than this file.
//
//   game, pin, bits of what is shown, bits of the games that were edited, their boards, a 16-bit checksum
//   a board: sight, piece count, (unit, tile, budget) for each, runs of ground, runs of barriers
//   and from version 2: bits for facing and wrapping, each piece's facing, runs of heights, and runs
//     of the barriers on the seams
//   a run: its value times 32, plus its length less 1
import { GAMES } from "./games.js";
import { item } from "./layout.js";
import { openingScene } from "./opening.js";
import type { Rules } from "./rules.js";
import {
  emptied,
  MAX_HEIGHT,
  MAX_PIECES,
  MAX_SIGHT,
  newPiece,
  type Piece,
  type Scene,
} from "./scene.js";
import { LAYERS, openingState, type State } from "./state.js";

const VERSION = 2;
/** In the order of their bits. The first version had five layers, and always lifted the piece. */
const SHOWN = ["reach", "danger", "route", "field", "view", "moves", "standing"] as const;
const LONGEST_RUN = 32;
/** All the boards without a single run come to under 8,000 characters. */
const MAX_LENGTH = 10000;

export class LinkError extends Error {}

const damaged = () => new LinkError("This link is damaged or incomplete.");
const toBits = (flags: boolean[]) =>
  flags.reduce((bits, flag, index) => bits | (Number(flag) << index), 0);
const hasBit = (bits: number, index: number) => (bits & (1 << index)) !== 0;

/** Fletcher's, started from 1 so that zeros do not pass. */
function checksum(bytes: readonly number[]): number[] {
  let [low, high] = [1, 0];
  for (const byte of bytes) {
    low = (low + byte) % 255;
    high = (high + low) % 255;
  }
  return [low, high];
}

function toRuns(values: readonly number[]): number[] {
  const runs: number[] = [];
  for (let start = 0, end = 0; start < values.length; start = end) {
    while (values[end] === values[start] && end - start < LONGEST_RUN) end++;
    runs.push(item(values, start) * LONGEST_RUN + end - start - 1);
  }
  return runs;
}

const innerBorders = ({ layout }: Rules) =>
  layout.borders.filter(({ seams }) => seams.length === 0).length;

function sceneBytes(scene: Scene): number[] {
  const { rules, sight, pieces, grounds, barriers, heights, wraps, faces } = scene;
  const placed = pieces.flatMap(({ unit, tile, budget }) => [
    rules.units.indexOf(unit),
    tile,
    budget,
  ]);
  return [
    sight,
    pieces.length,
    ...placed,
    ...toRuns(grounds),
    ...toRuns(barriers.slice(0, innerBorders(rules))),
    toBits([faces, ...rules.layout.wrappable.map((axis) => wraps.includes(axis))]),
    ...pieces.map(({ facing }) => rules.layout.facings.indexOf(facing)),
    ...toRuns(heights),
    ...toRuns(barriers.slice(innerBorders(rules))),
  ];
}

export function writeLink({ scenes, game, pin, layers, lifted }: State): string {
  const isEdited = (scene: Scene) => scene !== openingScene(scene.rules);
  const shown = toBits(
    SHOWN.map((name) => (name === "standing" ? !lifted : layers.includes(name))),
  );
  const bytes = [
    game,
    pin,
    shown,
    toBits(scenes.map(isEdited)),
    ...scenes.filter(isEdited).flatMap(sceneBytes),
  ];
  const base64 = btoa(String.fromCharCode(...bytes, ...checksum(bytes)));
  return `v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

class Reader {
  private offset = 0;

  constructor(private readonly bytes: readonly number[]) {}

  below(limit: number): number {
    const byte = this.bytes[this.offset++];
    if (byte === undefined || byte >= limit) throw damaged();
    return byte;
  }

  runs(count: number, kinds: number): number[] {
    const values: number[] = [];
    while (values.length < count) {
      const run = this.below(kinds * LONGEST_RUN);
      values.push(...Array<number>((run % LONGEST_RUN) + 1).fill(Math.floor(run / LONGEST_RUN)));
    }
    if (values.length > count) throw damaged();
    return values;
  }

  finish(): void {
    if (this.offset !== this.bytes.length) throw damaged();
  }
}

function readPiece(reader: Reader, rules: Rules): Piece {
  const unit = item(rules.units, reader.below(rules.units.length));
  const tile = reader.below(rules.layout.tiles.length);
  return { ...newPiece(rules, unit, tile), budget: reader.below(rules.maxBudget + 1) };
}

function readScene(reader: Reader, rules: Rules, version: number): Scene {
  const { tiles, borders, wrappable, facings } = rules.layout;
  const sight = reader.below(MAX_SIGHT + 1);
  const pieces = Array.from({ length: reader.below(MAX_PIECES + 1) }, () =>
    readPiece(reader, rules),
  );
  if (new Set(pieces.map((piece) => piece.tile)).size !== pieces.length) throw damaged();
  const grounds = reader.runs(tiles.length, rules.grounds.length);
  const inner = reader.runs(innerBorders(rules), rules.barriers.length + 1);
  const barriers = borders.map((_, border) => inner[border] ?? 0);
  const scene = { ...emptied(openingScene(rules)), sight, pieces, grounds, barriers };
  if (version === 1) return scene;
  const switches = reader.below(2 << wrappable.length);
  return {
    ...scene,
    faces: hasBit(switches, 0),
    wraps: wrappable.filter((_, index) => hasBit(switches, index + 1)),
    pieces: pieces.map((piece) => ({
      ...piece,
      facing: item(facings, reader.below(facings.length)),
    })),
    heights: reader.runs(tiles.length, MAX_HEIGHT + 1),
    barriers: [...inner, ...reader.runs(borders.length - inner.length, rules.barriers.length + 1)],
  };
}

function unpack(fragment: string): { version: number; body: number[] } {
  const [, digits = "0", data = ""] = /^v(\d{1,6})\.(.*)$/.exec(fragment) ?? [];
  const version = Number(digits);
  if (version > VERSION) throw new LinkError("This link was made by a newer playground.");
  if (fragment.length > MAX_LENGTH)
    throw new LinkError("This link is too long to be a playground's.");
  if (version === 0 || !/^[\w-]+$/.test(data) || data.length % 4 === 1) throw damaged();
  const bytes = Array.from(atob(data.replaceAll("-", "+").replaceAll("_", "/")), (char) =>
    char.charCodeAt(0),
  );
  const body = bytes.slice(0, -2);
  if (String(checksum(body)) !== String(bytes.slice(-2))) throw damaged();
  return { version, body };
}

/** Throws a LinkError whose message is fit to show. */
export function readLink(fragment: string): State {
  if (fragment === "") return openingState();
  const { version, body } = unpack(fragment);
  const reader = new Reader(body);
  const game = reader.below(GAMES.length);
  const pin = reader.below(item(GAMES, game).layout.tiles.length);
  const shown = reader.below(1 << SHOWN.length);
  const edited = reader.below(1 << GAMES.length);
  const scenes = GAMES.map((rules, index) =>
    hasBit(edited, index) ? readScene(reader, rules, version) : openingScene(rules),
  );
  reader.finish();
  const isShown = (name: (typeof SHOWN)[number]) => hasBit(shown, SHOWN.indexOf(name));
  return { scenes, game, pin, layers: LAYERS.filter(isShown), lifted: !isShown("standing") };
}
