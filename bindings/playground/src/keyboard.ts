// Keys act only while the board has the focus, and Tab is left alone. The page lists them.
import { GAMES } from "./games.js";
import { item, type Point } from "./layout.js";
import { pieceAt, withoutPiece } from "./scene.js";
import { LAYERS } from "./state.js";
import type { Store } from "./store.js";
import type { Hand } from "./tools.js";

const ARROWS = new Map<string, Point>([
  ["arrowleft", { x: -1, y: 0 }],
  ["arrowright", { x: 1, y: 0 }],
  ["arrowup", { x: 0, y: -1 }],
  ["arrowdown", { x: 0, y: 1 }],
]);

function step(store: Store, hand: Hand, by: Point, paints: boolean): void {
  const { layout } = store.scene.rules;
  const { x, y } = layout.position(store.state.cursor);
  store.point(layout.tile({ x: x + by.x, y: y + by.y }));
  if (paints || hand.carried !== undefined) hand.drag({ onBorder: true });
}

function pointAtNextPiece(store: Store): void {
  const tiles = store.scene.pieces.map((piece) => piece.tile).sort((a, b) => a - b);
  if (tiles.length > 0)
    store.point(tiles.find((tile) => tile > store.state.cursor) ?? item(tiles, 0));
}

function deletePiece(store: Store): void {
  const piece = pieceAt(store.scene, store.state.cursor);
  if (piece) store.editOnce(withoutPiece(store.scene, piece));
}

function commandsFor(store: Store, hand: Hand): Map<string, (shift: boolean) => void> {
  const use = () => (hand.carried === undefined ? hand.press() : hand.release());
  return new Map<string, (shift: boolean) => void>([
    ...[...ARROWS].map(
      ([key, by]) => [key, (shift: boolean) => step(store, hand, by, shift)] as const,
    ),
    ...LAYERS.map((layer, index) => [`${index + 1}`, () => store.toggle(layer)] as const),
    ["enter", use],
    [" ", use],
    ["escape", () => hand.cancel()],
    ["delete", () => deletePiece(store)],
    ["backspace", () => deletePiece(store)],
    ["t", (shift) => hand.choose(hand.toolIndex + (shift ? -1 : 1))],
    ["m", () => hand.choose(0)],
    ["r", () => hand.turn()],
    ["n", () => pointAtNextPiece(store)],
    [
      "g",
      (shift) =>
        store.switchGame((store.state.game + (shift ? GAMES.length - 1 : 1)) % GAMES.length),
    ],
    ["z", (shift) => (shift ? store.redo() : store.undo())],
  ]);
}

export function listenToKeys(board: HTMLElement, store: Store, hand: Hand): void {
  const commands = commandsFor(store, hand);
  board.addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    const command = commands.get(key);
    const isBrowsers = event.altKey || ((event.ctrlKey || event.metaKey) && key !== "z");
    if (!command || isBrowsers) return;
    event.preventDefault();
    command(event.shiftKey);
  });
  board.addEventListener("blur", () => hand.release());
}
