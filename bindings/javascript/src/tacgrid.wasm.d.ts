// package.mk has the bundler inline the file.
declare const bytes: Uint8Array;
export default bytes;
