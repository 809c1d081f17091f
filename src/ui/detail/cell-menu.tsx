import type { ReactNode } from "react";
import { identityOf } from "../../kube/identity.ts";
import { isObject, listAt, own, stringAt } from "../../kube/json.ts";
import { ObjectMenu } from "../advance/object-menu.tsx";
import { askedFor } from "../passes/requirements-row.ts";
import type { SelectedPass } from "../session/selection.ts";
import { useSession } from "../session/store.ts";
import type { CellEntry } from "./cells.ts";

/** The event menu of the object that the selected cell is about, if it is about one. */
export function CellMenu({
  cell: { reader, key, entry },
  selected,
}: {
  cell: CellEntry;
  selected: SelectedPass;
}): ReactNode {
  const composed = useSession((session) => own(session.reconcile?.composed, key));
  if (reader.row === "desired") return composed && <ObjectMenu identity={identityOf(composed)} resource={key} />;
  if (reader.row !== "received" && reader.row !== "fetched") return null;
  const [first, ...others] = listAt(entry.value).filter(isObject).map(identityOf);
  if (first) return <ObjectMenu identity={first} others={others} />;
  const selector = askedFor(selected.pass).get(key)?.value;
  const [apiVersion = "", kind = "", namespace = "", name = ""] = ["apiVersion", "kind", "namespace", "matchName"].map(
    (field) => stringAt(selector, field),
  );
  return kind && <ObjectMenu identity={{ apiVersion, kind, namespace, name }} missing />;
}
