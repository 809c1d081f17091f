import { examples } from "virtual:examples";
import type { ReactNode } from "react";
import { baseName } from "../../scenario/paths.ts";
import { keyed } from "../primitives/capped.tsx";
import { useExamples } from "../session/examples.ts";
import { PlaceLink } from "../session/place-link.tsx";
import { useWorkspace } from "../workspace/store.ts";

/** A description comes from a README, where code is in backticks. */
function withCode(text: string): ReactNode {
  return keyed(text.split("`")).map(({ key, item }) => (key % 2 === 1 ? <code key={key}>{item}</code> : item));
}

/** What is open: an example of the gallery, or one of a repository's. */
export function Introduction(): ReactNode {
  const entry = useWorkspace(
    ({ origin }) => origin.type === "example" && examples.find(({ id }) => id === origin.name),
  );
  const open = useExamples((state) => state.list.length > 1 && state.open);
  if (!entry && !open) return null;
  return (
    <div className="introduction">
      {entry && (
        <p>
          <strong>{entry.title}.</strong> {withCode(entry.summary)}
        </p>
      )}
      {open && (
        <p>
          <strong>{open.title}</strong>
          {" · "}
          <PlaceLink range={{ file: open.xr, line: open.line }} label={open.kind || baseName(open.xr)} />
          {open.composition !== undefined && (
            <>
              {" · "}
              <PlaceLink range={{ file: open.composition, line: 1 }} label="Composition" />
            </>
          )}
        </p>
      )}
    </div>
  );
}
