// Node's own modules are imported late, so that this loads however it has been bundled.
import type { load as loadInBrowser } from "./browser.js";
import { wrongType } from "./checks.js";
import { download, isBinary, loadOnce, type Binary } from "./loading.js";

export * from "./index.js";

export const load: typeof loadInBrowser = (source) =>
  loadOnce(async () => {
    if (source === undefined) return (await import("./binary.js")).binary;
    const place: unknown = source instanceof URL ? source.href : source;
    if (isBinary(place)) return place as Binary;
    if (typeof place !== "string") throw wrongType("source", "a path, a URL or bytes", place);
    if (/^(https?|data|blob):/.test(place)) return download(place);
    const { readFile } = await import("node:fs/promises");
    return readFile(place.startsWith("file:") ? new URL(place) : place);
  });
