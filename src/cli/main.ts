#!/usr/bin/env node
import { startWorkerEarly } from "../worker/node-platform.ts";
import { BUNDLE } from "./installation.ts";

// `crossplane render` is also spelt `crossplane composition render`.
const args = process.argv.slice(process.argv[2] === "composition" && process.argv[3] === "render" ? 3 : 2);

if (["trace", "render", "test"].includes(args[0] ?? "")) startWorkerEarly(BUNDLE);
void import("./program.ts").then(({ runProgram }) => runProgram(args));
