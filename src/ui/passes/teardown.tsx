import { type ReactNode, useMemo } from "react";
import { type TeardownStep, teardownOf } from "../../trace/teardown.ts";
import type { Trace } from "../../trace/trace.ts";
import { Badge, type Tone } from "../primitives/badge.tsx";
import { keyed, useCapped } from "../primitives/capped.tsx";
import { clock } from "../wording.ts";
import "./teardown.css";

const TONES: Record<TeardownStep["state"], Tone> = { gone: "neutral", refused: "warn", stuck: "bad" };
const FIRST_ROWS = 50;

/** The order in which deleted objects went, and what is stuck. */
export function Teardown({ trace }: { readonly trace: Trace }): ReactNode {
  const all = useMemo(() => {
    const rows = teardownOf(trace).flatMap((step) => step.objects.map((object) => ({ ...step, object })));
    // What is stuck is why people look, so a long teardown does not push it out of sight.
    return rows.toSorted((a, b) => Number(b.state === "stuck") - Number(a.state === "stuck"));
  }, [trace]);
  const [rows, more] = useCapped(all, FIRST_ROWS);
  if (rows.length === 0) return null;
  return (
    <div className="teardown">
      <table>
        <caption>Teardown</caption>
        <thead className="visually-hidden">
          <tr>
            <th scope="col">When</th>
            <th scope="col">State</th>
            <th scope="col">Object</th>
          </tr>
        </thead>
        <tbody>
          {keyed(rows).map(({ key, item: { at, state, object, why } }) => (
            <tr key={key}>
              <td className="muted">{at === undefined ? "at the end" : clock(at)}</td>
              <td>
                <Badge tone={TONES[state]}>{state}</Badge>
              </td>
              <td>
                <code>{object}</code> {why && <p className="muted">{why}</p>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {more}
    </div>
  );
}
