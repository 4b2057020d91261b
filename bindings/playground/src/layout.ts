// Where tiles and their borders lie in the picture. A tile is its index by rows.

export type Topology = "square4" | "square8" | "hexOddQ" | "hexOddR";

/** In the order of tac_direction, which counts from 1. */
export const DIRECTIONS = [
  "north",
  "northEast",
  "east",
  "southEast",
  "south",
  "southWest",
  "west",
  "northWest",
] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const AXES = ["x", "y"] as const;
export type Axis = (typeof AXES)[number];

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Side {
  readonly tile: number;
  readonly direction: Direction;
  readonly ends: readonly [Point, Point];
  readonly middle: Point;
  readonly beyond: number | undefined;
  /** The axes along which the board must wrap for `beyond` to be there. */
  readonly seams: readonly Axis[];
}

/** A side between two tiles. Links store borders in the order of `Layout.borders`. */
export interface Border extends Side {
  readonly beyond: number;
}

interface Cell {
  /** Clockwise; the first half look down or right, and are the ones that a tile owns. */
  readonly directions: readonly Direction[];
  readonly firstCorner: number;
  readonly radius: number;
  centre(x: number, y: number): Point;
}

const SQUARE = 48;
const HEX = 29;
const HEX_ACROSS = HEX * Math.sqrt(3);

const square: Cell = {
  directions: ["east", "south", "west", "north"],
  firstCorner: -45,
  radius: SQUARE / Math.SQRT2,
  centre: (x, y) => ({ x: (x + 0.5) * SQUARE, y: (y + 0.5) * SQUARE }),
};

const CELLS: Record<Topology, Cell> = {
  square4: square,
  square8: square,
  hexOddQ: {
    directions: ["northEast", "southEast", "south", "southWest", "northWest", "north"],
    firstCorner: -60,
    radius: HEX,
    centre: (x, y) => ({ x: (1.5 * x + 1) * HEX, y: (y + 0.5 + (x & 1) / 2) * HEX_ACROSS }),
  },
  hexOddR: {
    directions: ["east", "southEast", "southWest", "west", "northWest", "northEast"],
    firstCorner: -30,
    radius: HEX,
    centre: (x, y) => ({ x: (x + 0.5 + (y & 1) / 2) * HEX_ACROSS, y: (1.5 * y + 1) * HEX }),
  },
};

export const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** Whether two points are the same, but for rounding. */
export const meet = (a: Point, b: Point): boolean => Math.abs(a.x - b.x) + Math.abs(a.y - b.y) < 1;

export const between = (a: Point, b: Point, part: number): Point => ({
  x: a.x + (b.x - a.x) * part,
  y: a.y + (b.y - a.y) * part,
});

export function nearest<T>(items: readonly T[], to: Point, placeOf: (item: T) => Point): T {
  return items.reduce((a, b) => (distance(placeOf(b), to) < distance(placeOf(a), to) ? b : a));
}

/** An element that must exist. */
export function item<T>(list: ArrayLike<T>, index: number): T {
  const found = list[index];
  if (found === undefined) throw new RangeError(`no element ${index} among ${list.length}`);
  return found;
}

export class Layout {
  readonly tiles: readonly number[];
  /** Those across a seam come last. */
  readonly borders: readonly Border[];
  /** Along an axis on which hexes alternate, only an even number of them can wrap. */
  readonly wrappable: readonly Axis[];
  /** Clockwise. */
  readonly facings: readonly Direction[];
  readonly extent: Point;
  private readonly cell: Cell;
  private readonly bordersBySide = new Map<Side, number>();
  private readonly sidesByTile: readonly (readonly Side[])[];

  constructor(
    readonly topology: Topology,
    readonly width: number,
    readonly height: number,
  ) {
    this.cell = CELLS[topology];
    const isOdd = {
      x: topology === "hexOddQ" && width % 2,
      y: topology === "hexOddR" && height % 2,
    };
    this.wrappable = AXES.filter((axis) => !isOdd[axis]);
    this.facings = topology === "square8" ? DIRECTIONS : this.cell.directions;
    this.tiles = Array.from({ length: width * height }, (_, tile) => tile);
    this.sidesByTile = this.tiles.map((tile) => this.findSides(tile));
    this.borders = this.cell.directions
      .slice(0, this.cell.directions.length / 2)
      .flatMap((_, index) => this.tiles.map((tile) => item(this.sides(tile), index)))
      .filter((side): side is Border => side.beyond !== undefined)
      .sort((a, b) => Math.sign(a.seams.length) - Math.sign(b.seams.length));
    for (const [index, border] of this.borders.entries())
      this.bordersBySide.set(border, index).set(this.opposite(border), index);
    const corners = this.tiles.flatMap((tile) => this.corners(tile));
    this.extent = {
      x: Math.max(...corners.map((corner) => corner.x)),
      y: Math.max(...corners.map((corner) => corner.y)),
    };
  }

  position(tile: number): Point {
    return { x: tile % this.width, y: Math.floor(tile / this.width) };
  }

  /** The tile at a position. Off the board, it is the nearest one along an axis that does not wrap. */
  tile(at: Point, wraps: readonly Axis[] = []): number {
    const within = (axis: Axis, size: number) =>
      wraps.includes(axis) ? (at[axis] + size) % size : Math.max(0, Math.min(size - 1, at[axis]));
    return within("y", this.height) * this.width + within("x", this.width);
  }

  name(tile: number): string {
    const { x, y } = this.position(tile);
    return `(${x}, ${y})`;
  }

  centre(tile: number): Point {
    const { x, y } = this.position(tile);
    return this.cell.centre(x, y);
  }

  /** Where a step onto a neighbour seems to lead: across a seam, that is off the board. */
  ahead(from: number, to: number): Point {
    const [start, end] = [this.position(from), this.position(to)];
    const copy = (axis: Axis, size: number) =>
      end[axis] - size * Math.round((end[axis] - start[axis]) / size);
    return this.cell.centre(copy("x", this.width), copy("y", this.height));
  }

  /** In degrees, clockwise from east. */
  heading(facing: Direction): number {
    const east = this.facings.indexOf("east");
    const first = east < 0 ? -30 : (-360 * east) / this.facings.length;
    return first + (360 * this.facings.indexOf(facing)) / this.facings.length;
  }

  corners(tile: number): Point[] {
    const { directions, firstCorner, radius } = this.cell;
    const { x, y } = this.centre(tile);
    return directions.map((_, index) => {
      const angle = ((firstCorner + (360 * index) / directions.length) * Math.PI) / 180;
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    });
  }

  sides(tile: number): readonly Side[] {
    return item(this.sidesByTile, tile);
  }

  /** The same border as a side of the tile beyond, which across a seam is at the other rim. */
  opposite({ tile, beyond }: Border): Side {
    return item(
      this.sides(beyond).filter((side) => side.beyond === tile),
      0,
    );
  }

  tileUnder(point: Point): number {
    return nearest(this.tiles, point, (tile) => this.centre(tile));
  }

  /** The index in `borders` of a side. One on a rim that cannot wrap has none. */
  borderOf(side: Side): number | undefined {
    return this.bordersBySide.get(side);
  }

  private findSides(tile: number): Side[] {
    const corners = this.corners(tile);
    const { x, y } = this.position(tile);
    const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => ({ x: x + dx, y: y + dy })));
    return this.cell.directions.map((direction, index) => {
      const ends = [item(corners, index), item(corners, (index + 1) % corners.length)] as const;
      const middle = between(...ends, 0.5);
      const mirrored = between(this.centre(tile), middle, 2);
      const next = nearest(around, mirrored, (at) => this.cell.centre(at.x, at.y));
      const beyond = this.tile(next, AXES);
      const seams = AXES.filter((axis) => this.position(beyond)[axis] !== next[axis]);
      const canJoin = seams.every((axis) => this.wrappable.includes(axis));
      return { tile, direction, ends, middle, seams, beyond: canJoin ? beyond : undefined };
    });
  }
}
