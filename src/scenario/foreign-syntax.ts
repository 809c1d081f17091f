import { stringAt } from "../kube/json.ts";
import { InputError, type SourceDocument } from "../kube/source.ts";
import { countLines } from "../kube/text.ts";

const HELM_ACTION = /\{\{[^{}]{0,200}?(?<![\w)])\.(?:Values|Release|Chart|Files|Capabilities)\b/;
const ADVICE = "Run `helm template` on the chart, and use its output";
const UNRENDERED = `this is a Helm template that has not been rendered, so it is not YAML yet. ${ADVICE}`;

/** A YAML error, put in other words if template syntax is its cause. */
function explainTemplateSyntax(error: InputError, text: string): InputError {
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

const ODD_SPACE = /[\u00a0\u2000-\u200b\u202f\u3000]/;
const ODD_SPACE_ADVICE =
  "this line has a no-break or other unusual space, as text copied from a web page may; replace it with a plain space";

/** A YAML error, put in other words where the text shows where it came from. */
export function explainSyntax(error: InputError, text: string): InputError {
  if (!error.range) return error;
  const lines = text.split("\n");
  const fence = lines.findIndex((line) => line.startsWith("```"));
  if (fence !== -1)
    return new InputError("this is a Markdown code fence, which is not YAML; remove it", {
      file: error.range.file,
      line: fence + 1,
    });
  // A key with such a space after its colon is plain text, which only the next line shows to be wrong.
  const { file, line } = error.range;
  const odd = [line, line - 1].find((each) => ODD_SPACE.test(lines[each - 1] ?? ""));
  return odd ? new InputError(ODD_SPACE_ADVICE, { file, line: odd }) : explainTemplateSyntax(error, text);
}

/** Lines that are indented with such spaces parse, but as keys of the top of the object. */
export function refuseOddIndent(document: SourceDocument): void {
  const key = Object.keys(document.object).find((each) => ODD_SPACE.test(each));
  if (key !== undefined) throw new InputError(ODD_SPACE_ADVICE, document.locate([key]));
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
