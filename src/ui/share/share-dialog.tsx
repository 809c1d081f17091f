import { type ReactNode, useEffect, useState } from "react";
import { version } from "../../../package.json";
import type { Files } from "../../kube/source.ts";
import { issueMarkdown } from "../../scenario/sharing/issue.ts";
import { lengthWarnings } from "../../scenario/sharing/link.ts";
import { Button } from "../primitives/button.tsx";
import { CopyButton } from "../primitives/copy-button.tsx";
import { Dialog } from "../primitives/dialog.tsx";
import { Checkbox, TextField } from "../primitives/field.tsx";
import { Notice } from "../primitives/notice.tsx";
import { explainFailure } from "../session/edit-files.ts";
import { isStale, useSession } from "../session/store.ts";
import { count, listed, place } from "../wording.ts";
import { DOWNLOADS, type Download, download } from "./downloads.ts";
import { type Parcel, packParcel } from "./parcel.ts";
import "./share-dialog.css";

const LISTED_SECRETS = 8;

function useParcel(redact: boolean): { parcel?: Parcel; failure?: string } {
  const [state, setState] = useState<{ parcel?: Parcel; failure?: string; redact?: boolean }>({});
  useEffect(() => {
    let newest = 0;
    async function pack(): Promise<void> {
      const number = ++newest;
      const packed = await packParcel(redact).then(
        (parcel) => ({ parcel }),
        (error: unknown) => ({ failure: explainFailure(error) }),
      );
      if (number === newest) setState({ ...packed, redact });
    }
    void pack();
    const stop = useSession.subscribe(
      ({ files, trace }, before) => (files !== before.files || trace !== before.trace) && pack(),
    );
    return () => {
      newest++;
      stop();
    };
  }, [redact]);
  // A link that was made with the other choice must not be copied in the meantime.
  return state.redact === redact ? state : {};
}

function Secrets({ secrets, redact }: { readonly secrets: Parcel["secrets"]; readonly redact: boolean }): ReactNode {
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

function Downloads({ files }: { readonly files: Files | undefined }): ReactNode {
  const [failure, setFailure] = useState<string>();
  function start(kind: Download): void {
    setFailure(undefined);
    if (files) download(kind, files).catch((error: unknown) => setFailure(explainFailure(error)));
  }
  return (
    <div className="share-downloads">
      {DOWNLOADS.map((kind) => (
        <div key={kind.label}>
          <Button disabled={!files} onClick={() => start(kind)}>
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
  const [redact, setRedact] = useState(true);
  const { parcel, failure } = useParcel(redact);
  const trace = useSession((session) => (isStale(session) ? undefined : session.trace));
  const url = parcel?.url ?? "";
  const paths = [...(parcel?.linked.keys() ?? [])];
  const issue = (): string => (parcel && trace ? issueMarkdown({ url, files: parcel.linked, trace, version }) : url);
  return (
    <Dialog
      title="Share"
      description="The link itself holds the files, the settings and your selection. Nothing is uploaded."
      onClose={onClose}
    >
      <TextField
        label="Link"
        readOnly
        value={url}
        onFocus={({ target }) => target.select()}
        hint={parcel ? `${count(url.length, "character")}, with ${listed(paths, 6)}` : "Making the link…"}
      />
      <div className="share-copy">
        <CopyButton variant="primary" label="Copy link" text={url} disabled={!parcel} />
        <CopyButton label="Copy as issue" text={issue} disabled={!parcel || !trace} />
        <Checkbox checked={redact} onChange={setRedact}>
          Redact secret values
        </Checkbox>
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
      {parcel && parcel.secrets.length > 0 && <Secrets secrets={parcel.secrets} redact={redact} />}
      <Downloads files={parcel?.files} />
    </Dialog>
  );
}
