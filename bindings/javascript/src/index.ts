// All that needs nothing from its host. The file for Screeps is this alone.
export { Atlas } from "./atlas.js";
export { Costs, type Climbs, type Corners, type CostsOptions } from "./costs.js";
export { Cover } from "./cover.js";
export { Cursor, type CursorOptions, type Standstill } from "./cursor.js";
export { edgeCode, type EdgeRule, type Link } from "./edges.js";
export { Field, type FieldOptions, type Seeds } from "./field.js";
export type { Gait } from "./gait.js";
export { Grid, type GridOptions, type Topology, type Wraps } from "./grid.js";
export { Heights } from "./heights.js";
export { isLoaded, loadSync, tier, version, type Binary } from "./loading.js";
export { Obstacles, type ObstaclesLike, type ObstaclesOptions } from "./obstacles.js";
export { Path, type AssignOptions } from "./path.js";
export { Piece, type PieceOptions } from "./piece.js";
export type { Choice, FieldTerm, RankOptions } from "./rank.js";
export * as raw from "./raw/index.js";
export { Reach, type ListOptions, type ReachLists, type Stop, type Strike } from "./reach.js";
export { Regions, type RegionsOptions } from "./regions.js";
export {
  route,
  routeInTurns,
  type Route,
  type RouteInTurnsOptions,
  type RouteOptions,
} from "./route.js";
export * as screeps from "./screeps/index.js";
export { TileSet, type ReadonlyTileSet } from "./set.js";
export { Shape, type FireOptions, type ShapeOptions } from "./shape.js";
export { Sight, type SightOptions, type SightRule } from "./sight.js";
export { Terrain } from "./terrain.js";
export { Threats } from "./threats.js";
export { trace, type Trace, type TraceCause } from "./trace.js";
export { BLOCKED, Direction, MAX_COVER, MAX_HEIGHT, UNREACHABLE } from "./types.js";
export type { Bytes, Footprint, Integers, Tile, Tiles, Values } from "./types.js";
export {
  addViewInfluence,
  sees,
  view,
  type Eye,
  type SeesOptions,
  type ViewOptions,
} from "./view.js";
export { Walls } from "./walls.js";
export { Weapon, type WeaponOptions } from "./weapon.js";
export { InterruptedError, TacgridError, type ErrorCode } from "./wasm.js";
