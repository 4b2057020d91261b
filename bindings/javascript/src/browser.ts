// For a page that imports the file as it is, with tacgrid.wasm beside it.
import { download, isBinary, loadOnce, type Binary } from "./loading.js";

export * from "./index.js";

/**
 * Loads the library: by default the package's own, or else from a URL, from bytes, or in node from
 * a file's path. Does nothing if it is loaded already.
 */
export function load(source?: string | { readonly href: string } | Binary): Promise<void> {
  return loadOnce(async () => {
    if (isBinary(source)) return source as Binary;
    return download(
      (source as string | URL | undefined) ?? new URL("./tacgrid.wasm", import.meta.url),
    );
  });
}
