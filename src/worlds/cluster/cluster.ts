import { PROFILES, type Profile } from "../../crossplane/profile.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Happening } from "../../trace/trace.ts";
import type { WorldHost } from "../world.ts";
import { Access } from "./access.ts";
import { Catalog } from "./api/catalog.ts";
import { GarbageCollector } from "./api/garbage-collector.ts";
import { Kubernetes } from "./api/kubernetes.ts";
import { ApiServer } from "./api/server.ts";
import { Writes } from "./api/writes.ts";
import { Background } from "./background.ts";
import { Clock } from "./clock.ts";
import { Queue } from "./queue.ts";
import { Teardown } from "./teardown.ts";

/** The parts that the rest of the cluster world works on. */
export interface Cluster {
  /** A review replaces it when it applies the new files. */
  scenario: Scenario;
  readonly profile: Profile;
  readonly clock: Clock;
  readonly server: ApiServer;
  readonly collector: GarbageCollector;
  readonly access: Access;
  readonly queue: Queue;
  readonly background: Background;
  readonly teardown: Teardown;
  readonly happenings: Happening[];
}

export function emptyCluster(scenario: Scenario, host: WorldHost): Cluster {
  const profile = PROFILES[scenario.settings.crossplane];
  const clock = new Clock();
  const now = (): number => clock.now;
  const writes = new Writes(new Kubernetes(host.apiServerBinary), now);
  const server = new ApiServer(new Catalog(scenario, profile), writes, now);
  const happenings: Happening[] = [];
  const teardown = new Teardown(server, clock, happenings);
  const collector = new GarbageCollector(server);
  const access = new Access(clock, scenario.settings.deny);
  const [queue, background] = [new Queue(clock, profile), new Background(clock, server)];
  return { scenario, profile, clock, server, collector, access, queue, background, teardown, happenings };
}

/** A duration ± 10%. */
export function jittered(seconds: number, random: () => number): number {
  return seconds * (0.9 + (0.2 * random()) / 2 ** 32);
}
