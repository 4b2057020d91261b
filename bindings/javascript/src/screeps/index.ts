export { body, travelTime, type Body, type Creep, type Travel } from "./creeps.js";
export { condense, expand, follow, step } from "./paths.js";
export { fatigue, pack, parseRoom, roomName, unpack, withFatigue } from "./positions.js";
export type { Position, Positions, RoomPosition } from "./positions.js";
export {
  Ground,
  World,
  type CostMatrix,
  type FillOptions,
  type WorldRoute,
  type WorldRouteOptions,
} from "./world.js";
