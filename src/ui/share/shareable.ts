import { diffLines } from "diff";
import { isObject, type Json } from "../../kube/json.ts";
import type { Files } from "../../kube/source.ts";
import { mayRunKcl } from "../../scenario/recorded.ts";
import { encodeLink, linkUrl, type Shared } from "../../scenario/sharing/link.ts";
import type { OutgoingDownload, OutgoingLink } from "../../scenario/sharing/outgoing.ts";
import { redactSecrets, secretValues } from "../../scenario/sharing/redact.ts";
import type { Removed } from "../../scenario/sharing/removed.ts";
import { secretMask } from "../../scenario/sharing/secret-copies.ts";
import type { Trace } from "../../trace/trace.ts";
import { recordingsOf } from "../../worker/client.ts";
import { selectedLine } from "../editor/tabs.ts";
import { explainFailure } from "../session/edit-files.ts";
import { resultOf, traceOf } from "../session/engines.ts";
import { useExamples } from "../session/examples.ts";
import { kclWithheld } from "../session/kcl.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";

export interface Choices {
  readonly redact: boolean;
  /** The link carries the baseline too. */
  readonly withBaseline: boolean;
  /** Imported files that no example reads, and that the user wants in the downloads. */
  readonly included: ReadonlySet<string>;
}

export type SharedRun = { readonly trace: Trace } | { readonly problem: string };

/** Everything that the dialog hands out. */
export interface Shareable {
  readonly url: string;
  readonly shared: Shared;
  /** The example's files differ from those of the baseline, so there is one to carry. */
  readonly hasBaseline: boolean;
  readonly download: OutgoingDownload;
  readonly secrets: readonly Removed[];
  /** A run of the link's files, which is what its reader will see. */
  readonly run: Promise<SharedRun>;
}

/** The selected line, counted in the text as the link carries it. */
function lineIn(carried: Files, own: Files): Shared["line"] {
  const selected = selectedLine();
  const [before, after] = [own.get(selected?.file ?? ""), carried.get(selected?.file ?? "")];
  if (!selected || before === undefined || after === undefined) return undefined;
  let [from, to] = [1, 1];
  for (const { added, removed, count } of diffLines(before, after, { maxEditLength: 500, stripTrailingCr: true }) ??
    []) {
    if (!added && from + count > selected.line) return { ...selected, line: removed ? to : to + selected.line - from };
    if (!added) from += count;
    if (!removed) to += count;
  }
  return { ...selected, line: Math.min(selected.line, after.split("\n").length) };
}

function runOf({ files, example }: Shared, signal: AbortSignal): Promise<SharedRun> {
  return traceOf(files, { example }, signal).then(
    (trace) => ({ trace }),
    (error: unknown) => ({ problem: explainFailure(error) }),
  );
}

/** What functions outside the page answer to the link's files, for a reader who does not have those functions. */
async function answersTo(running: Promise<SharedRun>, { hidden }: OutgoingLink, redact: boolean) {
  const run = await running;
  const recordings = await recordingsOf("trace" in run ? run.trace : undefined);
  const { files, redacted } = redactSecrets(recordings, hidden);
  if (!redact) return { recordings, redacted, run: running };
  // A function may have made up a password of its own.
  const masked: SharedRun = JSON.parse(secretMask(secretValues(recordings))(JSON.stringify(run)));
  return { recordings: files, redacted, run: Promise.resolve(masked) };
}

/** What the link's KCL gives, for a reader who has no engine. KCL that cannot run here keeps the recording that it has. */
async function kclCallsOf({ shared: { files, example }, hidden }: OutgoingLink, redact: boolean, signal: AbortSignal) {
  const task = { type: "record-kcl", overrides: { example } } as const;
  // A run that ends at a limit leaves no recording, and the link is still worth having.
  const made =
    mayRunKcl(files) && !kclWithheld() ? await resultOf(task, files, signal).catch(() => undefined) : undefined;
  const recording: Files = made?.recording ?? new Map();
  return { ...redactSecrets(recording, hidden), ...(!redact && { files: recording }) };
}

/** The baseline with its own KCL recording, so that the reader can run it too. */
async function baselineOf(link: OutgoingLink, redact: boolean, signal: AbortSignal) {
  const files = link.shared.baseline;
  if (!files) return undefined;
  const kcl = await kclCallsOf({ ...link, shared: { ...link.shared, files } }, redact, signal);
  const secrets = link.baselineSecrets.map((each) => ({ ...each, what: `in the baseline, ${each.what}` }));
  return { files: [...files, ...kcl.files], secrets };
}

export async function packShareable(
  { redact, withBaseline, included }: Choices,
  signal: AbortSignal,
): Promise<Shareable> {
  const { files, imported, baseline } = useWorkspace.getState();
  const { trace, selection } = useSession.getState();
  const example = useExamples.getState().open?.id;
  const request = { redact, included, imported, baseline, example };
  const { link, download } = await resultOf({ type: "share", request }, files, signal);
  const kcl = await kclCallsOf(link, redact, signal);
  const running = runOf(link.shared, signal);
  const { recordings, redacted, run } =
    (await recordingsOf(trace)).size > 0
      ? await answersTo(running, link, redact)
      : { recordings: [], redacted: [], run: running };
  const chosen: Json = JSON.parse(secretMask(link.hidden)(JSON.stringify(selection)));
  const earlier = withBaseline ? await baselineOf(link, redact, signal) : undefined;
  const shared = {
    ...link.shared,
    files: new Map([...link.shared.files, ...recordings, ...kcl.files]),
    baseline: earlier && new Map([...earlier.files, ...recordings]),
    selection: isObject(chosen) ? chosen : undefined,
    line: lineIn(link.shared.files, files),
  };
  return {
    url: linkUrl(location.origin + location.pathname, await encodeLink(shared)),
    shared,
    hasBaseline: link.shared.baseline !== undefined,
    download: { ...download, files: new Map([...download.files, ...recordings]) },
    secrets: [...download.secrets, ...redacted, ...kcl.redacted, ...(earlier?.secrets ?? [])],
    run,
  };
}
