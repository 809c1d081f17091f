/** Where the build puts things, seen from any chunk of the bundle in dist/cli. */
export const BUNDLE = new URL("./", import.meta.url);
export const APP = new URL("../app/", import.meta.url);
