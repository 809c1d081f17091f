import { INPUT_LINE, indent, stepOf } from "./call.ts";

/** The line of composition.yaml that holds this line of an inline template. */
export const fileLine = (line) => INPUT_LINE + 2 + line;

export const inlineInput = (template, more = "") =>
  `source: Inline\ninline:\n  template: |\n${indent(template, 4)}\n${more}`;

export async function renderInline(template, request = {}, more = "") {
  return (await stepOf("function-go-templating", inlineInput(template, more))).call(request);
}

export const special = (kind, rest) =>
  `apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1\nkind: ${kind}\n${rest}`;

/** Four lines. */
export const named = (name) => `kind: Bucket\nmetadata:\n  annotations:\n    {{ setResourceNameAnnotation "${name}" }}`;
