import { bytesOf, textOf } from "../../kube/go-string.ts";
import type { Locator } from "../../kube/source.ts";
import { awaitedOf } from "../sdk/guards.ts";
import { TemplateFault } from "./fault.ts";
import type { Output } from "./output.ts";
import { readOf } from "./reads.ts";
import type { Failure, Job, Rendering } from "./rendering.ts";
import type { Template } from "./template.ts";
import { unclosedAction } from "./unclosed.ts";

const SYNTAX_ERROR = /^error converting YAML to JSON: yaml: line (\d+):(.*)$/s;
const UNKNOWN_FUNCTION = /^function "([^"]+)" not defined/;
const NOT_CLOSED = /^unexpected (EOF|<define> in command)/;
const NEAR_BYTES = 80;
const QUOTED_ACTION = 200;

/** go-yaml counts these, which come from its parser and not its scanner, from line 0. */
const COUNTED_FROM_ZERO = /did not find expected (key|node content|'-' indicator|',' or|<document start>)/;
/** The scanner gives up on a key only once it has left the key's line. */
const NOTICED_LATER = /could not find expected ':'/;

/** Upstream's message for a failure, and its true place. */
export function faultOf(
  failure: Failure,
  {
    rendering,
    output,
    template,
    source,
  }: { rendering: Rendering; output: Output; template: Template; source: Job["source"] },
  input: Locator,
): TemplateFault {
  const { stage, message, cause = message, span, lines = { first: 1, last: 1 } } = failure;
  const range = span && template.locate(span);
  switch (stage) {
    case "parse": {
      const prefix = "invalid function input: cannot parse the provided templates";
      const opener = NOT_CLOSED.test(cause) ? unclosedAction(source.text, source.left, source.right) : undefined;
      const unknownFunction = UNKNOWN_FUNCTION.exec(cause)?.[1];
      return new TemplateFault(`${prefix}: ${message}`, {
        message: opener ? `${cause}: this ${opener.keyword} has no end` : cause,
        range: opener ? template.locate(opener.span) : range,
        unparsed: true,
        ...(unknownFunction && { unknownFunction }),
      });
    }
    case "options": {
      const prefix = "cannot apply template options: panic occurred while applying template options";
      return new TemplateFault(`${prefix}: ${message}`, { message, range: input.locate(["options"]) });
    }
    case "execute": {
      const { pipeline = "", reads = [], causes = [] } = failure;
      // Go names only the step of the pipeline that failed, which seldom says what was piped into it.
      const expression = pipeline.replace(/\s+/g, " ");
      return new TemplateFault(`cannot execute template: ${message}`, {
        message: cause,
        range,
        ...(!cause.includes(expression) && expression.length <= QUOTED_ACTION && { expression }),
        reads: awaitedOf(pipeline, range, reads.map(readOf)).filter(({ resource }) => resource),
        causes: causes.map(readOf),
      });
    }
    case "annotations": {
      const path = ["metadata", "annotations", ...(failure.annotation ? [failure.annotation] : [])];
      return new TemplateFault(message, { range: output.locatorOf(lines)(path), wantsString: true });
    }
    case "decode":
      return decodeFault(failure, rendering.documents.length, output);
  }
}

function decodeFault(
  { message, lines = { first: 1, last: 1 } }: Failure,
  decoded: number,
  output: Output,
): TemplateFault {
  const [, number, detail = ""] = SYNTAX_ERROR.exec(message) ?? [];
  if (number === undefined)
    return new TemplateFault(`cannot decode manifest: ${message}`, { range: output.locate(lines) });
  const [relative, problem] = [Number(number), detail.trim()];
  let line = Math.min(lines.last, lines.first - 1 + relative + (COUNTED_FROM_ZERO.test(problem) ? 1 : 0));
  if (NOTICED_LATER.test(problem)) line = lineWithoutColon(output.lines, lines.first, line);
  return new TemplateFault(
    `cannot decode manifest: ${misplaced(relative, problem, decoded, output.lines) ?? message}`,
    {
      message: `the rendered line \`${output.lines[line - 1]?.trim()}\` is not valid YAML: ${problem}`,
      range: output.locate({ first: line, last: line }),
    },
  );
}

function lineWithoutColon(lines: readonly string[], first: number, last: number): number {
  const index = lines.slice(first - 1, last).findLastIndex((line) => /^\s*[^\s#-]/.test(line) && !/:(\s|$)/.test(line));
  return index < 0 ? last : first + index;
}

/** Upstream counts from the wrong separator, so its line and excerpt often belong to the next document. */
function misplaced(relative: number, problem: string, decoded: number, lines: readonly string[]): string | undefined {
  const separators = lines.flatMap((line, index) => (index > 0 && line.trim() === "---" ? [index + 1] : []));
  const absolute = (separators[decoded] ?? separators.at(-1) ?? 1) + relative;
  const text = lines[absolute - 1]?.trim();
  if (text === undefined) return undefined;
  const bytes = bytesOf(text);
  const near = bytes.length > NEAR_BYTES ? `${textOf(bytes.subarray(0, NEAR_BYTES))}...` : text;
  const place = `line ${absolute} (document ${decoded + 1}, line ${relative})`;
  return `error converting YAML to JSON: yaml: ${place} near: '${near}': ${problem}`;
}
