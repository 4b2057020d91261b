// What pressing, dragging and releasing do to the board, for pointer and keyboard alike.
import { item, type Side } from "./layout.js";
import type { Rules, Unit } from "./rules.js";
import {
  hasRoomFor,
  MAX_PIECES,
  pieceAt,
  withBarrier,
  withGround,
  withoutPiece,
  withPiece,
  withPieceChanged,
  withSelected,
  type Scene,
} from "./scene.js";
import type { Store } from "./store.js";

export type Tool =
  | { readonly kind: "move" | "erase" }
  | { readonly kind: "ground" | "barrier" | "unit"; readonly index: number };

export function toolsOf(rules: Rules): Tool[] {
  return [
    { kind: "move" },
    { kind: "erase" },
    ...rules.grounds.map((_, index): Tool => ({ kind: "ground", index })),
    ...rules.barriers.map((_, index): Tool => ({ kind: "barrier", index })),
    ...rules.units.map((_, index): Tool => ({ kind: "unit", index })),
  ];
}

export class Hand {
  /** An index into the rules' tools. */
  toolIndex = 0;
  /** The tile of the piece that is being carried. */
  carried: number | undefined;
  /** The last thing that happened or was refused, to tell the user. */
  remark = "";
  private pickedUpFrom = 0;
  private sideIndex = 0;
  private barrierToPaint = 0;
  private rules: Rules;

  constructor(
    private readonly store: Store,
    private readonly changed: () => void,
  ) {
    this.rules = store.scene.rules;
    store.listen(() => this.follow(store.scene));
  }

  get tool(): Tool {
    return item(toolsOf(this.rules), this.toolIndex);
  }

  /** The side of the cursor's tile that a barrier would go on. */
  get side(): Side {
    const sides = this.rules.layout.sides(this.store.state.cursor);
    return item(sides, this.sideIndex % sides.length);
  }

  choose(toolIndex: number): void {
    const count = toolsOf(this.rules).length;
    this.toolIndex = (toolIndex + count) % count;
    const { tool } = this;
    this.barrierToPaint = tool.kind === "barrier" ? tool.index + 1 : 0;
    this.remark = "";
    this.store.beginGesture();
    this.release();
  }

  aimAt(side: Side): void {
    const index = this.rules.layout.sides(side.tile).indexOf(side);
    if (index !== this.sideIndex) this.changed();
    this.sideIndex = index;
    this.store.point(side.tile);
  }

  turn(): void {
    this.sideIndex++;
    this.changed();
  }

  press(): void {
    const { tool, store } = this;
    store.beginGesture();
    if (tool.kind === "move") this.pickUp();
    else if (tool.kind === "unit") this.place(item(this.rules.units, tool.index));
    else if (tool.kind === "barrier") this.startBarrier(tool.index + 1);
    else this.drag({ onBorder: false });
    this.changed();
  }

  /** Goes on with what `press` began, at the cursor. */
  drag({ onBorder }: { onBorder: boolean }): void {
    const { tool, store } = this;
    if (tool.kind === "ground") store.edit(withGround(store.scene, store.state.cursor, tool.index));
    else if (tool.kind === "barrier" && onBorder) this.paintBarrier();
    else if (tool.kind === "erase") this.removePiece();
    else this.carry();
  }

  release(): void {
    this.carried = undefined;
    this.changed();
  }

  cancel(): void {
    if (this.carried === undefined) return;
    this.store.cancelGesture();
    this.store.point(this.pickedUpFrom);
    this.release();
  }

  removePiece(): void {
    const piece = pieceAt(this.store.scene, this.store.state.cursor);
    if (piece) this.store.edit(withoutPiece(this.store.scene, piece));
  }

  private follow(scene: Scene): void {
    const switched = scene.rules !== this.rules;
    this.remark = "";
    this.rules = scene.rules;
    if (switched) this.toolIndex = 0;
    if (switched || (this.carried !== undefined && !pieceAt(scene, this.carried)))
      this.carried = undefined;
  }

  private pickUp(): void {
    const piece = pieceAt(this.store.scene, this.store.state.cursor);
    if (piece) this.store.edit(withSelected(this.store.scene, piece));
    this.carried = piece?.tile;
    this.pickedUpFrom = this.store.state.cursor;
  }

  private carry(): void {
    const { scene, state } = this.store;
    const piece = this.carried === undefined ? undefined : pieceAt(scene, this.carried);
    if (!piece || !hasRoomFor(scene, piece.unit, state.cursor)) return;
    this.carried = state.cursor;
    this.store.edit(withPieceChanged(scene, piece, { tile: state.cursor }));
  }

  private place(unit: Unit): void {
    const { scene, state } = this.store;
    if (scene.pieces.length >= MAX_PIECES)
      this.remark = `A board holds at most ${MAX_PIECES} pieces.`;
    else if (!hasRoomFor(scene, unit, state.cursor))
      this.remark = `The ${unit.name} cannot stand here.`;
    else this.store.edit(withPiece(scene, { unit, tile: state.cursor, budget: unit.budget }));
  }

  /** A stroke that starts on the same barrier takes it away. */
  private startBarrier(barrier: number): void {
    const border = this.rules.layout.borderOf(this.side);
    this.barrierToPaint = this.store.scene.barriers[border] === barrier ? 0 : barrier;
    if (border < 0) this.remark = "Nothing can be built on the rim of the board.";
    this.paintBarrier();
  }

  private paintBarrier(): void {
    const border = this.rules.layout.borderOf(this.side);
    if (border >= 0) this.store.edit(withBarrier(this.store.scene, border, this.barrierToPaint));
  }
}
