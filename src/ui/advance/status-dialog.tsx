import { type ReactNode, useMemo, useState } from "react";
import { setField } from "../../kube/field-path/access.ts";
import { identityOf } from "../../kube/identity.ts";
import { type JsonObject, objectAt, own, stringAt } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { Select, TextArea, TextField } from "../primitives/field.tsx";
import { useSession } from "../session/store.ts";
import { type AwaitedField, awaitedFields } from "./awaited.ts";
import { EventForm } from "./event-form.tsx";
import { target } from "./events.ts";
import { fieldTypesOf } from "./field-types.ts";
import { useLatestReconcile } from "./latest.ts";
import { readyFields, unreadyStatus } from "./readiness.ts";
import { fieldValue, typedMapping } from "./typed-text.ts";

const SUGGESTED = new Map<string | undefined, string>(
  Object.entries({ integer: "1", number: "1", boolean: "true", array: "[]", object: "{}" }),
);

function StatusForm({ latest, initial }: { readonly latest: Reconcile; readonly initial?: string }): ReactNode {
  const awaited = awaitedFields(latest);
  const resources = sortedEntries(latest.composed);
  const existing = initial !== undefined && own(latest.composed, initial) ? initial : undefined;
  const [resource, setResource] = useState(existing ?? awaited[0]?.resource ?? resources[0]?.[0] ?? "");
  const [typed, setTyped] = useState<ReadonlyMap<string, string>>(new Map());
  const [status, setStatus] = useState("");
  const [details, setDetails] = useState("");
  const [ready, setReady] = useState<"true" | "false" | "">("true");
  const fields = awaited.filter((field) => field.resource === resource);
  const current = own(latest.composed, resource);
  const typeOf = useMemo(() => fieldTypesOf(current), [current]);
  const hasSecret = stringAt(current, "spec", "writeConnectionSecretToRef", "name") !== undefined;
  const textOf = ({ label, path }: AwaitedField): string =>
    typed.get(`${resource} ${label}`) ?? SUGGESTED.get(typeOf(path)) ?? `${resource}-${path.at(-1)}`;

  function compose(): { label: string; event: JsonObject } {
    const health = { true: objectAt(readyFields(current), "status"), false: unreadyStatus(current), "": {} }[ready];
    const written = typedMapping(status, "Status", (path) => typeOf(["status", ...path]));
    let object: JsonObject = { status: { ...health, ...written } };
    for (const field of fields.filter((one) => textOf(one) !== "")) {
      const value = fieldValue(textOf(field), typeOf(field.path), field.label);
      object = setField(object, field.path, value);
    }
    const parts = Object.entries({
      status: objectAt(object, "status") ?? {},
      annotations: objectAt(object, "metadata", "annotations") ?? {},
      connectionDetails: typedMapping(hasSecret ? details : "", "Connection details", () => "string"),
    }).filter(([, part]) => Object.keys(part).length > 0);
    if (parts.length === 0 && ready === "") throw new Error("There is nothing to set yet.");
    const subject = target(useSession.getState().trace, resource, latest.xr);
    const provider = { ...subject, ...(ready !== "" && { ready: ready === "true" }), ...Object.fromEntries(parts) };
    return { label: `Set the status of ${resource}`, event: { provider } };
  }

  const statusField = (
    <TextArea
      label="Status"
      hint="YAML, merged into the resource's status."
      rows={3}
      placeholder={"atProvider:\n  id: demo"}
      value={status}
      onChange={(event) => setStatus(event.target.value)}
    />
  );
  return (
    <EventForm title="Set status, as a provider would" action="Set status" compose={compose}>
      <Select label="Resource" value={resource} onChange={(event) => setResource(event.target.value)}>
        {resources.map(([name, object]) => (
          <option key={name} value={name}>
            {name} ({identityOf(object).kind})
          </option>
        ))}
      </Select>
      {fields.map((field) => (
        <TextField
          key={field.label}
          label={field.label}
          hint="Code is waiting for this. Clear it to leave it unset."
          value={textOf(field)}
          onChange={(event) => setTyped(new Map(typed).set(`${resource} ${field.label}`, event.target.value))}
        />
      ))}
      {fields.length === 0 && statusField}
      <Select
        label="Ready condition"
        value={ready}
        onChange={({ target: { value } }) => setReady(value === "true" || value === "false" ? value : "")}
      >
        <option value="true">Ready</option>
        <option value="false">Not ready</option>
        <option value="">Leave as it is</option>
      </Select>
      <details>
        <summary>More fields</summary>
        {fields.length > 0 && statusField}
        <TextArea
          label="Connection details"
          hint={
            hasSecret
              ? "YAML, with values in plain text."
              : "This resource has no spec.writeConnectionSecretToRef, so it has nowhere to write them."
          }
          disabled={!hasSecret}
          rows={2}
          placeholder="password: secret"
          value={details}
          onChange={(event) => setDetails(event.target.value)}
        />
      </details>
    </EventForm>
  );
}

export function StatusDialog({ initial }: { readonly initial?: string }): ReactNode {
  const latest = useLatestReconcile();
  return latest && <StatusForm latest={latest} initial={initial} />;
}
