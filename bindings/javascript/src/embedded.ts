// For bundlers, of which few copy a file that a package reads at run time.
import { download, isBinary, loadOnce, type Binary } from "./loading.js";
import type { load as loadInBrowser } from "./browser.js";

export * from "./index.js";

export const load: typeof loadInBrowser = (source) =>
  loadOnce(async () => {
    if (source === undefined) return (await import("./binary.js")).binary;
    return isBinary(source) ? (source as Binary) : download(source as string | URL);
  });
