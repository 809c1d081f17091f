import { type ReactNode, useEffect, useState } from "react";
import { version } from "../../../package.json";
import { baseName } from "../../scenario/paths.ts";
import { issueMarkdown } from "../../scenario/sharing/issue.ts";
import { lengthWarnings } from "../../scenario/sharing/link.ts";
import { Button } from "../primitives/button.tsx";
import { CopyButton } from "../primitives/copy-button.tsx";
import { Dialog } from "../primitives/dialog.tsx";
import { Checkbox, TextField } from "../primitives/field.tsx";
import { Notice } from "../primitives/notice.tsx";
import { explainFailure } from "../session/edit-files.ts";
import { useSession } from "../session/store.ts";
import { count, listed, place } from "../wording.ts";
import { useWorkspace } from "../workspace/store.ts";
import { DOWNLOADS, type Download, download } from "./downloads.ts";
import { type Choices, packShareable, type Shareable, type SharedRun } from "./shareable.ts";
import { UnusedFiles } from "./unused-files.tsx";
import "./share-dialog.css";

const LISTED_SECRETS = 8;

interface Packed {
  readonly choices?: Choices;
  readonly shareable?: Shareable;
  readonly run?: SharedRun;
  readonly failure?: string;
}

function useShareable(choices: Choices): Packed {
  const [packed, setPacked] = useState<Packed>({});
  const files = useWorkspace((workspace) => workspace.files);
  // The first run tells which example is open, and whether it calls a function whose answers must go along.
  const hasRun = useSession(({ trace, problem }) => trace !== undefined || problem !== undefined);
  useEffect(() => {
    if (files.size === 0 || !hasRun) return;
    const superseded = new AbortController();
    const show = (news: Packed): unknown => superseded.signal.aborted || setPacked({ ...news, choices });
    packShareable(choices, superseded.signal)
      .then(async (shareable) => {
        show({ shareable });
        show({ shareable, run: await shareable.run });
      })
      .catch((error: unknown) => show({ failure: explainFailure(error) }));
    return () => superseded.abort();
  }, [choices, files, hasRun]);
  return packed;
}

function Secrets({ secrets, redact }: { readonly secrets: Shareable["secrets"]; readonly redact: boolean }): ReactNode {
  const lines = [...new Set(secrets.map((secret) => `${secret.what} (${place(secret)})`))];
  return (
    <Notice tone={redact ? "neutral" : "warn"}>
      {redact
        ? "Redacted, so the reader's passes may differ from yours:"
        : "Anyone who gets the link or the files can read:"}
      <ul className="share-secrets">
        {lines.slice(0, LISTED_SECRETS).map((line) => (
          <li key={line}>{line}</li>
        ))}
      </ul>
      {lines.length > LISTED_SECRETS && (
        <details>
          <summary>And {lines.length - LISTED_SECRETS} more</summary>
          <pre>{lines.slice(LISTED_SECRETS).join("\n")}</pre>
        </details>
      )}
    </Notice>
  );
}

function Downloads({ shareable }: { readonly shareable: Shareable | undefined }): ReactNode {
  const [failure, setFailure] = useState<string>();
  function start(kind: Download): void {
    setFailure(undefined);
    if (shareable) download(kind, shareable).catch((error: unknown) => setFailure(explainFailure(error)));
  }
  return (
    <div className="share-downloads">
      {DOWNLOADS.map((kind) => (
        <div key={kind.label}>
          <Button disabled={!shareable} onClick={() => start(kind)}>
            {kind.label}
          </Button>
          <span className="muted">{kind.description}</span>
        </div>
      ))}
      {failure && (
        <Notice tone="bad" role="alert">
          {failure}
        </Notice>
      )}
    </div>
  );
}

export default function ShareDialog({ onClose }: { readonly onClose: () => void }): ReactNode {
  const [choices, setChoices] = useState<Choices>({ redact: true, withBaseline: false, included: new Set() });
  const { redact, withBaseline, included } = choices;
  const packed = useShareable(choices);
  // What was made with other choices must not be copied in the meantime.
  const { shareable, run, failure }: Packed = packed.choices === choices ? packed : {};
  const url = shareable?.url ?? "";
  const names = [...(shareable?.shared.files.keys() ?? [])].map(baseName);
  const issue = (): string =>
    shareable && run ? issueMarkdown({ url, files: shareable.shared.files, run, version }) : url;
  return (
    <Dialog
      title="Share"
      description="The link itself holds this example, its settings and your selection. Nothing is uploaded."
      onClose={onClose}
    >
      <TextField
        label="Link"
        readOnly
        value={url}
        onFocus={({ target }) => target.select()}
        hint={shareable ? `${count(url.length, "character")}, with ${listed(names, 3)}` : "Making the link…"}
      />
      <div className="share-copy">
        <CopyButton variant="primary" label="Copy link" text={url} disabled={!shareable} />
        <CopyButton label="Copy as issue" text={issue} disabled={!run} />
      </div>
      <div className="share-choices">
        <Checkbox checked={redact} onChange={(on) => setChoices({ ...choices, redact: on })}>
          Redact secret values
        </Checkbox>
        {packed.shareable?.hasBaseline && (
          <Checkbox checked={withBaseline} onChange={(on) => setChoices({ ...choices, withBaseline: on })}>
            Include the baseline, for Review
          </Checkbox>
        )}
      </div>
      {failure && (
        <Notice tone="bad" role="alert">
          {failure}
        </Notice>
      )}
      {lengthWarnings(url).map((warning) => (
        <Notice key={warning} tone="warn">
          {warning}
        </Notice>
      ))}
      {shareable && shareable.secrets.length > 0 && <Secrets secrets={shareable.secrets} redact={redact} />}
      <Downloads shareable={shareable} />
      <UnusedFiles
        paths={packed.shareable?.download.unused ?? []}
        included={included}
        onChange={(chosen) => setChoices({ ...choices, included: chosen })}
      />
    </Dialog>
  );
}
