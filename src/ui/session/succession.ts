import type { Files } from "../../kube/source.ts";
import type { Example } from "../../scenario/examples.ts";

/**
 * The example that stays open after an edit, which may have renamed its XR, moved its file or broken it for a moment.
 * Undefined when it is gone for good.
 */
export function successorOf(
  open: Example,
  before: readonly Example[],
  now: readonly Example[],
  files: Files,
): Example | undefined {
  const known = new Set(before.map(({ id }) => id));
  const added = now.filter(({ id }) => !known.has(id));
  return (
    now.find(({ id }) => id === open.id) ??
    added.find(({ xr, composition }) => xr === open.xr && composition === open.composition) ??
    added.find(({ xr }) => xr === open.xr) ??
    (files.has(open.xr) ? open : added.find(({ name, kind }) => name === open.name && kind === open.kind))
  );
}
