import type { ReactNode } from "react";
import { valueAt } from "../../kube/json.ts";
import { outputsOf } from "../../trace/operations.ts";
import type { Reconcile } from "../../trace/trace.ts";
import { YamlView } from "../code/yaml-view.tsx";
import { Fact, Facts } from "./facts.tsx";

/** Where an Operation came from, how often it has failed, and what its steps returned. */
export function OperationFacts({ reconcile }: { readonly reconcile: Reconcile }): ReactNode {
  const { operation, composite } = reconcile;
  const failures = valueAt(composite, "status", "failures");
  return (
    <>
      {(operation?.createdBy !== undefined || failures !== undefined) && (
        <Facts title={`Operation ${reconcile.xr}`}>
          {operation?.createdBy && <Fact term="Created by">{operation.createdBy}</Fact>}
          {failures !== undefined && <Fact term="Failed attempts">{String(failures)}</Fact>}
        </Facts>
      )}
      {outputsOf(reconcile).map(({ step, output }) => (
        <div key={step} className="detail-group">
          <h3 className="detail-heading">Output of step {step}</h3>
          <YamlView value={output} />
        </div>
      ))}
    </>
  );
}
