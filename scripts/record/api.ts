import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import { request } from "node:https";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { type Identity, identityOf, type Kind } from "../../src/kube/identity.ts";
import { isObject, type JsonObject, listAt, stringAt, valueAt } from "../../src/kube/json.ts";

/** The API server's answer to a request that it did not grant. */
export class Rejection extends Error {}

/** Tries for two minutes, while something starts. */
export async function eventually<T>(work: () => Promise<T>): Promise<T> {
  for (let left = 120; ; left--) {
    try {
      return await work();
    } catch (error) {
      if (left === 0) throw error;
      await setTimeout(1000);
    }
  }
}

/** A client of the API server on this machine. */
export class Api {
  private readonly access: { readonly port: number; readonly ca: string; readonly token: string };

  constructor(access: Api["access"]) {
    this.access = access;
  }

  async send(method: string, path: string, body?: JsonObject): Promise<JsonObject> {
    const { port, ca, token } = this.access;
    const type = method === "PATCH" ? "application/merge-patch+json" : "application/json";
    const headers = { authorization: `Bearer ${token}`, "content-type": type, "user-agent": "kubectl" };
    const sent = request({ host: "127.0.0.1", port, ca, method, path, headers }).end(body && JSON.stringify(body));
    const [response]: IncomingMessage[] = await once(sent, "response");
    const answer: JsonObject = JSON.parse(response ? await text(response) : "{}");
    if ((response?.statusCode ?? 500) >= 300) throw new Rejection(stringAt(answer, "message"));
    return answer;
  }

  /** Without a name it is the path of the list, and without a namespace too, of the list across namespaces. */
  async pathOf({ apiVersion, kind, namespace, name }: Kind & Partial<Identity>): Promise<string> {
    const base = `/${apiVersion.includes("/") ? "apis" : "api"}/${apiVersion}`;
    const served = listAt(await this.send("GET", base), "resources").find((each) => stringAt(each, "kind") === kind);
    if (!served) throw new Error(`${apiVersion} has no kind ${kind}`);
    const scope = namespace && valueAt(served, "namespaced") ? `/namespaces/${namespace}` : "";
    return `${base}${scope}/${stringAt(served, "name")}${name ? `/${name}` : ""}`;
  }

  async create(object: JsonObject): Promise<JsonObject> {
    return this.send("POST", await this.pathOf({ ...identityOf(object), name: "" }), object);
  }

  async list({ apiVersion, kind }: Kind): Promise<JsonObject[]> {
    const items = listAt(await this.send("GET", await this.pathOf({ apiVersion, kind })), "items");
    return items.filter(isObject).map((item) => ({ apiVersion, kind, ...item }));
  }
}
