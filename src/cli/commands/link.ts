import { record } from "../../functions/recorded/record.ts";
import { InputError } from "../../kube/source.ts";
import { ScenarioError } from "../../run/problem.ts";
import { filesRead } from "../../scenario/files-read.ts";
import { loadScenario } from "../../scenario/load.ts";
import { encodeLink, lengthWarnings, linkUrl } from "../../scenario/sharing/link.ts";
import { redactSecrets } from "../../scenario/sharing/redact.ts";
import { namedAddresses } from "../grpc/addresses.ts";
import { readSource } from "../source.ts";
import { withEvaluation } from "../supervision.ts";
import { print, tell } from "../terminal/output.ts";

export interface LinkFlags {
  readonly base: string;
  readonly keepSecrets?: boolean;
  readonly function: readonly string[];
}

export async function link(source: string, flags: LinkFlags): Promise<void> {
  if (!URL.canParse(flags.base))
    throw new InputError(`--base ${flags.base}: expected a URL, such as https://example.org/fixpoint/`);
  const { files, pinned } = await readSource(source);
  const loaded = loadScenario(files, pinned);
  if ("problem" in loaded) throw new ScenarioError(loaded.problem);
  const read = new Set(filesRead(loaded.scenario));
  const carried = new Map([...files].filter(([path]) => read.has(path)));

  const addresses = namedAddresses(flags.function);
  if (addresses.size > 0) {
    const trace = await withEvaluation((evaluation) => evaluation.trace(files, pinned, addresses));
    for (const [path, text] of record(trace)) carried.set(path, text);
  }

  const shared = flags.keepSecrets ? { files: carried, redacted: [] } : redactSecrets(carried);
  for (const { file, line, what } of shared.redacted)
    tell(`redacted ${what} (--keep-secrets keeps it)`, { file, line });
  const { world, crossplane } = loaded.scenario.settings;
  const url = linkUrl(flags.base, await encodeLink({ files: shared.files, world, crossplane }));
  for (const warning of lengthWarnings(url)) tell(warning);
  await print(`${url}\n`);
}
