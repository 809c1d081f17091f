import { formatDuration, parseDuration } from "../kube/duration.ts";
import { type JsonObject, mapValues, objectAt, type Path, valueAt } from "../kube/json.ts";
import { locatorWithin, type SourceDocument } from "../kube/source.ts";
import type { Change, TimelineEvent } from "./scenario.ts";
import { settingError } from "./settings-errors.ts";
import type { WrittenEvent } from "./settings-schema.ts";

const CHANGES = ["apply", "provider", "delete", "grant", "restart"] as const;

/** The duration at a path of scenario.yaml, in seconds. */
export function secondsAt(document: SourceDocument, path: Path): number {
  const text = String(valueAt(document.object, ...path));
  const { seconds } = parseDuration(text);
  if (seconds !== undefined && seconds >= 0) return seconds;
  const cause = seconds === undefined ? "is not a duration; write one such as 90s, 5m or 1h30m" : "is negative";
  throw settingError(document, path, `${JSON.stringify(text.slice(0, 60))} ${cause}`);
}

function deletion(target: NonNullable<WrittenEvent["delete"]>, document: SourceDocument, path: Path): Change {
  const { resource, xr, apiVersion, kind, name, namespace } = target;
  if (resource !== undefined && (apiVersion ?? kind ?? name ?? namespace) === undefined) {
    return { type: "deleteComposed", resource, xr };
  }
  if (apiVersion && kind && name && (resource ?? xr) === undefined) {
    return { type: "delete", object: { apiVersion, kind, name, namespace: namespace ?? "" } };
  }
  throw settingError(document, [...path, "delete"], "give either apiVersion, kind and name, or resource");
}

function changeOf(event: WrittenEvent, document: SourceDocument, path: Path): Change {
  const [first, second] = CHANGES.filter((change) => event[change] !== undefined);
  if (!first) throw settingError(document, path, `an event needs one of ${CHANGES.join(", ")}`);
  if (second) {
    const cause = `an event holds one change, but this has ${first} and ${second}; write two events`;
    throw settingError(document, path, cause, [...path, second]);
  }
  // The user's data is taken from the document, because zod's copy of it drops a key named __proto__.
  const data = (...inside: Path): JsonObject | undefined => objectAt(document.object, ...path, ...inside);
  if (event.provider) {
    const [annotations, connectionDetails] = ["annotations", "connectionDetails"]
      .map((key) => data("provider", key))
      .map((record) => record && mapValues(record, String));
    return { type: "provider", ...event.provider, status: data("provider", "status"), annotations, connectionDetails };
  }
  if (event.delete) return deletion(event.delete, document, path);
  if (event.grant) return { type: "grant", kind: event.grant };
  if (event.restart) return { type: "restart" };
  const locator = locatorWithin(document, [...path, "apply"]);
  return { type: "apply", document: { file: document.file, object: data("apply") ?? {}, ...locator } };
}

export function readTimeline(events: readonly WrittenEvent[], document: SourceDocument): TimelineEvent[] {
  let previous = 0;
  return events.map((event, index) => {
    const path = ["timeline", index];
    const at = secondsAt(document, [...path, "at"]);
    if (at < previous) {
      const cause = `${event.at} is earlier than the event above it, at ${formatDuration(previous)}; put events in order`;
      throw settingError(document, [...path, "at"], cause);
    }
    previous = at;
    return { at, missed: event.missed ?? false, range: document.locate(path), ...changeOf(event, document, path) };
  });
}
