import type { Surroundings } from "../../trace/trace.ts";
import { Claims } from "./claims.ts";
import type { Cluster } from "./cluster.ts";
import type { Controllers } from "./controllers.ts";
import { Operations } from "./operations.ts";
import { Subjects } from "./subjects.ts";
import { Usages } from "./usages.ts";

/** The controllers that work beside those of XRs, on claims, Usages, CronOperations and WatchOperations. */
export class Supporting {
  readonly claims: Claims;
  readonly operations: Operations;
  private readonly usages: Usages;
  private readonly subjects: Subjects;

  constructor(cluster: Cluster, controllers: Controllers) {
    this.subjects = new Subjects(cluster);
    this.claims = new Claims(cluster, this.subjects);
    this.usages = new Usages(cluster, this.subjects);
    this.operations = new Operations(cluster, this.subjects);
    controllers.watchers.push(this.claims, this.usages, this.operations);
  }

  report(): Pick<Surroundings, "supporting"> {
    const supporting = this.subjects.list();
    return supporting.length > 0 ? { supporting } : {};
  }
}
