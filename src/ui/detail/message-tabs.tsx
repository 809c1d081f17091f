import { type ReactNode, useEffect, useState } from "react";
import type { JsonObject } from "../../kube/json.ts";
import { jsonLines } from "../code/json-lines.ts";
import { Listing } from "../code/listing.tsx";
import { CopyButton } from "../primitives/copy-button.tsx";
import { Empty } from "../primitives/notice.tsx";
import type { SelectedPass } from "../session/selection.ts";
import { byteSize } from "../wording.ts";
import { FormSwitch, passName, Toolbar } from "./toolbar.tsx";

type Direction = "request" | "response";

const FORMS = [
  { value: "request", label: "Request" },
  { value: "response", label: "Response" },
] as const;

/** Encoding a large message takes long enough to be felt, so it waits for a pause in the typing. */
const PAUSE_MS = 250;

async function encodedSize(direction: Direction, message: JsonObject): Promise<number> {
  const [json, encoding] = await Promise.all([import("../../protocol/json.ts"), import("../../protocol/encoding.ts")]);
  return direction === "request"
    ? encoding.requestSize(json.requestFromJson(message))
    : encoding.responseSize(json.responseFromJson(message));
}

function Message({
  selected,
  direction,
  message,
}: {
  selected: SelectedPass;
  direction: Direction;
  message: JsonObject;
}): ReactNode {
  const [measured, setMeasured] = useState<{ readonly message: JsonObject; readonly bytes: number }>();
  useEffect(() => {
    // A log from a live cluster may hold a message that does not encode. It is then shown without a size.
    const measure = (): Promise<void> =>
      encodedSize(direction, message).then(
        (bytes) => setMeasured({ message, bytes }),
        () => {},
      );
    const timer = setTimeout(measure, PAUSE_MS);
    return () => clearTimeout(timer);
  }, [direction, message]);
  const cached = selected.pass.cached
    ? direction === "request"
      ? " that the cache answered,"
      : " from the cache,"
    : "";
  const size = measured?.message === message ? ` · ${byteSize(measured.bytes)} encoded` : "";
  return (
    <>
      <Toolbar caption={`${passName(selected)}: the ${direction}${cached} as protobuf JSON${size}`}>
        <FormSwitch forms={FORMS} value={direction} />
        <CopyButton iconOnly size="small" label="Copy as JSON" text={() => JSON.stringify(message, null, 2)} />
      </Toolbar>
      <Listing lines={() => jsonLines(message)} />
    </>
  );
}

export function RequestTab({ selected }: { readonly selected: SelectedPass }): ReactNode {
  return <Message selected={selected} direction="request" message={selected.pass.request} />;
}

export function ResponseTab({ selected }: { readonly selected: SelectedPass }): ReactNode {
  const { response, error } = selected.pass;
  if (response) return <Message selected={selected} direction="response" message={response} />;
  return (
    <>
      <Toolbar caption={passName(selected)}>
        <FormSwitch forms={FORMS} value="response" />
      </Toolbar>
      <Empty>The call failed, so there is no response. {error}</Empty>
    </>
  );
}
