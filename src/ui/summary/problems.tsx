import { X } from "lucide-react";
import type { ReactNode } from "react";
import { handWrittenResponse, skipFunction } from "../../scenario/recorded.ts";
import type { Problem } from "../../scenario/scenario.ts";
import { Button, IconButton } from "../primitives/button.tsx";
import { Notice } from "../primitives/notice.tsx";
import { kclWithheld } from "../session/kcl.ts";
import { PlaceLink } from "../session/place-link.tsx";
import { useSession } from "../session/store.ts";
import { useView } from "../session/view.ts";
import { useWorkspace } from "../workspace/store.ts";
import { KclNotice, RunKclButton } from "./kcl-notice.tsx";

function StandIns({ name }: { readonly name: string }): ReactNode {
  const { edit, reveal } = useWorkspace.getState();
  function writeResponse(): void {
    const response = handWrittenResponse(name);
    edit([response], `Added a response for ${name}`);
    reveal({ file: response.file, line: 1 });
  }
  return (
    <>
      <Button size="small" onClick={() => edit([skipFunction(name)], `Skipped ${name}`)}>
        Skip this function
      </Button>
      <Button size="small" onClick={writeResponse}>
        Write its response by hand
      </Button>
    </>
  );
}

function ProblemNotice({ message, range, unknownFunction }: Problem): ReactNode {
  const [first, ...rest] = message.split("\n");
  return (
    <Notice tone="bad" role="alert">
      {range && (
        <>
          <PlaceLink range={range} />
          {": "}
        </>
      )}
      {first}
      {rest.length > 0 && <pre className="problem-detail">{rest.join("\n")}</pre>}
      <div className="problem-actions">
        {unknownFunction !== undefined && <StandIns name={unknownFunction} />}
        {message === kclWithheld() && <RunKclButton />}
      </div>
    </Notice>
  );
}

/** Whatever keeps the passes below from being the whole truth about the files. */
export function Problems(): ReactNode {
  const problem = useSession((session) => session.problem ?? session.unparsed);
  const limit = useSession((session) => session.trace?.cutShort?.limit);
  return (
    <>
      {problem && <ProblemNotice {...problem} />}
      {!problem && <KclNotice />}
      {!problem && limit !== undefined && (
        <Notice tone="warn" role="alert">
          The run was cut short: {limit}. What ran before that is kept, and the next edit starts afresh.
        </Notice>
      )}
    </>
  );
}

export function Refusal(): ReactNode {
  const refusal = useView((view) => view.refusal);
  if (refusal === undefined) return null;
  const dismiss = (
    <IconButton size="small" icon={X} label="Dismiss" onClick={() => useView.setState({ refusal: undefined })} />
  );
  return (
    <Notice tone="warn" role="alert" actions={dismiss}>
      {refusal}
    </Notice>
  );
}
