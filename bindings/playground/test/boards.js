// The boards as the tests know them, and links made without the page's own code.

const game = (name, shape, [width, height], [grounds, barriers, units], facings) => ({
  name,
  shape,
  width,
  height,
  grounds,
  barriers,
  units,
  facings,
});

export const GAMES = [
  game("Fire Emblem-like", "square", [16, 11], [6, 2, 5], 4),
  game("Wesnoth-like", "columns", [17, 10], [6, 2, 5], 6),
  game("X-COM-like", "square", [16, 11], [4, 4, 3], 8),
  game("Civilization-like", "rows", [15, 12], [6, 3, 4], 6),
  game("Roguelike", "square", [16, 11], [4, 2, 3], 8),
  game("Tank battle", "columns", [16, 10], [3, 2, 3], 6),
];
export const [EMBLEM, WESNOTH, XCOM, CIV, ROGUE, TANKS] = GAMES;
export const LAYERS = ["reach", "danger", "route", "field", "view", "moves"];

export const only =
  (game, kind, ...tiles) =>
  (tile) =>
    tiles.some(([x, y]) => y * game.width + x === tile) ? kind : 0;

/** Borders come in the order of their sides, and the first side is east on squares and rows. */
export const eastOf = (game, kind, ...tiles) => only({ width: game.width - 1 }, kind, ...tiles);

/** In the picture's units. */
export function centre({ shape }, [x, y]) {
  const across = 29 * Math.sqrt(3);
  if (shape === "columns") return [29 * (1.5 * x + 1), across * (y + 0.5 + (x % 2) / 2)];
  if (shape === "rows") return [across * (x + 0.5 + (y % 2) / 2), 29 * (1.5 * y + 1)];
  return [48 * (x + 0.5), 48 * (y + 0.5)];
}

function borderCount({ shape, width, height }) {
  const straight = 2 * width * height - width - height;
  return shape === "square" ? straight : straight + (width - 1) * (height - 1);
}

function seamCount(game) {
  const { shape, width, height } = game;
  if (game === WESNOTH) return 2 * width - 1;
  return (shape === "square" ? 2 : 3) * width * height - borderCount(game);
}

export function sealed(bytes, version = 1) {
  let [low, high] = [1, 0];
  for (const byte of bytes) high = (high + (low = (low + byte) % 255)) % 255;
  return `v${version}.${Buffer.from([...bytes, low, high]).toString("base64url")}`;
}

const runs = (length, kind) => Array.from({ length }, (_, i) => kind(i) * 32);

/** One edited board, as version 1 has it.
 * `pieces` are [unit, x, y, budget], and the two functions give kinds by index. */
export function boardBytes(
  game,
  { cursor = [0, 0], layers = 31, sight = 4, pieces = [], ground = () => 0, barrier = () => 0 },
) {
  const index = GAMES.indexOf(game);
  return [
    index,
    cursor[1] * game.width + cursor[0],
    layers,
    1 << index,
    sight,
    pieces.length,
    ...pieces.flatMap(([unit, x, y, budget]) => [unit, y * game.width + x, budget]),
    ...runs(game.width * game.height, ground),
    ...runs(borderCount(game), barrier),
  ];
}

/** What version 2 adds. `wraps` has a bit for each axis that can. */
function newerBytes(
  game,
  { pieces = [], faces = false, wraps = 0, facing = () => 0, height = () => 0, seam = () => 0 },
) {
  return [
    Number(faces) + 2 * wraps,
    ...pieces.map(facing),
    ...runs(game.width * game.height, height),
    ...runs(seamCount(game), seam),
  ];
}

/** In the oldest version that can hold the board. */
export function linkTo(game, board) {
  const bytes = boardBytes(game, board);
  const isNewer = ["faces", "wraps", "facing", "height", "seam"].some((name) => name in board);
  return isNewer ? sealed([...bytes, ...newerBytes(game, board)], 2) : sealed(bytes);
}

/** `more` may ask for hills, and gives `faces` and `wraps`. */
export function randomBoard(game, seed, { hills = false, ...more } = {}) {
  const below = (limit) => Math.floor(((seed = (seed * 48271) % 2147483647) / 2147483647) * limit);
  const tiles = new Set(Array.from({ length: 10 }, () => below(game.width * game.height)));
  return {
    cursor: [below(game.width), below(game.height)],
    layers: 63 + 64 * below(2),
    sight: below(17),
    pieces: [...tiles].map((tile) => [
      below(game.units),
      tile % game.width,
      Math.floor(tile / game.width),
      below(13),
    ]),
    ground: () => (below(2) ? 0 : below(game.grounds)),
    barrier: () => (below(8) ? 0 : 1 + below(game.barriers)),
    facing: () => below(game.facings),
    height: () => (hills && below(3) === 0 ? below(4) : 0),
    seam: () => (below(4) ? 0 : 1 + below(game.barriers)),
    ...more,
  };
}
