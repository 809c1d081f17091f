import { type ReactNode, useMemo, useState } from "react";
import { displayName, type Identity, identityOf } from "../../kube/identity.ts";
import { isObject, type JsonObject, objectAt, without } from "../../kube/json.ts";
import { patchBetween } from "../../kube/merge-patch.ts";
import { printYaml } from "../../kube/print-yaml.ts";
import { parseYaml } from "../../kube/yaml/read.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { Select, TextArea } from "../primitives/field.tsx";
import { useSession } from "../session/store.ts";
import { EventForm } from "./event-form.tsx";
import { deletion } from "./events.ts";
import { useLatestReconcile } from "./latest.ts";
import { identityKey, type Subject, subjectsOf } from "./subjects.ts";

const SERVER_FIELDS = ["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "ownerReferences"];
const NEW_OBJECT: Identity = { apiVersion: "v1", kind: "ConfigMap", namespace: "default", name: "new" };
/** Any other object can still be named in the text. */
const MOST_CHOICES = 500;

function named({ apiVersion, kind, namespace, name }: Identity, rest: JsonObject = {}): JsonObject {
  return {
    apiVersion,
    kind,
    ...rest,
    metadata: { ...(namespace && { namespace }), name, ...objectAt(rest, "metadata") },
  };
}

function editable(subject: Subject | undefined): JsonObject {
  if (!subject?.object) return named(subject?.identity ?? NEW_OBJECT);
  return { ...subject.object, metadata: without(objectAt(subject.object, "metadata") ?? {}, ...SERVER_FIELDS) };
}

function ObjectForm({ latest, initial }: { readonly latest: Reconcile; readonly initial?: Identity }): ReactNode {
  const trace = useSession((session) => session.trace);
  const subjects = useMemo(() => subjectsOf(latest, trace), [latest, trace]);
  const find = (key: string): Subject | undefined => subjects.find(({ identity }) => identityKey(identity) === key);
  const [subject, setSubject] = useState(initial ? find(identityKey(initial)) : subjects[0]);
  const [text, setText] = useState(() => printYaml(subject || !initial ? editable(subject) : named(initial)));
  const choices = subjects.filter((one, index) => index < MOST_CHOICES || one === subject || one.relation === "The XR");

  function choose(key: string): void {
    setSubject(find(key));
    setText(printYaml(editable(find(key))));
  }

  function compose(): { label: string; event: JsonObject } {
    const object = parseYaml(text, "YAML");
    if (!isObject(object)) throw new Error('The object must be a YAML mapping, such as "key: value".');
    const identity = identityOf(object);
    if (!identity.apiVersion || !identity.kind || !identity.name)
      throw new Error("The object needs an apiVersion, a kind and a metadata.name.");
    const same = subject?.object && identityKey(subject.identity) === identityKey(identity);
    const patch = same ? patchBetween(editable(subject), object) : object;
    if (Object.keys(patch).length === 0) throw new Error("The object is as it was. Change something in it first.");
    return {
      label: `${same ? "Changed" : "Applied"} ${displayName(identity)}`,
      event: { apply: named(identity, patch) },
    };
  }

  const remove = subject?.object && {
    action: "Delete it",
    compose: () => ({ label: `Deleted ${subject.label}`, event: deletion(subject.identity) }),
  };
  return (
    <EventForm
      title="Change an object"
      action={subject?.object ? "Apply the change" : "Create it"}
      compose={compose}
      other={remove}
    >
      <Select
        label="Object"
        value={subject ? identityKey(subject.identity) : ""}
        onChange={(event) => choose(event.target.value)}
      >
        {[...new Set(choices.map(({ relation }) => relation))].map((relation) => (
          <optgroup key={relation} label={relation}>
            {choices
              .filter((one) => one.relation === relation)
              .map(({ identity, label }) => (
                <option key={identityKey(identity)} value={identityKey(identity)}>
                  {label}
                </option>
              ))}
          </optgroup>
        ))}
        <option value="">Another object</option>
      </Select>
      <TextArea label="YAML" rows={12} value={text} onChange={(event) => setText(event.target.value)} />
    </EventForm>
  );
}

export function ObjectDialog({ initial }: { readonly initial?: Identity }): ReactNode {
  const latest = useLatestReconcile();
  return latest && <ObjectForm latest={latest} initial={initial} />;
}
