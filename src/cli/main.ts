#!/usr/bin/env node
import { runProgram } from "./program.ts";
import { commandFirst } from "./render/arguments.ts";

void runProgram(commandFirst(process.argv.slice(2)));
