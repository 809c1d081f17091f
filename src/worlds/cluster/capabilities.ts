import { Failure } from "../../crossplane/failure.ts";
import { quote } from "../../kube/go-string.ts";
import { identityOf } from "../../kube/identity.ts";
import { listAt, stringAt } from "../../kube/json.ts";
import type { Store } from "./api/store.ts";

const REVISION = { apiVersion: "pkg.crossplane.io/v1", kind: "FunctionRevision" };

/** Capabilities are in a function's package, so only an active FunctionRevision in the scenario can tell them. */
export function checkOperationCapability(store: Store, functions: readonly string[]): void {
  for (const name of functions) {
    const revisions = store.list(REVISION, "", { "pkg.crossplane.io/package": name });
    const active = revisions.find((each) => stringAt(each, "spec", "desiredState") === "Active");
    const declared = listAt(active, "status", "capabilities").map((each) => String(each).toLowerCase());
    if (active === undefined || declared.includes("operation")) continue;
    const revision = quote(identityOf(active).name);
    throw new Failure(
      `function ${quote(name)} (active revision ${revision}) is missing required capabilities: operation`,
    );
  }
}
