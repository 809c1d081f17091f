import type { Evaluation } from "../evaluation.ts";
import { checkGrammar, placeless } from "../failure.ts";
import type { Block, Body } from "../language/messages.ts";
import { ROOT_SCOPE, type Scope } from "../scope.ts";
import { runCollection } from "./collection.ts";
import { runComposite } from "./composite.ts";
import { runContext } from "./context.ts";
import { admits } from "./defer.ts";
import { dropWarnings, open } from "./open.ts";
import { runRequirement } from "./requirement.ts";
import { runResource } from "./resource.ts";

const BLOCKS: Readonly<Record<string, (evaluation: Evaluation, scope: Scope, block: Block) => void>> = {
  group: runGroup,
  resource: runResource,
  resources: runCollection,
  composite: runComposite,
  context: runContext,
  requirement: runRequirement,
};

export function runModule(evaluation: Evaluation, top: Body): void {
  runBlocks(evaluation, open(evaluation, ROOT_SCOPE, top).scope, top);
}

function runGroup(evaluation: Evaluation, scope: Scope, block: Block): void {
  checkGrammar(block);
  const opened = open(evaluation, scope, block);
  const subject = { type: "group", name: "", block, opened };
  if (admits(evaluation, subject, (at) => [placeless("unable to evaluate condition", at)])) {
    runBlocks(evaluation, opened.scope, block);
  } else dropWarnings(evaluation, opened);
}

function runBlocks(evaluation: Evaluation, scope: Scope, body: Body): void {
  for (const block of body.blocks) BLOCKS[block.type]?.(evaluation, scope, block);
}
