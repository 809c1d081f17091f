import { buildAll, generate } from "./build/all.ts";

await (process.argv.includes("--generate-only") ? generate() : buildAll());
