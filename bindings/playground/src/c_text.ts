// Pieces of C syntax. All that they are given is numbers, and names from games.ts.
import type { Layout } from "./layout.js";

const WIDTH = 92;

/** A line that is false or undefined is left out. */
export type Lines = readonly (string | false | undefined)[];

export const kept = (lines: Lines): string[] => lines.filter((line) => typeof line === "string");
export const indented = (lines: Lines): string[] =>
  kept(lines).map((line) => line && `    ${line}`);
export const constant = (name: string): string =>
  name.replace(/(?<=[a-z])[A-Z]/g, "_$&").toUpperCase();
export const procedure = (head: string, body: Lines): string[] => [
  `${head} {`,
  ...indented(body),
  "}",
  "",
];

/** The field, or nothing if there are no flags. */
export function flags(names: Lines): string | false {
  return kept(names).length > 0 && `.flags = ${kept(names).join(" | ")}`;
}

export function position(layout: Layout, tile: number): string {
  const { x, y } = layout.position(tile);
  return `{${x}, ${y}}`;
}

/** Items with commas between, on as few lines as they fit. */
export function filled(items: Lines): string[] {
  const lines: string[] = [];
  for (const item of kept(items)) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + item.length < WIDTH - 12)
      lines[lines.length - 1] = `${last} ${item},`;
    else lines.push(`${item},`);
  }
  return lines;
}

export function braced(before: string, items: Lines, after = ";"): string[] {
  const single = `${before}{${kept(items).join(", ")}}${after}`;
  return single.length < WIDTH - 8
    ? [single]
    : [`${before}{`, ...indented(filled(items)), `}${after}`];
}

export function sized(type: string, name: string, fields: Lines): string[] {
  return braced(`const ${type} ${name} = `, [`.size = sizeof ${name}`, ...fields]);
}
