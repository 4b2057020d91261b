// What pressing, dragging and releasing do to the board, for pointer and keyboard alike.
import { item, type Side } from "./layout.js";
import type { Rules, Unit } from "./rules.js";
import {
  hasRoomFor,
  isJoined,
  MAX_HEIGHT,
  MAX_PIECES,
  newPiece,
  pieceAt,
  withBarriers,
  withGround,
  withHeight,
  withoutPiece,
  withPiece,
  withPieceChanged,
  withSelected,
  type Scene,
} from "./scene.js";
import { sceneOf, type Question, type State } from "./state.js";
import type { Change, Store } from "./store.js";
import { toolsOf, type Tool } from "./tools.js";

/** From a press to its release. */
interface Stroke {
  readonly before: State;
  readonly start: number;
  /** The tile of the piece that is being carried. */
  carried?: number;
}

export class Hand {
  /** An index into the rules' tools. */
  toolIndex = 0;
  /** The last thing that was refused, to tell the user. */
  remark = "";
  private hovered: number | undefined;
  private sideIndex = 0;
  private stroke: Stroke | undefined;
  private rules: Rules;

  constructor(
    private readonly store: Store,
    private readonly changed: () => void,
  ) {
    this.rules = store.scene.rules;
    store.listen((change) => this.follow(store.scene, change));
  }

  get tool(): Tool {
    return item(toolsOf(this.rules), this.toolIndex);
  }

  /** The tile that the tool acts on. */
  get tile(): number {
    return this.hovered ?? this.store.state.pin;
  }

  /** The side of that tile that a barrier would go on. */
  get side(): Side {
    const sides = this.rules.layout.sides(this.tile);
    return item(sides, this.sideIndex % sides.length);
  }

  /** Only the Move tool leads the cursor, so that one can paint and watch a route change. */
  get question(): Question {
    const { pin, layers, lifted } = this.store.state;
    return { cursor: this.tool.kind === "move" ? this.tile : pin, layers, lifted };
  }

  get isPressed(): boolean {
    return this.stroke !== undefined;
  }

  get carried(): number | undefined {
    return this.stroke?.carried;
  }

  choose(toolIndex: number): void {
    const count = toolsOf(this.rules).length;
    this.toolIndex = (toolIndex + count) % count;
    this.remark = "";
    this.release();
  }

  /** With no tile, the hand goes back to the pin. */
  hover(tile: number | undefined): void {
    if (tile === this.hovered) return;
    if (tile !== undefined) this.remark = "";
    this.hovered = tile;
    this.changed();
  }

  aimAt(side: Side): void {
    const index = this.rules.layout.sides(side.tile).indexOf(side);
    if (index !== this.sideIndex) this.changed();
    this.sideIndex = index;
    this.hover(side.tile);
  }

  aimAtNextSide(): void {
    this.sideIndex++;
    this.changed();
  }

  press(): void {
    const { tool, store } = this;
    const stroke = (this.stroke = { before: store.state, start: this.tile });
    store.beginGesture();
    if (tool.kind === "move") this.pickUp(stroke);
    else if (tool.kind === "unit") this.place(item(this.rules.units, tool.index));
    else if (tool.kind === "rotate") this.rotate();
    else this.drag();
    this.changed();
  }

  /** Goes on with what `press` began, on the hand's tile. */
  drag(): void {
    const { tool, store, stroke } = this;
    if (!stroke) return;
    if (tool.kind === "ground") store.edit(withGround(store.scene, this.tile, tool.index));
    else if (tool.kind === "erase") this.removePiece();
    else if (tool.kind === "raise") this.level(stroke, 1);
    else if (tool.kind === "lower") this.level(stroke, -1);
    else this.carry(stroke);
  }

  /** Sets all the sides of the stroke so far. It removes the barrier only if each of them had it. */
  build(sides: readonly Side[]): void {
    const { tool, store, stroke } = this;
    if (!stroke || tool.kind !== "barrier") return;
    const { barriers } = sceneOf(stroke.before);
    const borders = sides
      .filter((side) => isJoined(store.scene, side))
      .flatMap((side) => this.rules.layout.borderOf(side) ?? []);
    const kind = borders.every((border) => barriers[border] === tool.index + 1)
      ? 0
      : tool.index + 1;
    const built = barriers.map((old, border) => (borders.includes(border) ? kind : old));
    store.edit(withBarriers(store.scene, built));
    if (sides.length > 0 && borders.length === 0)
      this.refuse("Nothing can be built on the rim of the board, unless it wraps there.");
  }

  /** Ends a press that went nowhere. Unless that selected a piece, the Move tool pins the cursor. */
  tap(): void {
    const { tool, store, stroke } = this;
    if (tool.kind === "move" && stroke?.before === store.state) store.pin(this.tile);
    this.build([this.side]);
    this.release();
  }

  release(): void {
    this.stroke = undefined;
    this.changed();
  }

  /** Takes back the whole stroke. */
  cancel(): void {
    if (!this.stroke) return;
    const { before } = this.stroke;
    this.store.cancelGesture();
    this.store.amend(sceneOf(before));
    this.store.pin(before.pin);
    this.release();
  }

  removePiece(): void {
    const piece = pieceAt(this.store.scene, this.tile);
    if (piece) this.store.edit(withoutPiece(this.store.scene, piece));
  }

  refuse(remark: string): void {
    this.remark = remark;
    this.changed();
  }

  private follow(scene: Scene, change: Change): void {
    const switched = scene.rules !== this.rules;
    this.remark = "";
    this.rules = scene.rules;
    if (switched) this.toolIndex = 0;
    if (switched || change === "load") this.hovered = undefined;
    const lostItsPiece = this.carried !== undefined && !pieceAt(scene, this.carried);
    if (switched || lostItsPiece || change === "load" || change === "undo") this.stroke = undefined;
  }

  private pickUp(stroke: Stroke): void {
    const piece = pieceAt(this.store.scene, this.tile);
    if (!piece) return;
    stroke.carried = piece.tile;
    this.store.amend(withSelected(this.store.scene, piece));
  }

  private carry(stroke: Stroke): void {
    const { scene } = this.store;
    const piece = stroke.carried === undefined ? undefined : pieceAt(scene, stroke.carried);
    if (!piece || !hasRoomFor(scene, piece.unit, this.tile)) return;
    stroke.carried = this.tile;
    this.store.edit(withPieceChanged(scene, piece, { tile: this.tile }));
  }

  /** A stroke brings each tile to one level above, or below, the tile that it began on. */
  private level({ before, start }: Stroke, by: 1 | -1): void {
    const { scene } = this.store;
    const height = Math.max(0, Math.min(MAX_HEIGHT, item(sceneOf(before).heights, start) + by));
    if (Math.sign(height - item(scene.heights, this.tile)) === by)
      this.store.edit(withHeight(scene, this.tile, height));
  }

  private rotate(): void {
    const { scene } = this.store;
    const { facings } = this.rules.layout;
    const piece = pieceAt(scene, this.tile);
    if (!piece) return;
    const facing = item(facings, (facings.indexOf(piece.facing) + 1) % facings.length);
    this.store.edit({ ...withPieceChanged(scene, piece, { facing }), faces: true });
  }

  private place(unit: Unit): void {
    const { scene } = this.store;
    const there = pieceAt(scene, this.tile)?.unit;
    if (there === unit) return;
    if (there) this.refuse(`The ${there.name} is already here.`);
    else if (scene.pieces.length >= MAX_PIECES)
      this.refuse(`A board holds at most ${MAX_PIECES} pieces.`);
    else if (!hasRoomFor(scene, unit, this.tile))
      this.refuse(`The ${unit.name} cannot stand here.`);
    else this.store.edit(withPiece(scene, newPiece(this.rules, unit, this.tile)));
  }
}
