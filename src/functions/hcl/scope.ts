import type { Path } from "../../kube/json.ts";

/** A scope that the binary holds, and the names that it has. */
export interface Scope {
  readonly id: number;
  readonly parent?: Scope;
  /** With each name, the path in `req` that it merely stands for, if it does. */
  readonly names: ReadonlyMap<string, Path | undefined>;
  /** The composed resource that `self` is about. */
  readonly resource?: string | undefined;
}

export const ROOT_SCOPE: Scope = { id: 0, names: new Map([["req", []]]) };

export function declaring(scope: Scope | undefined, name: string): Scope | undefined {
  let here = scope;
  while (here && !here.names.has(name)) here = here.parent;
  return here;
}

/** A reference as a path inside `req`, when its variable is `req` or another name for a part of it. */
export function pathInRequest(scope: Scope, [name, ...rest]: readonly [string, ...Path]): Path | undefined {
  const start = declaring(scope, name)?.names.get(name);
  return start && [...start, ...rest];
}
