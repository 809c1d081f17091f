// Starts the evaluator's bundle from the bytecode that the build saved, which is several times quicker than importing
// it. Another release of Node rejects that bytecode, and then compiles the source as usual.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

const filename = join(__dirname, "evaluator.js");
const cachedData = readFileSync(join(__dirname, "evaluator.bytecode"));
new Script(readFileSync(filename, "utf8"), { filename, cachedData }).runInThisContext()(require);
