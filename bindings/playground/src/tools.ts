// The tools that a game offers, in the order of the palette.
import type { Rules } from "./rules.js";

export type Tool =
  | { readonly kind: "move" | "rotate" | "erase" | "raise" | "lower" }
  | { readonly kind: "ground" | "barrier" | "unit"; readonly index: number };

export function toolGroups(rules: Rules): Record<string, Tool[]> {
  return {
    Tools: [{ kind: "move" }, { kind: "rotate" }, { kind: "erase" }],
    Ground: rules.grounds.map((_, index) => ({ kind: "ground", index })),
    Hills: [{ kind: "raise" }, { kind: "lower" }],
    Borders: rules.barriers.map((_, index) => ({ kind: "barrier", index })),
    Pieces: rules.units.map((_, index) => ({ kind: "unit", index })),
  };
}

export const toolsOf = (rules: Rules): Tool[] => Object.values(toolGroups(rules)).flat();
