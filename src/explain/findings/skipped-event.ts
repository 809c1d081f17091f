import { removeEvent } from "../../scenario/edits/settings.ts";
import type { Evidence } from "../evidence.ts";
import { offer } from "../fixes/edits.ts";
import { lasting, type Occurrence } from "../occurrence.ts";

export function* skippedEvent({ trace, scenario, files }: Evidence): Generator<Occurrence> {
  for (const { index = -1, skipped } of trace.timeline ?? []) {
    const range = scenario.settings.timeline[index]?.range;
    if (skipped === undefined || !range) continue;
    yield lasting(String(index), () => ({
      severity: "warning",
      message: `Skipped: ${skipped}.`,
      range,
      fixes: offer("Remove the event", () => removeEvent(files, index, range.file)),
    }));
  }
}
