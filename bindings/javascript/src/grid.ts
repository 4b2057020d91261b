import { list } from "./arrays.js";
import { c } from "./calls.js";
import { NO_OPTIONS, OptionNames, choice, int32, uint32 } from "./checks.js";
import { C } from "./generated/numbers.js";
import { GRID, createGrid } from "./kinds.js";
import { Resource } from "./resource.js";
import { answer, first, second } from "./scratch.js";
import { Slot } from "./slot.js";
import {
  TILE_SIZE,
  deliverTiles,
  putEnds,
  putTile,
  tileAt,
  wrapAt,
  wrapX,
  wrapY,
} from "./tiles.js";
import type { Direction, Tile } from "./types.js";
import { check } from "./wasm.js";

/** Hexes use offset coordinates: odd or even columns (Q) or rows (R) are shifted by half. */
export type Topology = "square4" | "square8" | "hexOddQ" | "hexEvenQ" | "hexOddR" | "hexEvenR";

const TOPOLOGIES = new Map<Topology, number>([
  ["square4", C.SQUARE4],
  ["square8", C.SQUARE8],
  ["hexOddQ", C.HEX_ODD_Q],
  ["hexEvenQ", C.HEX_EVEN_Q],
  ["hexOddR", C.HEX_ODD_R],
  ["hexEvenR", C.HEX_EVEN_R],
]);

/** The axes along which a map repeats without end. */
export type Wraps = "x" | "y" | "both";

export interface GridOptions {
  /** Such a side is at least 4 long, and even if hexes alternate along it. */
  wraps?: Wraps | null;
}

const OPTIONS = new OptionNames<GridOptions>("Grid", ["wraps"]);
const WRAPS = new Map<Wraps, number>([
  ["x", C.GRID_WRAPS_X],
  ["y", C.GRID_WRAPS_Y],
  ["both", C.GRID_WRAPS_X | C.GRID_WRAPS_Y],
]);

const listNeighbours = (layout: number, tiles: number, capacity: number, count: number) =>
  c.tac_neighbours(layout, first, tiles, capacity, count);

/** A size, a topology and its wrapping. Two grids that agree in those count as the same. */
export class Grid extends Resource {
  readonly width: number;
  readonly height: number;
  readonly topology: Topology;
  /** Along these axes any coordinate names a tile, and answers lie within the grid. */
  readonly wraps: Wraps | null;
  /** @internal */
  declare readonly slot: Slot;
  /** @internal The tac_topology. */
  readonly layout: number;
  /** @internal The TAC_GRID_WRAPS bits. */
  readonly flags: number;
  /** @internal */
  readonly tileCount: number;
  /** @internal Equal for grids that count as the same. */
  readonly key: number;

  /** Each side is from 1 to 8,192. */
  constructor(
    width: number,
    height: number,
    topology: Topology = "square4",
    options: GridOptions = NO_OPTIONS,
  ) {
    super();
    this.width = uint32(width, "width", 1, C.MAX_SIDE);
    this.height = uint32(height, "height", 1, C.MAX_SIDE);
    this.topology = topology;
    this.layout = choice(topology, "topology", TOPOLOGIES);
    this.wraps = OPTIONS.check(options).wraps ?? null;
    this.flags = this.wraps === null ? 0 : choice(this.wraps, "wraps", WRAPS);
    const form = this.flags * TOPOLOGIES.size + this.layout;
    this.tileCount = width * height;
    this.key = (form * C.MAX_SIDE + height - 1) * C.MAX_SIDE + width - 1;
    this.slot = Slot.owning(GRID, this, createGrid(this));
    Object.freeze(this);
  }

  contains(tile: Tile): boolean {
    putTile(first, tile, "tile");
    return c.tac_grid_contains(this.slot.read(GRID), first) === 1;
  }

  /** The tile that a position names, which differs only where the grid wraps; null if none. */
  tile(position: Tile): Tile | null {
    putTile(first, position, "position");
    return c.tac_grid_tile(this.slot.read(GRID), first, answer) < 0 ? null : tileAt(answer);
  }

  /** The copy of `to` that is nearest `from`, for drawing. It may lie outside the grid. */
  nearestCopy(from: Tile, to: Tile): Tile {
    putEnds(from, to);
    check(c.tac_grid_nearest_copy(this.slot.read(GRID), first, second, answer));
    return tileAt(answer);
  }

  /** In steps, on open ground, the shorter way round. */
  distance(from: Tile, to: Tile): number {
    this.putNearEnds(from, to);
    return check(c.tac_distance(this.liveLayout(), first, second));
  }

  /** Those that are on the grid, clockwise from up. */
  neighbours(tile: Tile): Tile[] {
    wrapAt(putTile(first, tile, "tile"), this);
    return deliverTiles(list(listNeighbours, this.liveLayout(), TILE_SIZE))
      .filter((neighbour) => this.contains(neighbour))
      .map(({ x, y }) => ({ x: wrapX(x, this), y: wrapY(y, this) }));
  }

  /** The neighbour in a direction: on the grid, across a seam, or off the grid. */
  step(from: Tile, direction: Direction): Tile {
    wrapAt(putTile(first, from, "from"), this);
    check(c.tac_step(this.liveLayout(), first, int32(direction, "direction"), answer));
    return tileAt(wrapAt(answer, this));
  }

  /** The direction of a step, or null if the tiles are not neighbours. */
  direction(from: Tile, to: Tile): Direction | null {
    this.putNearEnds(from, to);
    const direction = c.tac_step_direction(this.liveLayout(), first, second);
    return direction === C.ERR_NOT_ADJACENT ? null : check(direction);
  }

  /** @internal For the calls of C that know only a topology. */
  private putNearEnds(from: Tile, to: Tile): void {
    putEnds(from, to);
    if (this.flags === 0) return;
    const grid = this.slot.read(GRID);
    check(c.tac_grid_nearest_copy(grid, wrapAt(first, this), wrapAt(second, this), second));
  }

  /** @internal */
  private liveLayout(): number {
    this.slot.read(GRID);
    return this.layout;
  }
}
