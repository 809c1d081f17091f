import { readTree } from "../scripts/build/gallery.ts";
import { fromRoot } from "../scripts/build/paths.ts";
import { memo } from "../src/kube/memo.ts";
import type { Language } from "../src/languages/evaluator.ts";
import { realSizeFiles, writeFolder } from "./real-size.ts";

/** Letters are typed after the first occurrence of `after`, and show in the case's resource. */
export interface Edit {
  readonly file: string;
  readonly after: string;
  /** How many times faster than `crossplane render` the keystroke should be painted. */
  readonly fasterThanReal: number;
  /** How many times the native Go baseline it may take. */
  readonly timesNative?: number;
}

export interface Case {
  readonly name: string;
  readonly language?: Language;
  readonly resource: string;
  /** Makes its files, if they are not a recorded case. */
  readonly generate?: () => ReadonlyMap<string, string>;
  readonly edits: { readonly code: Edit; readonly data: Edit };
  /** How many times as long as `crossplane render` a cold `fixpoint render` may take. */
  readonly coldTimesReal: number;
}

export const CASES: readonly Case[] = [
  {
    name: "cue-webapp",
    language: "cue",
    resource: "config",
    edits: {
      code: { file: "module/resources.cue", after: '"ConfigMap', fasterThanReal: 2, timesNative: 12 },
      data: { file: "xr.yaml", after: "CURRENCY: EUR", fasterThanReal: 5, timesNative: 5 },
    },
    coldTimesReal: 3,
  },
  {
    name: "hcl-network",
    language: "hcl",
    resource: "vpc",
    edits: {
      code: { file: "composition.yaml", after: '= "VPC', fasterThanReal: 5 },
      data: { file: "xr.yaml", after: "region: eu-west-1", fasterThanReal: 5 },
    },
    coldTimesReal: 2,
  },
  {
    name: "template-network",
    language: "template",
    resource: "vpc",
    edits: {
      code: { file: "composition.yaml", after: "kind: VPC", fasterThanReal: 5 },
      data: { file: "xr.yaml", after: "region: eu-west-1", fasterThanReal: 5 },
    },
    coldTimesReal: 2,
  },
  {
    name: "patch-database",
    resource: "primary",
    edits: {
      code: { file: "composition.yaml", after: "medium: db.m7g.large", fasterThanReal: 10 },
      data: { file: "xr.yaml", after: "Team: payments", fasterThanReal: 10 },
    },
    coldTimesReal: 1,
  },
  {
    name: "real-size",
    resource: "vpc",
    generate: realSizeFiles,
    edits: {
      code: { file: "composition.yaml", after: "vpc of the network", fasterThanReal: 6 },
      data: { file: "xr.yaml", after: "region: eu-west-1", fasterThanReal: 6 },
    },
    coldTimesReal: 1.3,
  },
];

export const folderOf = memo(({ name, generate }: Case): string =>
  generate ? writeFolder(fromRoot(".build/bench", name), generate()) : fromRoot("test/recorded/render", name),
);

export function filesOf(testCase: Case): Map<string, string> {
  return new Map(Object.entries(readTree(folderOf(testCase))).filter(([path]) => !path.startsWith("expected/")));
}

/** ConfigMaps in the XR's namespace. The first `matching` of them have the label `role: wanted`. */
export function clusterObjects(count: number, matching = 0): string {
  const object = (index: number): string =>
    `---\napiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: object-${index}\n  namespace: default\n  labels:\n    role: ${index < matching ? "wanted" : "other"}\ndata:\n  size: "${index % 7}"\n`;
  return Array.from({ length: count }, (_, index) => object(index)).join("");
}
