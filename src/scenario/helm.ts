import { stringAt } from "../kube/json.ts";
import { InputError, type SourceDocument } from "../kube/source.ts";
import { countLines } from "../kube/text.ts";

const HELM_ACTION = /\{\{[^{}]{0,200}?(?<![\w)])\.(?:Values|Release|Chart|Files|Capabilities)\b/;
const ADVICE = "Run `helm template` on the chart, and use its output";
const UNRENDERED = `this is a Helm template that has not been rendered, so it is not YAML yet. ${ADVICE}`;

/** A YAML error, put in other words if template syntax is its cause. */
export function explainTemplateSyntax(error: InputError, text: string): InputError {
  if (!error.range) return error;
  const { file, line } = error.range;
  const isAtAction = text.split("\n")[line - 1]?.includes("{{");
  const action = text.search(HELM_ACTION);
  if (action !== -1)
    return new InputError(UNRENDERED, { file, line: isAtAction ? line : countLines(text, 0, action) + 1 });
  if (!isAtAction) return error;
  const hint = `If "{{" here is part of an inline template, indent it or quote it. If this is a Helm template: ${ADVICE}`;
  return new InputError(`${error.message}. ${hint}`, error.range);
}

const NEVER_TEMPLATED = [
  ["apiVersion"],
  ["metadata", "name"],
  ["metadata", "namespace"],
  ["spec", "compositeTypeRef", "apiVersion"],
  ["spec", "compositeTypeRef", "kind"],
];

/** A Helm template whose actions are all inside strings parses as YAML. */
export function refuseUnrendered(document: SourceDocument): void {
  const path = NEVER_TEMPLATED.find((each) => stringAt(document.object, ...each)?.includes("{{"));
  if (path)
    throw new InputError(`this is a Helm template that has not been rendered. ${ADVICE}`, document.locate(path));
}
