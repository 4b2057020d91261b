// The five boards as the tests know them, and links made without the page's own code.

export const GAMES = [
  {
    name: "Fire Emblem-like",
    shape: "square",
    width: 16,
    height: 11,
    grounds: 6,
    barriers: 1,
    units: 5,
  },
  {
    name: "Wesnoth-like",
    shape: "columns",
    width: 17,
    height: 10,
    grounds: 6,
    barriers: 1,
    units: 4,
  },
  { name: "X-COM-like", shape: "square", width: 16, height: 11, grounds: 4, barriers: 3, units: 3 },
  {
    name: "Civilization-like",
    shape: "rows",
    width: 15,
    height: 12,
    grounds: 6,
    barriers: 2,
    units: 4,
  },
  { name: "Roguelike", shape: "square", width: 16, height: 11, grounds: 4, barriers: 1, units: 3 },
];
export const [EMBLEM, WESNOTH, XCOM, CIV, ROGUE] = GAMES;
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

export function borderCount({ shape, width, height }) {
  const straight = 2 * width * height - width - height;
  return shape === "square" ? straight : straight + (width - 1) * (height - 1);
}

export function sealed(bytes) {
  let [low, high] = [1, 0];
  for (const byte of bytes) high = (high + (low = (low + byte) % 255)) % 255;
  return `v1.${Buffer.from([...bytes, low, high]).toString("base64url")}`;
}

/** One edited board. `pieces` are [unit, x, y, budget], and the two functions give kinds by index. */
export function boardBytes(
  game,
  { cursor = [0, 0], layers = 31, sight = 4, pieces = [], ground = () => 0, barrier = () => 0 },
) {
  const index = GAMES.indexOf(game);
  const runs = (length, kind) => Array.from({ length }, (_, i) => kind(i) * 32);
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

export const linkTo = (game, board) => sealed(boardBytes(game, board));

export function randomBoard(game, seed) {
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
  };
}
