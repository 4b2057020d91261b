// Shows C with its comments, strings and library names marked.
import { html } from "./dom.js";

const TOKEN = /(\/\*.*?\*\/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'|\b(?:tac|TAC)_\w+)/;

function styleOf(token: string): string {
  if (token.startsWith("/*")) return "comment";
  return /^["']/.test(token) ? "string" : "library";
}

function markUp(line: string): HTMLElement {
  const parts = line
    .split(TOKEN)
    .map((part, index) => (index % 2 ? html("span", { class: styleOf(part) }, part) : part));
  return html("span", {}, ...parts, "\n");
}

/** Touches only the lines that differ, since this runs as the pointer moves. */
export function showListing(element: HTMLElement, text: string): void {
  const lines = text.trimEnd().split("\n");
  lines.forEach((line, index) => {
    const shown = element.children[index];
    if (!shown) element.append(markUp(line));
    else if (shown.textContent !== `${line}\n`) shown.replaceWith(markUp(line));
  });
  while (element.children.length > lines.length) element.lastElementChild?.remove();
}
