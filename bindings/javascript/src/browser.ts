import { download, isBinary, loadOnce, type Binary } from "./loading.js";

export * from "./index.js";

/**
 * Loads the library: by default the tacgrid.wasm beside this file, or else from a URL, from bytes,
 * or in node from a file's path. Does nothing if it is loaded already.
 */
export function load(source?: string | { readonly href: string } | Binary): Promise<void> {
  return loadOnce(async () => {
    if (isBinary(source)) return source as Binary;
    // Bundlers know this very expression, and copy the file.
    return download(
      (source as string | URL | undefined) ?? new URL("./tacgrid.wasm", import.meta.url),
    );
  });
}
