import { type ReactNode, useDeferredValue, useState } from "react";
import { withCommas } from "../../kube/numerals.ts";
import { Filter } from "../primitives/filter.tsx";
import { useExamples } from "../session/examples.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";
import { ExampleList, isTroubled } from "./example-list.tsx";
import { FileTree } from "./file-tree.tsx";
import "./rail.css";

function Tally(): ReactNode {
  const { list, results, outdated } = useExamples();
  const done = list.flatMap(({ id }) => (outdated.has(id) ? [] : (results.get(id) ?? [])));
  const troubled = done.filter(isTroubled).length;
  return (
    <span className="rail-tally">
      {troubled > 0 && (
        <span className="toned" data-tone="bad">
          {troubled} to fix ·{" "}
        </span>
      )}
      {done.length < list.length && `${done.length} of `}
      {withCommas(list.length)}
    </span>
  );
}

export default function Rail(): ReactNode {
  const [typed, setFilter] = useState("");
  const filter = useDeferredValue(typed);
  const several = useExamples(({ list }) => list.length > 1);
  const read = useSession(({ outline }) => outline?.filesRead.length ?? 0);
  const files = useWorkspace((workspace) => workspace.files.size);
  return (
    <>
      <div className="rail-filter">
        <Filter label={several ? "Find an example or file" : "Find a file"} value={typed} onChange={setFilter} />
      </div>
      {several && (
        <div className="rail-examples">
          <h2 className="rail-heading">
            Examples <Tally />
          </h2>
          <ExampleList filter={filter} />
        </div>
      )}
      <h2 className="rail-heading">
        Files{" "}
        <span className="rail-tally">
          <span className="file-dot" data-read />
          {withCommas(read)} of {withCommas(files)} in use
        </span>
      </h2>
      <FileTree filter={filter} />
    </>
  );
}
