import { PROFILES, type Profile } from "../../crossplane/profile.ts";
import type { Scenario } from "../../scenario/scenario.ts";
import type { Happening } from "../../trace/trace.ts";
import { Access } from "./access.ts";
import { Catalog } from "./api/catalog.ts";
import { GarbageCollector } from "./api/garbage-collector.ts";
import { ApiServer } from "./api/server.ts";
import { Clock } from "./clock.ts";
import { Queue } from "./queue.ts";

/** The parts that the rest of the cluster world works on. */
export interface Cluster {
  readonly scenario: Scenario;
  readonly profile: Profile;
  readonly clock: Clock;
  readonly server: ApiServer;
  readonly collector: GarbageCollector;
  readonly access: Access;
  readonly queue: Queue;
  readonly happenings: Happening[];
}

export function emptyCluster(scenario: Scenario): Cluster {
  const profile = PROFILES[scenario.settings.crossplane];
  const clock = new Clock();
  const server = new ApiServer(new Catalog(scenario, profile), () => clock.now);
  const collector = new GarbageCollector(server);
  const access = new Access(clock, scenario.settings.deny);
  return { scenario, profile, clock, server, collector, access, queue: new Queue(clock, profile), happenings: [] };
}

/** A duration ± 10%. */
export function jittered(seconds: number, random: () => number): number {
  return seconds * (0.9 + (0.2 * random()) / 2 ** 32);
}
