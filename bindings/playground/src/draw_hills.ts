// Heights, as terraces that cast a shadow, with a mark on each tile for each level.
import { item, type Layout } from "./layout.js";
import { MAX_HEIGHT } from "./scene.js";
import { area, outline, path, symbol } from "./shapes.js";

function terraces(layout: Layout, heights: readonly number[]): Set<number>[] {
  return Array.from(
    { length: MAX_HEIGHT },
    (_, below) => new Set(layout.tiles.filter((tile) => item(heights, tile) > below)),
  );
}

export function drawTerraces(layout: Layout, heights: readonly number[]): SVGElement[] {
  return terraces(layout, heights).map((tiles) => path("terrace", area(layout, tiles)));
}

export function drawContours(layout: Layout, heights: readonly number[]): SVGElement[] {
  const contours = terraces(layout, heights).map((tiles) => outline(layout, tiles));
  return [
    ...contours.map((d) => path("contour-shadow", d)),
    ...contours.map((d) => path("contour", d)),
    ...heights.flatMap((height, tile) =>
      height > 0 ? [symbol(`height-${height}`, layout.centre(tile))] : [],
    ),
  ];
}
