#!/usr/bin/env node
import { CommanderError } from "commander";
import { reportFailure } from "./failure.ts";
import { createProgram } from "./program.ts";
import { surviveClosedPipes } from "./terminal/output.ts";

// `crossplane render` is also spelt `crossplane composition render`.
const args = process.argv.slice(process.argv[2] === "composition" && process.argv[3] === "render" ? 3 : 2);

surviveClosedPipes();
createProgram()
  .parseAsync(args, { from: "user" })
  .catch((error: unknown) => {
    if (!(error instanceof CommanderError)) reportFailure(error);
    const helped = error instanceof CommanderError && error.exitCode === 0;
    process.exitCode = helped ? 0 : args[0] === "render" ? 1 : 2;
  });
