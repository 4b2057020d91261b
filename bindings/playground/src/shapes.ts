// SVG elements for tiles, regions and lines.
import { svg } from "./dom.js";
import { between, meet, type Layout, type Point, type Side } from "./layout.js";

export const coordinates = ({ x, y }: Point): string => `${x.toFixed(1)} ${y.toFixed(1)}`;
export const line = (points: readonly Point[]): string => `M${points.map(coordinates).join("L")}`;
export const path = (style: string, d: string): SVGElement => svg("path", { class: style, d });

export function group(style: string, at: Point, ...children: SVGElement[]): SVGElement {
  return svg("g", { class: style, transform: `translate(${coordinates(at)})` }, ...children);
}

export function area(layout: Layout, tiles: Iterable<number>): string {
  return [...tiles].map((tile) => `${line(layout.corners(tile))}Z`).join("");
}

/** A line between the centres of two neighbours, or its middle `part`. It breaks at a seam. */
export function stride(layout: Layout, from: number, to: number, part = 1): string {
  const half = (near: number, far: number) =>
    [(1 - part) / 2, 0.5].map((along) =>
      between(layout.centre(near), layout.ahead(near, far), along),
    );
  return line(half(from, to)) + line(half(to, from));
}

/** Closed loops round a region, so that dashes and joins run on from tile to tile. */
export function outline(layout: Layout, tiles: ReadonlySet<number>): string {
  const isOuter = (side: Side) =>
    side.beyond === undefined || side.seams.length > 0 || !tiles.has(side.beyond);
  const left = [...tiles].flatMap((tile) => layout.sides(tile).filter(isOuter));
  let loops = "";
  for (let side = left.pop(); side; side = left.pop()) {
    const points = [...side.ends];
    for (let end = side.ends[1]; ;) {
      const index = left.findIndex(({ ends }) => meet(ends[0], end));
      const next = index < 0 ? undefined : left.splice(index, 1)[0];
      if (!next) break;
      end = next.ends[1];
      points.push(end);
    }
    loops += `${line(points)}Z`;
  }
  return loops;
}

/** An outline that stays inside its region, and so clear of walls and of its neighbours' outlines. */
export function innerOutline(
  style: string,
  layout: Layout,
  tiles: ReadonlySet<number>,
): SVGElement {
  const d = outline(layout, tiles);
  const id = `inside-${style.replaceAll(" ", "-")}`;
  const edge = svg("path", { class: style, d, "clip-path": `url(#${id})` });
  return svg("g", {}, svg("clipPath", { id }, svg("path", { d })), edge);
}

export function symbol(id: string, at: Point = { x: 0, y: 0 }): SVGElement {
  return svg("use", { href: `#${id}`, x: at.x.toFixed(1), y: at.y.toFixed(1) });
}

/** A symbol drawn pointing east, turned clockwise. */
export function turned(id: string, at: Point, degrees: number): SVGElement {
  return svg("use", {
    href: `#${id}`,
    transform: `translate(${coordinates(at)}) rotate(${degrees.toFixed(0)})`,
  });
}
