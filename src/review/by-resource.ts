import type { FieldChange, Subject } from "./review.ts";

export interface ChangedResource extends Subject {
  readonly fields: readonly FieldChange[];
}

/** The changed fields under their resources, in the same order. */
export function byResource(changed: readonly FieldChange[]): ChangedResource[] {
  const groups = new Map<string, Subject & { fields: FieldChange[] }>();
  for (const field of changed) {
    const { resource, kind, range } = field;
    const group = groups.get(resource) ?? { resource, kind, range, fields: [] };
    groups.set(resource, group);
    group.fields.push(field);
  }
  return [...groups.values()];
}
