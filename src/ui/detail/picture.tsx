import { Eye, EyeOff } from "lucide-react";
import type { ReactNode } from "react";
import { conditionOf } from "../../kube/conditions.ts";
import { type Identity, identityOf, type Kind } from "../../kube/identity.ts";
import { isObject, type JsonObject, listAt, stringAt } from "../../kube/json.ts";
import { sortedEntries } from "../../kube/order.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { ObjectMenu } from "../advance/object-menu.tsx";
import { receivedRow } from "../passes/received-row.ts";
import { askedFor } from "../passes/requirements-row.ts";
import { Badge } from "../primitives/badge.tsx";
import { keyed, useCapped } from "../primitives/capped.tsx";
import "./picture.css";

interface Node {
  readonly name: string;
  readonly text: string;
  readonly identity: Identity;
  readonly badge?: ReactNode;
  readonly resource?: string;
  readonly missing?: boolean;
}

function lookupBadge(denied: boolean, none: boolean, found: number): ReactNode {
  if (denied) return <Badge tone="bad">denied</Badge>;
  return none ? <Badge tone="warn">none found</Badge> : found > 1 && <Badge>{found} found</Badge>;
}

function requiredNodes({ steps }: Reconcile): Node[] {
  return steps.flatMap((step) => {
    const pass = step.passes.at(-1);
    if (!pass) return [];
    const [asked, received] = [askedFor(pass), receivedRow.entries(pass, step, 0)];
    return [...new Set([...asked.keys(), ...(received?.keys() ?? [])])].map((name) => {
      const { value: selector, text = "" } = asked.get(name) ?? {};
      const objects = listAt(received?.get(name)?.value).filter(isObject);
      const [apiVersion = "", kind = "", namespace = "", wanted = ""] = [
        "apiVersion",
        "kind",
        "namespace",
        "matchName",
      ].map((field) => stringAt(selector, field));
      const identity = objects[0] ? identityOf(objects[0]) : { apiVersion, kind, namespace, name: wanted };
      const denied = pass.fetched.some((fetch) => fetch.key === name && fetch.denied);
      const none = received?.get(name)?.nothing?.type === "none";
      const badge = lookupBadge(denied, none, objects.length);
      return { name, text: text || (received?.get(name)?.text ?? ""), identity, badge, missing: objects.length === 0 };
    });
  });
}

function readyBadge(object: JsonObject | null): ReactNode {
  const status = conditionOf(object, "Ready")?.status;
  return (
    status && <Badge tone={status === "True" ? "good" : "neutral"}>{status === "True" ? "Ready" : "not Ready"}</Badge>
  );
}

function composedNodes({ composed }: Reconcile): Node[] {
  return sortedEntries(composed).map(([name, object]) => {
    const identity = identityOf(object);
    return { name, text: `${identity.kind} ${identity.name}`, identity, badge: readyBadge(object), resource: name };
  });
}

function Side({
  title,
  nodes,
  watches,
}: {
  title: "Requires" | "Composes";
  nodes: readonly Node[];
  watches?: readonly Kind[];
}): ReactNode {
  const [shown, more] = useCapped(nodes, 12);
  const watched = new Set(watches?.map(({ apiVersion, kind }) => `${apiVersion} ${kind}`));
  return (
    <div className="picture-side" data-side={title}>
      <h3>{title}</h3>
      {nodes.length === 0 && <p className="muted">Nothing</p>}
      <ul className="plain-list">
        {keyed(shown).map(({ key, item: { name, text, identity, badge, resource, missing } }) => {
          const heard = watched.has(`${identity.apiVersion} ${identity.kind}`);
          const [Icon, label] = heard ? [Eye, "Its kind is watched"] : [EyeOff, "Its kind is not watched"];
          return (
            <li key={key}>
              <div className="node">
                <div>
                  <code>{name}</code> {badge}
                  <p className="muted">{text}</p>
                </div>
                {watches && (
                  <span className="node-watch toned" data-tone={heard ? "accent" : "warn"} title={label}>
                    <Icon role="img" aria-label={label} />
                  </span>
                )}
                {identity.kind && <ObjectMenu identity={identity} resource={resource} missing={missing} />}
              </div>
            </li>
          );
        })}
      </ul>
      {more}
    </div>
  );
}

/** The XR, between what it requires and what it composes. */
export function Picture({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const watches = reconcile.controller?.watches;
  return (
    <div className="picture-frame">
      <div className="picture">
        <Side title="Requires" nodes={requiredNodes(reconcile)} watches={watches} />
        <div className="node picture-xr">
          <div>
            <code>{reconcile.xrKind.kind}</code>{" "}
            {reconcile.composite ? readyBadge(reconcile.composite) : <Badge tone="bad">gone</Badge>}
            <p className="muted">{reconcile.xr}</p>
          </div>
        </div>
        <Side title="Composes" nodes={composedNodes(reconcile)} watches={watches} />
      </div>
    </div>
  );
}
