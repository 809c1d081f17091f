import { record } from "../../functions/recorded/record.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { ScenarioError } from "../../run/problem.ts";
import { loadScenario } from "../../scenario/load.ts";
import { mayRunKcl } from "../../scenario/recorded.ts";
import type { Overrides } from "../../scenario/scenario.ts";
import { encodeLink, lengthWarnings, linkUrl } from "../../scenario/sharing/link.ts";
import { outgoingLink } from "../../scenario/sharing/outgoing.ts";
import { redactSecrets } from "../../scenario/sharing/redact.ts";
import { type Addresses, namedAddresses } from "../grpc/addresses.ts";
import { readSource, type Source, type SourceFlags } from "../source.ts";
import { withEvaluation } from "../supervision.ts";
import { print, tell } from "../terminal/output.ts";

export interface LinkFlags extends SourceFlags {
  readonly base: string;
  readonly keepSecrets?: boolean;
  readonly function: readonly string[];
}

/** What the reader cannot run: the functions at these addresses, and KCL. */
async function recordingsFor(files: Files, overrides: Overrides, addresses: Addresses): Promise<Files> {
  const hasKcl = mayRunKcl(files);
  if (addresses.size === 0 && !hasKcl) return new Map();
  return withEvaluation(async (evaluation) => {
    const remote = addresses.size > 0 ? record(await evaluation.trace(files, overrides, addresses)) : [];
    const kcl = hasKcl ? (await evaluation.perform({ type: "record-kcl", overrides }, files, addresses)).recording : [];
    return new Map([...remote, ...kcl]);
  });
}

export async function link(source: string, flags: LinkFlags): Promise<void> {
  await printLink(await readSource(source, flags), flags);
}

export async function printLink({ files, pinned: overrides }: Source, flags: LinkFlags): Promise<void> {
  if (!URL.canParse(flags.base))
    throw new InputError(`--base ${flags.base}: expected a URL, such as https://example.org/fixpoint/`);
  const loaded = loadScenario(files, overrides);
  if ("problem" in loaded) throw new ScenarioError(loaded.problem);
  const redact = !flags.keepSecrets;
  const { shared, secrets, hidden } = outgoingLink(files, { ...overrides, redact });

  // The functions get the redacted files, so that their answers hold nothing that was made from a secret.
  const addresses = namedAddresses(flags.function);
  const { example, world, crossplane } = shared;
  const recordings = await recordingsFor(shared.files, { example, world, crossplane }, addresses);
  const answers = redactSecrets(recordings, hidden);

  for (const { file, line, what } of redact ? [...secrets, ...answers.redacted] : [])
    tell(`redacted ${what} (--keep-secrets keeps it)`, { file, line });
  const carried = new Map([...shared.files, ...(redact ? answers.files : recordings)]);
  const url = linkUrl(flags.base, await encodeLink({ ...shared, files: carried }));
  for (const warning of lengthWarnings(url)) tell(warning);
  await print(`${url}\n`);
}
