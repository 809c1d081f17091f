/** The objects that patches read and write. The names are also what the patch view calls them. */
export type Readable = "observed XR" | "observed resource" | "environment";
export type Writable = "desired XR" | "desired resource" | "environment" | "connection Secret reference";

export interface Route {
  readonly from: Readable;
  readonly to: Writable;
}

export type Routes = ReadonlyMap<string, Route>;

export const RESOURCE_ROUTES: Routes = new Map<string, Route>([
  ["FromCompositeFieldPath", { from: "observed XR", to: "desired resource" }],
  ["ToCompositeFieldPath", { from: "observed resource", to: "desired XR" }],
  ["FromEnvironmentFieldPath", { from: "environment", to: "desired resource" }],
  ["ToEnvironmentFieldPath", { from: "observed resource", to: "environment" }],
  ["CombineFromComposite", { from: "observed XR", to: "desired resource" }],
  ["CombineToComposite", { from: "observed resource", to: "desired XR" }],
  ["CombineFromEnvironment", { from: "environment", to: "desired resource" }],
  ["CombineToEnvironment", { from: "observed resource", to: "environment" }],
]);

export const ENVIRONMENT_ROUTES: Routes = new Map<string, Route>([
  ["FromCompositeFieldPath", { from: "observed XR", to: "environment" }],
  ["ToCompositeFieldPath", { from: "environment", to: "desired XR" }],
  ["FromEnvironmentFieldPath", { from: "environment", to: "desired XR" }],
  ["ToEnvironmentFieldPath", { from: "observed XR", to: "environment" }],
  ["CombineFromComposite", { from: "observed XR", to: "environment" }],
  ["CombineToComposite", { from: "environment", to: "desired XR" }],
]);

export const SECRET_ROUTES: Routes = new Map<string, Route>([
  ["FromCompositeFieldPath", { from: "observed XR", to: "connection Secret reference" }],
  ["CombineFromComposite", { from: "observed XR", to: "connection Secret reference" }],
]);

export function typeOf(patch: { readonly type?: string }): string {
  return patch.type || "FromCompositeFieldPath";
}

export function combines(patch: { readonly type?: string }): boolean {
  return typeOf(patch).startsWith("Combine");
}

export function destinationOf(patch: { readonly toFieldPath?: string; readonly fromFieldPath?: string }): string {
  return patch.toFieldPath ?? patch.fromFieldPath ?? "";
}
