import { list } from "./arrays.js";
import { c } from "./calls.js";
import { choice, int32, uint32 } from "./checks.js";
import { C } from "./generated/numbers.js";
import { GRID } from "./kinds.js";
import { Resource } from "./resource.js";
import { answer, first, second } from "./scratch.js";
import { Slot } from "./slot.js";
import { TILE_SIZE, deliverTiles, putEnds, putTile, tileAt } from "./tiles.js";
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

const listNeighbours = (layout: number, tiles: number, capacity: number, count: number) =>
  c.tac_neighbours(layout, first, tiles, capacity, count);

/** A size and a topology. Two grids that agree in those count as the same. */
export class Grid extends Resource {
  readonly width: number;
  readonly height: number;
  readonly topology: Topology;
  /** @internal */
  declare readonly slot: Slot;
  /** @internal The tac_topology. */
  readonly layout: number;
  /** @internal */
  readonly tileCount: number;
  /** @internal Equal for grids that count as the same. */
  readonly key: number;

  /** Each side is from 1 to 8,192. */
  constructor(width: number, height: number, topology: Topology = "square4") {
    super();
    this.width = uint32(width, "width", 1, C.MAX_SIDE);
    this.height = uint32(height, "height", 1, C.MAX_SIDE);
    this.topology = topology;
    this.layout = choice(topology, "topology", TOPOLOGIES);
    this.tileCount = width * height;
    this.key = (this.layout * C.MAX_SIDE + height - 1) * C.MAX_SIDE + width - 1;
    this.slot = Slot.owning(GRID, this, c.tac_grid_create(width, height, this.layout, 0, answer));
    Object.freeze(this);
  }

  contains(tile: Tile): boolean {
    putTile(first, tile, "tile");
    return c.tac_grid_contains(this.slot.read(GRID), first) === 1;
  }

  /** In steps, on open ground. */
  distance(from: Tile, to: Tile): number {
    putEnds(from, to);
    return check(c.tac_distance(this.liveLayout(), first, second));
  }

  /** Those that are on the grid, clockwise from up. */
  neighbours(tile: Tile): Tile[] {
    putTile(first, tile, "tile");
    const tiles = deliverTiles(list(listNeighbours, this.liveLayout(), TILE_SIZE));
    return tiles.filter((neighbour) => this.contains(neighbour));
  }

  /** The neighbour in a direction, on the grid or off it. */
  step(from: Tile, direction: Direction): Tile {
    putTile(first, from, "from");
    check(c.tac_step(this.liveLayout(), first, int32(direction, "direction"), answer));
    return tileAt(answer);
  }

  /** The direction of a step, or null if the tiles are not neighbours. */
  direction(from: Tile, to: Tile): Direction | null {
    putEnds(from, to);
    const direction = c.tac_step_direction(this.liveLayout(), first, second);
    return direction === C.ERR_NOT_ADJACENT ? null : check(direction);
  }

  /** @internal */
  private liveLayout(): number {
    this.slot.read(GRID);
    return this.layout;
  }
}
