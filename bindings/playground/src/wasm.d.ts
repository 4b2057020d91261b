// tools/build.js has the bundler inline the file.
declare module "tacgrid/tacgrid.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}
