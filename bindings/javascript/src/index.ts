// All that needs nothing from its host. The file for Screeps is this alone.
export { Costs, type Corners, type CostsOptions } from "./costs.js";
export { Cursor, type CursorOptions, type Standstill } from "./cursor.js";
export { edgeCode, type EdgeRule, type Link } from "./edges.js";
export { Field, type FieldOptions, type Seeds } from "./field.js";
export { Grid, type Topology } from "./grid.js";
export { isLoaded, loadSync, tier, version, type Binary } from "./loading.js";
export { Obstacles, Walls, type ObstaclesLike, type ObstaclesOptions } from "./obstacles.js";
export { Path, type AssignOptions } from "./path.js";
export { Piece, Weapon, type PieceOptions, type WeaponOptions } from "./piece.js";
export * as raw from "./raw/index.js";
export { Reach, type ListOptions, type ReachLists, type Stop, type Strike } from "./reach.js";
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
export { BLOCKED, Direction, UNREACHABLE } from "./types.js";
export type { Bytes, Footprint, Integers, Tile, Tiles, Values } from "./types.js";
export { sees, view, type Eye, type SeesOptions, type ViewOptions } from "./view.js";
export { InterruptedError, TacgridError, type ErrorCode } from "./wasm.js";
