// The keys, which the page lists. All but undo act only while the board has the focus, and Tab is
// left alone.
import { GAMES } from "./games.js";
import type { Hand } from "./hand.js";
import { item, type Point, type Side } from "./layout.js";
import { LAYERS } from "./state.js";
import type { Store } from "./store.js";

const ARROWS = new Map<string, Point>([
  ["arrowleft", { x: -1, y: 0 }],
  ["arrowright", { x: 1, y: 0 }],
  ["arrowup", { x: 0, y: -1 }],
  ["arrowdown", { x: 0, y: 1 }],
]);

function commandsFor(store: Store, hand: Hand): Map<string, (shift: boolean) => void> {
  let sides: Side[] = [];

  function goTo(tile: number): void {
    hand.hover(undefined);
    store.pin(tile);
    hand.drag();
  }

  /** Shift is the mouse's button. */
  function step(by: Point, shift: boolean): void {
    const { layout } = store.scene.rules;
    const { x, y } = layout.position(hand.tile);
    if (shift && !hand.isPressed) {
      hand.press();
      sides = [hand.side];
    }
    goTo(layout.tile({ x: x + by.x, y: y + by.y }, store.scene.wraps));
    if (shift) hand.build((sides = [...sides, hand.side]));
  }

  function use(): void {
    if (hand.isPressed) hand.release();
    else {
      hand.press();
      if (hand.carried === undefined) hand.tap();
    }
  }

  function goToNextPiece(): void {
    const tiles = store.scene.pieces.map((piece) => piece.tile).sort((a, b) => a - b);
    if (tiles.length > 0) goTo(tiles.find((tile) => tile > hand.tile) ?? item(tiles, 0));
  }

  function deletePiece(): void {
    store.beginGesture();
    hand.removePiece();
  }

  return new Map<string, (shift: boolean) => void>([
    ...[...ARROWS].map(([key, by]) => [key, (shift: boolean) => step(by, shift)] as const),
    ...LAYERS.map((layer, index) => [`${index + 1}`, () => store.toggle(layer)] as const),
    ["enter", use],
    [" ", use],
    ["escape", () => hand.cancel()],
    ["delete", deletePiece],
    ["backspace", deletePiece],
    ["t", (shift) => hand.choose(hand.toolIndex + (shift ? -1 : 1))],
    ["m", () => hand.choose(0)],
    ["r", () => hand.aimAtNextSide()],
    ["n", goToNextPiece],
    [
      "g",
      (shift) =>
        store.switchGame((store.state.game + (shift ? GAMES.length - 1 : 1)) % GAMES.length),
    ],
  ]);
}

function listenToUndo(store: Store): void {
  addEventListener("keydown", (event) => {
    const key = event.key.toLowerCase();
    if (event.altKey || !(key === "z" || (key === "y" && event.ctrlKey))) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) store.redo();
    else store.undo();
  });
}

export function listenToKeys(board: HTMLElement, store: Store, hand: Hand): void {
  const commands = commandsFor(store, hand);
  board.addEventListener("keydown", (event) => {
    const command = commands.get(event.key.toLowerCase());
    if (!command || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    command(event.shiftKey);
  });
  board.addEventListener("keyup", (event) => event.key === "Shift" && hand.release());
  board.addEventListener("blur", () => hand.release());
  listenToUndo(store);
}
