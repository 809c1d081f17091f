import type { Files } from "../kube/source.ts";
import type { Run } from "../run/state.ts";
import type { Reconcile } from "../trace/trace.ts";
import { type Packed, Packer, Unpacker } from "./packing.ts";

/** A job's files. Null is a file that is the same as in the worker's last job. */
export type SentFiles = ReadonlyMap<string, string | null>;

export function filesToSend(files: Files, before: Files | undefined): SentFiles {
  return new Map([...files].map(([path, text]) => [path, before?.get(path) === text ? null : text]));
}

export function filesReceived(sent: SentFiles, before: Files | undefined): Files {
  return new Map([...sent].map(([path, text]) => [path, text ?? before?.get(path) ?? ""]));
}

/** A run that leaves out its first `known` reconciles, which the other side has. */
export interface SentRun {
  readonly run: Packed;
  readonly known: number;
}

export class RunSender {
  readonly #packer = new Packer();
  #last: { readonly list: readonly Reconcile[]; readonly length: number } | undefined;

  nextJob(): void {
    this.#packer.nextJob();
    this.#last = undefined;
  }

  send(run: Run): SentRun {
    if (!("trace" in run)) return { run: this.#packer.pack(run), known: 0 };
    const list = run.trace.reconciles;
    const known = list === this.#last?.list ? this.#last.length : 0;
    this.#last = { list, length: list.length };
    return { run: this.#packer.pack({ ...run, trace: { ...run.trace, reconciles: list.slice(known) } }), known };
  }
}

export class RunReceiver {
  readonly #unpacker = new Unpacker();
  #reconciles: Reconcile[] = [];

  nextJob(): void {
    this.#unpacker.nextJob();
  }

  receive(sent: SentRun): Run {
    const run = this.#unpacker.unpack<Run>(sent.run);
    if (!("trace" in run)) return run;
    if (sent.known === 0) this.#reconciles = [];
    for (const reconcile of run.trace.reconciles) this.#reconciles.push(reconcile);
    return { ...run, trace: { ...run.trace, reconciles: this.#reconciles } };
  }
}
