import { jsonEqual, own } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import type { Step } from "../../trace/trace.ts";
import { listed } from "../wording.ts";
import { COMPOSITE, desiredRow } from "./desired-row.ts";
import type { Tag } from "./entry.ts";
import { contextRow } from "./output-rows.ts";
import { effectOf } from "./sections.ts";

function onlyMarkedReady({ passes }: Step, key: string): boolean {
  const before = own(passes[0]?.request.desired?.resources, key);
  const after = own(passes.at(-1)?.response?.desired?.resources, key);
  return after?.ready === "READY_TRUE" && jsonEqual({ ...before, ready: after.ready }, after);
}

/** What a step did to the desired state and the context, in a few words. A resource that exists is not called new. */
export const effectsOf = memo((step: Step): readonly Tag[] => {
  if (step.outcome !== "stable") return [];
  const desired = effectOf(step, desiredRow);
  const resources = (keys: readonly string[]): string[] => keys.filter((key) => key !== COMPOSITE);
  const changed = resources(desired.changed);
  const counted: [string[], string, Tag["tone"]][] = [
    [resources(desired.added), "new", "good"],
    [resources(desired.exists), "existing", "neutral"],
    [changed.filter((key) => onlyMarkedReady(step, key)), "marked ready", "good"],
    [changed.filter((key) => !onlyMarkedReady(step, key)), "changed", "warn"],
    [resources(desired.removed), "dropped", "bad"],
  ];
  const effects: Tag[] = counted
    .filter(([keys]) => keys.length > 0)
    .map(([keys, what, tone]) => ({ label: `${keys.length} ${what}`, tone, title: listed(keys, 20) }));
  const written = [
    Object.values(desired).flat().includes(COMPOSITE) && "XR",
    Object.values(effectOf(step, contextRow)).flat().length > 0 && "context",
  ].filter((part) => typeof part === "string");
  if (written.length > 0) effects.push({ label: `sets ${written.join(", ")}` });
  return effects.length > 0 ? effects : [{ label: "changed nothing" }];
});
