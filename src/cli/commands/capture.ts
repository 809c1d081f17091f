import { InputError } from "../../kube/source.ts";
import { redactSecrets } from "../../scenario/sharing/redact.ts";
import { captureComposite } from "../capture/capture.ts";
import { folderOf } from "../capture/folder.ts";
import { Kubectl } from "../capture/kubectl.ts";
import { LiveCluster } from "../capture/live-cluster.ts";
import { writeIntoEmpty } from "../disk/write.ts";
import { namedAddresses } from "../grpc/addresses.ts";
import { withEvaluation } from "../supervision.ts";
import { tell } from "../terminal/output.ts";
import { type LinkFlags, printLink } from "./link.ts";

export interface CaptureFlags extends LinkFlags {
  readonly namespace?: string;
  readonly context?: string;
}

export async function capture(object: string, folder: string | undefined, flags: CaptureFlags): Promise<void> {
  const [, resource, name] = /^([^/,]+)\/([^/]+)$/.exec(object) ?? [];
  if (!resource || !name) throw new InputError(`${object}: expected KIND/NAME, such as xnetwork/prod`);
  const addresses = namedAddresses(flags.function);
  const cluster = new LiveCluster(new Kubectl(flags.context));
  const captured = await withEvaluation((evaluation) =>
    captureComposite(cluster, { resource, name, namespace: flags.namespace }, (files) =>
      evaluation.trace(files, {}, addresses),
    ),
  );

  const whole = folderOf(captured);
  const redaction = flags.keepSecrets ? { files: whole, redacted: [] } : redactSecrets(whole);
  if (folder === undefined) await printLink({ files: whole, pinned: {}, isFolder: true }, flags);
  else {
    writeIntoEmpty(folder, redaction.files);
    for (const { file, line, what } of redaction.redacted)
      tell(`redacted ${what} (--keep-secrets keeps it)`, { file, line });
    tell(`wrote ${redaction.files.size} files to ${folder}`);
  }
  for (const gap of captured.gaps) tell(gap);
  if (captured.gaps.length > 0) process.exitCode = 1;
}
