import type { Attribute, Block, Body } from "./messages.ts";

interface Rule {
  readonly labels?: readonly string[];
  readonly attributes?: readonly string[];
  readonly required?: readonly string[];
  readonly blocks?: readonly string[];
  /** Attributes that are also evaluated with no variables or functions. */
  readonly constants?: readonly string[];
  /** Any attribute is allowed. */
  readonly open?: true;
}

const IN_GROUP = ["locals", "group", "resource", "resources", "composite", "context", "requirement"];
const IN_RESOURCE = ["locals", "ready", "composite", "context"];
const SELECTOR = ["apiVersion", "kind", "matchName", "matchLabels"];

/** The rule with no name is a file's. The order of a list decides what HCL suggests for a misspelling. */
export const GRAMMAR: Readonly<Record<string, Rule>> = {
  "": { blocks: [...IN_GROUP, "function"] },
  locals: { open: true },
  group: { attributes: ["condition"], blocks: IN_GROUP },
  resource: { labels: ["name"], attributes: ["body", "condition"], required: ["body"], blocks: IN_RESOURCE },
  resources: {
    labels: ["baseName"],
    attributes: ["condition", "for_each", "name"],
    required: ["for_each"],
    blocks: ["locals", "composite", "template", "context"],
  },
  template: { attributes: ["body"], required: ["body"], blocks: IN_RESOURCE },
  ready: { attributes: ["value"], required: ["value"], blocks: ["locals"] },
  composite: { labels: ["object"], attributes: ["body"], required: ["body"], blocks: ["locals"] },
  context: { attributes: ["key", "value"], required: ["key", "value"], blocks: ["locals"] },
  requirement: { labels: ["name"], attributes: ["condition"], blocks: ["locals", "select"] },
  select: { attributes: SELECTOR, required: ["apiVersion", "kind"], constants: SELECTOR },
  function: {
    labels: ["name"],
    attributes: ["description", "body"],
    required: ["body"],
    constants: ["description"],
    blocks: ["arg", "locals"],
  },
  arg: { labels: ["name"], attributes: ["description", "default"], constants: ["description", "default"] },
};

export function attributeOf(body: Body, name: string): Attribute | undefined {
  return body.attributes.find((attribute) => attribute.name === name);
}

/** For a body that is known to have no violations. */
export function requiredAttribute(body: Body, name: string): Attribute {
  const attribute = attributeOf(body, name);
  if (!attribute) throw new Error(`the HCL grammar does not require "${name}" here`);
  return attribute;
}

export function blocksOf(body: Body, type: string): Block[] {
  return body.blocks.filter((block) => block.type === type);
}
