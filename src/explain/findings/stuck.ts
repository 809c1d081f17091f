import { displayName, identityOf } from "../../kube/identity.ts";
import { own, valueAt } from "../../kube/json.ts";
import type { Files } from "../../kube/source.ts";
import type { SourceError } from "../../trace/notes.ts";
import { cellOf, desiredBefore, type Evidence, observedIn, type StepRun, stepRange } from "../evidence.ts";
import { linesOf } from "../lines.ts";
import { deliveredCount, isDeclared, lookupsOf } from "../lookups/lookups.ts";
import type { Occurrence, Report } from "../occurrence.ts";
import { errorsOf } from "./source-error.ts";

/** How CUE, HCL and templates spell a composed resource, and a field of the XR's status. */
const COMPOSED = /(?:observedResources|req\.resources?|observed\.resources)(?:\.|\[?\s*")([\w-]+)/;
const XR_STATUS = /(?:composite(?:\.resource)?\.|\$xr\.|"|\s)status\.([\w-]+)/;
const MISSING =
  /nil|no such field|no entry|incomplete|undefined field|not there|does not have|out of range|invalid value|zero Value|cannot be evaluated/;

const LONGEST_VALUE = 200;

interface Failure {
  readonly evidence: Evidence;
  readonly run: StepRun;
  readonly error: SourceError;
  /** The failing line, and the message. */
  readonly text: string;
}

/** Each gives the rest of the sentence "Step … fails". */
const DEADLOCKS = [onComposed, onRequirement, onOwnObject, onStatus];

export function* stuck(evidence: Evidence): Generator<Occurrence> {
  for (const run of evidence.steps.filter((each) => each.run.standing)) {
    const [error] = errorsOf(run);
    if (error && !error.unparsed)
      yield { key: `${run.step.name} ${error.message}`, standing: true, report: () => reportOf(evidence, run, error) };
  }
}

function reportOf(evidence: Evidence, run: StepRun, error: SourceError): Report | undefined {
  const text = `${failingLine(evidence.files, error)} ${error.message}`;
  const why = DEADLOCKS.map((find) => find({ evidence, run, error, text })).find((each) => each !== undefined);
  if (why === undefined) return undefined;
  const message = `Step "${run.step.name}" fails ${why}`;
  return { severity: "error", message, range: error.range ?? stepRange(run), cell: cellOf(run) };
}

/** The line, with each template variable replaced by what it was last given. */
function failingLine(files: Files, { range }: SourceError): string {
  const lines = linesOf(files, range && { file: range.file, line: 1, endLine: range.line });
  const variables = new Map<string, string>();
  const expand = (text: string): string => text.replaceAll(/\$\w+/g, (name) => variables.get(name) ?? name);
  for (const { text } of lines.slice(0, -1)) {
    const [, name, value] = /(\$\w+)\s*:?=([^}]*)\}/.exec(text) ?? [];
    if (name && value) variables.set(name, expand(value.replace(/-$/, "").trim()).slice(0, LONGEST_VALUE));
  }
  return expand(lines.at(-1)?.text ?? "");
}

function onComposed({ run, error, text }: Failure): string | undefined {
  const read = [...(error.reads ?? []).map(({ resource }) => resource?.name), COMPOSED.exec(text)?.[1]];
  const absent = read.find((name) => name !== undefined && !own(observedIn(run), name));
  if (absent === undefined) return undefined;
  const state = own(desiredBefore(run), absent) ? "is desired but does not exist yet" : "does not exist yet";
  return `because "${absent}" ${state}, and a failed pipeline applies nothing, so it never will. Retrying cannot help: guard this line against a missing resource.`;
}

function onRequirement({ evidence, run, error, text }: Failure): string | undefined {
  const { notes, request } = run.final;
  if (run.step.passes.length > 1 || !MISSING.test(error.message)) return undefined;
  // cuefn reads its requirements before it seeds any, which no guard cures.
  if (error.message.startsWith("out.requirements")) return undefined;
  const isHcl = run.step.builtIn === "function-hcl";
  // function-hcl does not look where Crossplane puts what it prefetched.
  const undelivered = (notes?.reads ?? []).filter(({ name }) =>
    isHcl ? !own(request.extraResources, name) : deliveredCount(run.final, name) === undefined,
  );
  const read =
    undelivered.find(({ range }) => range?.file === error.range?.file && range?.line === error.range?.line) ??
    undelivered.find(({ name }) => text.includes(`"${name}"`) || text.includes(`Resources.${name}`));
  if (!read || !isDeclared(evidence.files, run, read)) return undefined;
  const cure = isHcl ? "wrap the lookup in try()" : "guard this line against an empty lookup";
  return `on its first pass because it needs the requirement "${read.name}", which is fetched only after a pass that succeeds. Retrying cannot help: ${cure}.`;
}

/** It insists on looking up an object that an earlier step of the same pipeline composes. */
function onOwnObject({ run, error }: Failure): string | undefined {
  const desired = new Map(
    Object.entries(desiredBefore(run)).map(([name, { resource }]) => {
      const identity = identityOf(resource);
      return [`${identity.kind} ${identity.name}`, { name, identity }];
    }),
  );
  for (const [key, { kind, matchName }] of lookupsOf(run)) {
    const composed = desired.get(`${kind} ${matchName}`);
    if (!composed || own(observedIn(run), composed.name) || deliveredCount(run.final, key) !== 0) continue;
    if (!error.message.includes("not found") && !MISSING.test(error.message)) continue;
    return `because "${key}" does not find ${displayName(composed.identity)}, which this very pipeline composes as "${composed.name}", and a failed pipeline applies nothing. Retrying cannot help: make the lookup optional.`;
  }
  return undefined;
}

function onStatus({ run, error, text }: Failure): string | undefined {
  const field = /composite|\$xr\.|field path/i.test(text) ? XR_STATUS.exec(text)?.[1] : undefined;
  if (field === undefined || !MISSING.test(error.message)) return undefined;
  if (valueAt(run.final.request.observed?.composite?.resource, "status", field) !== undefined) return undefined;
  return `because the XR has no status.${field}, which only a pipeline that succeeds can write. Retrying cannot help: make the value optional.`;
}
