import { pathToFileURL } from "node:url";
import { serialize } from "node:v8";
import { fromRoot } from "../scripts/build/paths.ts";
import type { Files } from "../src/kube/source.ts";
import { createLanguages } from "../src/languages/languages.ts";
import { run } from "../src/run.ts";
import { binariesIn } from "../src/worker/node-binaries.ts";
import { clusterObjects } from "./cases.ts";
import { beside, type Measurement, median } from "./measurement.ts";

const XR = "apiVersion: example.org/v1\nkind: App\nmetadata: {name: demo, namespace: default}\n";

type Code = (count: number, salt: string) => Record<string, string>;

const hcl: Code = (count, salt) => ({
  "main.hcl": `requirement all {
  select {
    apiVersion = "v1"
    kind = "ConfigMap"
    matchLabels = { role = "wanted" }
  }
}
locals {
  found = length(req.extra_resources.all)
}
resources r {
  for_each = range(${count})
  template {
    body = { apiVersion = "v1", kind = "ConfigMap", data = { ${salt} = "n\${found}" } }
  }
}`,
});

/** Each composes this many ConfigMaps, which say how many objects one selector found. `salt` defeats every cache. */
const CODE: Record<string, Code> = {
  cue: (count, salt) => ({
    "cue.mod/module.cue": 'module: "example.org/app@v0"\nlanguage: version: "v0.16.0"\n',
    "app.cue": `package app
import "list"
out: {
  input: {requiredResources: [string]: [...], ...}
  requirements: all: {apiVersion: "v1", kind: "ConfigMap", matchLabels: role: "wanted"}
  _found: len(input.requiredResources.all)
  resources: {for i in list.Range(0, ${count}, 1) {"r\\(i)": object: {apiVersion: "v1", kind: "ConfigMap", data: ${salt}: "\\(_found)"}}}
}`,
  }),
  hcl,
  template: (count, salt) => {
    const template = `apiVersion: meta.gotemplating.fn.crossplane.io/v1alpha1
kind: ExtraResources
requirements: {all: {apiVersion: v1, kind: ConfigMap, matchLabels: {role: wanted}}}
{{- range until ${count} }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  annotations:
    {{ setResourceNameAnnotation (print "r" .) }}
data: {${salt}: "{{ getExtraResources $ "all" | default list | len }}"}
{{- end }}`;
    const input = {
      apiVersion: "gotemplating.fn.crossplane.io/v1beta1",
      kind: "GoTemplate",
      source: "Inline",
      inline: { template },
    };
    const spec = {
      compositeTypeRef: { apiVersion: "example.org/v1", kind: "App" },
      mode: "Pipeline",
      pipeline: [{ step: "render", functionRef: { name: "templates" }, input }],
    };
    return {
      "composition.yaml": JSON.stringify({
        apiVersion: "apiextensions.crossplane.io/v1",
        kind: "Composition",
        metadata: { name: "app" },
        spec,
      }),
    };
  },
};

const languages = createLanguages(binariesIn(pathToFileURL(fromRoot(".build/wasm/"))));
let runs = 0;

/** A whole run in the cluster world, parsing included, and the size of its trace with shared objects counted once. */
async function measure(code: Code, times: number): Promise<{ milliseconds: number; megabytes: number }> {
  const durations: number[] = [];
  let megabytes = 0;
  for (let round = 0; round < 3; round++) {
    const salt = `salt${++runs}`;
    const objects = clusterObjects(500 * times, 100 * times).replaceAll("size", salt);
    const files: Files = new Map(
      Object.entries({ ...code(20 * times, salt), "xr.yaml": XR, "required-resources.yaml": objects }),
    );
    const start = performance.now();
    const trace = await run(files, { languages });
    durations.push(performance.now() - start);
    const last = trace.reconciles.at(-1);
    if (last?.error || Object.keys(last?.composed ?? {}).length !== 20 * times)
      throw new Error(`the scenario failed: ${last?.error}`);
    megabytes = serialize(trace).length / 2 ** 20;
  }
  return { milliseconds: median(durations), megabytes };
}

export async function* scaleBenchmarks(): AsyncGenerator<Measurement> {
  for (const [name, code] of Object.entries(CODE)) {
    await measure(code, 2);
    const [usual, tenfold] = [await measure(code, 1), await measure(code, 10)];
    const what = `200 resources and 5,000 objects, ${name}`;
    yield beside(`${what}: time`, tenfold.milliseconds, "ms", "a tenth of them", usual.milliseconds, 12);
    yield beside(`${what}: trace`, tenfold.megabytes, "MB", "a tenth of them", usual.megabytes, 12);
  }
}
