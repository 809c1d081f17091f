#!/usr/bin/env node
import { startWorkerEarly } from "../worker/node-platform.ts";
import { BUNDLE } from "./installation.ts";
import { commandFirst } from "./render/arguments.ts";

const args = commandFirst(process.argv.slice(2));

if (["check", "trace", "render", "operation", "test"].includes(args[0] ?? "")) startWorkerEarly(BUNDLE);
void import("./program.ts").then(({ runProgram }) => runProgram(args));
