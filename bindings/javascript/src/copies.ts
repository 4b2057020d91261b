// Copies of one object into another of its type. Each returns C's status.
import type { Kind, RenewableKind } from "./kinds.js";
import type { Copy, Recipe } from "./recipes/recipe.js";
import type { GridResource } from "./resource.js";
import { scoped } from "./scratch.js";
import { slotOf } from "./slot.js";

/** An edit of `out`, which a kill leaves whole or not begun. */
export function copyMap<Own extends Recipe & { copyFrom(source: Own): number }>(
  kind: Kind,
  Class: abstract new (...values: never[]) => Own,
  source: GridResource,
  out: GridResource,
): number {
  return scoped(() => {
    const from = source.slot.held().recipe(kind, Class);
    return slotOf(out, kind, "out").recipe(kind, Class, "out").copyFrom(from);
  });
}

/** A query that fills `out`, which a kill spoils. */
export function copyResult(
  kind: RenewableKind,
  copy: Copy,
  source: GridResource,
  out: GridResource,
): number {
  return scoped(() => {
    const from = source.slot.held().read(kind);
    return copy(slotOf(out, kind, "out").overwrite(kind, "out"), from);
  });
}
