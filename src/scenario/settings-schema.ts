import * as z from "zod";
import { CROSSPLANE_VERSIONS, PROVIDERS, WORLDS } from "../trace/trace.ts";

// Compiling a parser costs more than it saves on files this small, and the page's security policy forbids it.
z.config({ jitless: true });

const duration = z.union([z.string(), z.literal(0)], {
  error: "expected a duration with a unit, such as 90s or 1h30m",
});
const mapping = z.record(z.string(), z.unknown());
const strings = z.record(z.string(), z.string());
const paths = z.union([z.string(), z.array(z.string())], { error: "expected a path or a list of paths" });

const kind = {
  apiVersion: z.string().min(1).describe("The API group and version, such as `apps/v1`."),
  kind: z.string().min(1).describe("The kind, such as `Deployment`."),
};
const resource = z.string().describe("A composed resource, named by its key in the desired state.");
const xr = z.string().describe("`namespace/name` or `name` of one XR. Without it the event applies to each.");

const event = z.strictObject({
  at: duration.describe("When it happens on the simulated clock, such as `10s`. Events must be in order."),
  missed: z.boolean().optional().describe("No watch hears this change, so only a timer or the resync can catch up."),
  apply: z
    .looseObject({ ...kind, metadata: z.looseObject({ name: z.string().min(1), namespace: z.string().nullish() }) })
    .optional()
    .describe("Creates this object, or merges it into the one that exists. `null` removes a field."),
  provider: z
    .strictObject({
      resource,
      xr: xr.optional(),
      ready: z.boolean().optional().describe("Sets the Ready condition: True and Available, or False and Creating."),
      status: mapping.optional().describe("Merged into the resource's status."),
      annotations: strings.optional().describe("Merged into the resource's annotations."),
      connectionDetails: strings.optional().describe("Plain text, written to the resource's connection Secret."),
    })
    .optional()
    .describe("What a provider does to a composed resource."),
  delete: z
    .strictObject({
      apiVersion: kind.apiVersion.optional(),
      kind: kind.kind.optional(),
      namespace: z.string().optional().describe("The object's namespace, if it has one."),
      name: z.string().min(1).optional().describe("The object's name."),
      resource: resource.optional(),
      xr: xr.optional(),
    })
    .optional()
    .describe("Deletes an object (`apiVersion`, `kind`, `namespace`, `name`) or a composed resource (`resource`)."),
  grant: z.strictObject(kind).optional().describe("Gives Crossplane access to a kind that is listed under `deny`."),
  restart: z.literal(true).optional().describe("Restarts the controller, which loses its tracker, watches and timers."),
});

/** scenario.yaml. The descriptions are what the editor shows for completion and hover. */
export const settingsSchema = z.strictObject({
  version: z.literal(1).optional().describe("The version of this format."),
  crossplane: z.enum(CROSSPLANE_VERSIONS).optional().describe("The Crossplane version to simulate. Default: v2.4."),
  world: z
    .enum(WORLDS)
    .optional()
    .describe("`cluster` (the default) runs the controller over time. `render` is one `crossplane render` reconcile."),
  providers: z
    .enum(PROVIDERS)
    .optional()
    .describe("`auto` turns composed resources Ready and invents their status. With `none` only `provider` events do."),
  use: z
    .strictObject({
      xr: paths.optional().describe("The composite resources or claims."),
      composition: paths.optional().describe("The Composition."),
      functions: paths.optional().describe("The Function packages."),
      xrd: paths.optional().describe("The XRDs."),
      required: paths.optional().describe("Other objects in the cluster, which selectors may find."),
      observed: paths.optional().describe("Composed resources that already exist."),
      credentials: paths.optional().describe("Secrets for the steps' credentials."),
    })
    .optional()
    .describe("The file, folder or list of them that fills each role. It comes before file names and content."),
  mounts: strings.optional().describe("Maps a path in a function's image to a path in the scenario."),
  context: mapping.optional().describe("The pipeline's first context, as `crossplane render --context-values`."),
  controller: z
    .strictObject({
      realtime: z.boolean().optional().describe("Watch composed and required resources. Default: true."),
      responseCache: z.boolean().optional().describe("Cache function responses for their TTL. Default: false."),
      pollInterval: duration.optional().describe("How often an XR is reconciled with realtime off. Default: 1m."),
      syncInterval: duration.optional().describe("How often every cached object is replayed. Default: 1h."),
    })
    .optional()
    .describe("Crossplane's own flags."),
  deny: z.array(z.strictObject(kind)).optional().describe("Kinds that Crossplane may not access. Others are granted."),
  until: duration.optional().describe("Runs the clock this long. Without it the run ends when only timers remain."),
  timeline: z.array(event).optional().describe("What happens to the cluster, in order. Each event holds one change."),
});

export type WrittenSettings = z.infer<typeof settingsSchema>;
export type WrittenEvent = z.infer<typeof event>;
