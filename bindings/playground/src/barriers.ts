// What the games put between two tiles.
import type { Barrier } from "./rules.js";

export const wall: Barrier = {
  name: "Wall",
  step: { closed: true },
  opaque: true,
  effect: "stops feet and sight",
};
export const door: Barrier = {
  name: "Door",
  step: { add: 2 },
  opaque: true,
  effect: "costs 4 more and stops sight",
};
export const pane: Barrier = {
  name: "Window",
  step: { closed: true },
  effect: "stops feet but not sight",
};
export const river: Barrier = {
  name: "River",
  step: { add: 0, drains: true },
  effect: "ends the turn of whoever crosses",
};
export const cover: Barrier = {
  name: "Cover",
  step: { add: 1 },
  shields: true,
  effect: "slows feet, and shields from shots across it",
};
