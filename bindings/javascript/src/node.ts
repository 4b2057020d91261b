import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { load as loadInBrowser } from "./browser.js";
import { wrongType } from "./checks.js";
import { download, isBinary, loadOnce, type Binary } from "./loading.js";

export * from "./index.js";

export const load: typeof loadInBrowser = (source = join(__dirname, "tacgrid.wasm")) =>
  loadOnce(async () => {
    const place: unknown = source instanceof URL ? source.href : source;
    if (isBinary(place)) return place as Binary;
    if (typeof place !== "string") throw wrongType("source", "a path, a URL or bytes", place);
    if (/^(https?|data|blob):/.test(place)) return download(place);
    return readFile(place.startsWith("file:") ? new URL(place) : place);
  });
