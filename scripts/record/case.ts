import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { z } from "zod";
import { parseDuration } from "../../src/kube/duration.ts";
import { type Identity, identityOf, type Kind } from "../../src/kube/identity.ts";
import { type JsonObject, listAt, objectAt, stringAt, without } from "../../src/kube/json.ts";
import { parseYaml } from "../../src/kube/yaml/read.ts";
import { type Api, eventually, Rejection } from "./api.ts";
import { installRevision, objectsIn } from "./cluster.ts";

/** A checkpoint is taken this long before the next event. */
const MARGIN = 2;
const DEFINITIONS = ["CustomResourceDefinition", "CompositeResourceDefinition", "Composition"];
const SHARED_KINDS = Object.entries({
  v1: ["ConfigMap", "Secret"],
  "apiextensions.crossplane.io/v1beta1": ["Usage"],
  "protection.crossplane.io/v1beta1": ["ClusterUsage", "Usage"],
  "ops.crossplane.io/v1alpha1": ["CronOperation", "Operation", "WatchOperation"],
}).flatMap(([apiVersion, kinds]) => kinds.map((kind) => ({ apiVersion, kind })));

const seconds = z.string().transform((text) => parseDuration(text).seconds ?? 0);
const named = z.object({
  apiVersion: z.string(),
  kind: z.string(),
  namespace: z.string().default(""),
  name: z.string(),
});
const Event = z.strictObject({
  at: seconds,
  apply: z.record(z.string(), z.json()).optional(),
  delete: z.union([named, z.object({ resource: z.string() })]).optional(),
  provider: z.strictObject({ resource: z.string(), ready: z.literal(true) }).optional(),
});
const Settings = z.strictObject({ until: seconds, timeline: z.array(Event).default([]) });

/** Cases share a cluster, so each keeps to the namespace, the API group and the names that start with its own name. */
export class Case {
  readonly folder: string;
  private readonly api: Api;
  private readonly name: string;
  private readonly objects: JsonObject[];
  private readonly kinds: Kind[];

  constructor(api: Api, folder: string) {
    this.api = api;
    this.folder = folder;
    this.name = basename(folder);
    const paths = ["xrd", "composition", "required-resources", "xr", "operation"].map((s) => join(folder, `${s}.yaml`));
    this.objects = paths.filter(existsSync).flatMap(objectsIn);
    const own = this.objects
      .flatMap((object) => ["names", "claimNames"].flatMap((names) => stringAt(object, "spec", names, "kind") ?? []))
      .map((kind) => ({ apiVersion: `${this.name}.example.org/v1`, kind }));
    this.kinds = [...SHARED_KINDS, ...own];
  }

  async define(): Promise<void> {
    await this.api.create({ apiVersion: "v1", kind: "Namespace", metadata: { name: this.name } });
    for (const object of this.objects) {
      if (object.kind === "FunctionRevision") await installRevision(this.api, object);
      if (DEFINITIONS.includes(identityOf(object).kind)) await this.api.create(object);
    }
    for (const kind of this.kinds) await eventually(() => this.api.list(kind));
  }

  /** Plays the timeline in real time, and gives what goes in `expected/objects.json`. */
  async record(): Promise<JsonObject> {
    const path = join(this.folder, "scenario.yaml");
    const { until, timeline } = Settings.parse(parseYaml(readFileSync(path, "utf8"), path));
    const start = Date.now();
    const waitFor = (time: number): Promise<void> => setTimeout(Math.max(0, start + time * 1000 - Date.now()));
    for (const object of this.objects)
      if (![...DEFINITIONS, "FunctionRevision"].includes(identityOf(object).kind)) await this.api.create(object);
    const checkpoints: JsonObject[] = [];
    for (const [index, event] of [{ at: 0 }, ...timeline].entries()) {
      await waitFor(event.at);
      const refused = await this.play(event);
      const by = (timeline[index]?.at ?? until + MARGIN) - MARGIN;
      await waitFor(by);
      checkpoints.push({ at: event.at, by, objects: await this.existing(), ...(refused && { refused }) });
    }
    return { checkpoints, events: await this.events() };
  }

  private owns({ apiVersion, namespace, name }: Identity): boolean {
    return namespace === this.name || apiVersion.startsWith(`${this.name}.`) || name.startsWith(this.name);
  }

  private async existing(): Promise<JsonObject[]> {
    const all = (await Promise.all(this.kinds.map((kind) => this.api.list(kind)))).flat();
    const varying = ["managedFields", "resourceVersion", "uid", "creationTimestamp", "generation"];
    return all
      .filter((object) => this.owns(identityOf(object)))
      .map((object) => ({ ...object, metadata: without(objectAt(object, "metadata") ?? {}, ...varying) }));
  }

  private async events(): Promise<JsonObject[]> {
    const all = await this.api.list({ apiVersion: "v1", kind: "Event" });
    const lines = all.flatMap(({ involvedObject, message, reason, type }) => {
      const about = objectAt(involvedObject) ?? {};
      const isOwn = this.owns(identityOf({ ...about, metadata: about }));
      return isOwn ? JSON.stringify({ kind: about.kind, message, reason, type }) : [];
    });
    return [...new Set(lines)].sort().map((line) => JSON.parse(line));
  }

  private async composed(resource: string): Promise<Identity> {
    const annotation = ["metadata", "annotations", "crossplane.io/composition-resource-name"];
    return identityOf((await this.existing()).find((object) => stringAt(object, ...annotation) === resource));
  }

  /** Gives the API server's message if it refuses a deletion. */
  private async play({ apply, delete: target, provider }: z.infer<typeof Event>): Promise<string | undefined> {
    const { api } = this;
    if (apply) {
      const path = await api.pathOf(identityOf(apply));
      const exists = listAt(
        await api.send("GET", path.replace(/\/(?=[^/]*$)/, "?fieldSelector=metadata.name=")),
        "items",
      );
      await (exists.length > 0 ? api.send("PATCH", path, apply) : api.create(apply));
    }
    if (provider) {
      const conditions = [
        { type: "Ready", status: "True", reason: "Available", lastTransitionTime: "2024-01-01T00:00:00Z" },
      ];
      await api.send("PATCH", `${await api.pathOf(await this.composed(provider.resource))}/status`, {
        status: { conditions },
      });
    }
    if (!target) return undefined;
    try {
      await api.send("DELETE", await api.pathOf("resource" in target ? await this.composed(target.resource) : target));
      return undefined;
    } catch (error) {
      if (error instanceof Rejection) return error.message;
      throw error;
    }
  }
}
