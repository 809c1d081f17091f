import { LANGUAGES } from "../src/languages/evaluator.ts";
import { buildWasm } from "./build/wasm.ts";

const named = LANGUAGES.filter((language) => process.argv.includes(language));
await buildWasm(named.length > 0 ? named : LANGUAGES);
