import { type FormEvent, type ReactNode, useId, useState } from "react";
import type { JsonObject } from "../../kube/json.ts";
import { Button } from "../primitives/button.tsx";
import { Dialog } from "../primitives/dialog.tsx";
import { Checkbox } from "../primitives/field.tsx";
import { Notice } from "../primitives/notice.tsx";
import { explainFailure } from "../session/edit-files.ts";
import { settingsFile } from "../session/examples.ts";
import { useSession } from "../session/store.ts";
import { clock } from "../wording.ts";
import { nextTime, writeEvent } from "./events.ts";
import { openEventDialog } from "./store.ts";
import "./event-form.css";

/** Reads the form as an event, or throws what is wrong with it. */
type Compose = () => { readonly label: string; readonly event: JsonObject };

interface EventFormProps {
  readonly title: string;
  readonly action: string;
  readonly compose: Compose;
  readonly other?: { readonly action: string; readonly compose: Compose };
  readonly children: ReactNode;
}

export function EventForm({ title, action, compose, other, children }: EventFormProps): ReactNode {
  const id = useId();
  const trace = useSession((session) => session.trace);
  const [missed, setMissed] = useState(false);
  const [failure, setFailure] = useState<string>();
  const [busy, setBusy] = useState(false);
  const close = (): void => openEventDialog(undefined);

  async function add(submission: FormEvent, read: Compose): Promise<void> {
    submission.preventDefault();
    if (busy) return;
    setBusy(true);
    try {
      const { label, event } = read();
      await writeEvent(label, missed ? { missed, ...event } : event, "form");
      close();
    } catch (error) {
      setFailure(explainFailure(error));
      setBusy(false);
    }
  }

  const footer = (
    <>
      {other && (
        <Button className="event-form-other" onClick={(click) => add(click, other.compose)}>
          {other.action}
        </Button>
      )}
      <Button variant="ghost" onClick={close}>
        Cancel
      </Button>
      <Button variant="primary" type="submit" form={id} aria-busy={busy}>
        {action}
      </Button>
    </>
  );
  const description = `Adds an event at ${clock(trace ? nextTime(trace) : 0)} to the timeline in ${settingsFile()}.`;
  return (
    <Dialog title={title} description={description} footer={footer} onClose={close}>
      <form id={id} className="event-form" onSubmit={(submission) => add(submission, compose)}>
        {children}
        <Checkbox checked={missed} onChange={setMissed}>
          No watch hears it
        </Checkbox>
        {failure !== undefined && (
          <Notice tone="bad" role="alert">
            {failure}
          </Notice>
        )}
      </form>
    </Dialog>
  );
}
