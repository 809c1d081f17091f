import { readTree } from "../scripts/build/gallery.ts";
import { fromRoot } from "../scripts/build/paths.ts";
import { memo } from "../src/kube/memo.ts";
import { kclFiles, realSizeFiles, writeFolder } from "./real-size.ts";

/** Letters are typed after the first occurrence of `after`, and show in the case's resource. */
export interface Edit {
  readonly file: string;
  readonly after: string;
}

export interface Case {
  readonly name: string;
  readonly resource: string;
  /** Makes its files, if they are not a recorded case. */
  readonly generate?: () => ReadonlyMap<string, string>;
  readonly edits: { readonly code: Edit; readonly data: Edit };
}

export const CASES: readonly Case[] = [
  {
    name: "cue-webapp",
    resource: "config",
    edits: {
      code: { file: "module/resources.cue", after: '"ConfigMap' },
      data: { file: "xr.yaml", after: "CURRENCY: EUR" },
    },
  },
  {
    name: "hcl-network",
    resource: "vpc",
    edits: {
      code: { file: "composition.yaml", after: '= "VPC' },
      data: { file: "xr.yaml", after: "region: eu-west-1" },
    },
  },
  {
    name: "template-network",
    resource: "vpc",
    edits: {
      code: { file: "composition.yaml", after: "kind: VPC" },
      data: { file: "xr.yaml", after: "region: eu-west-1" },
    },
  },
  {
    name: "patch-database",
    resource: "primary",
    edits: {
      code: { file: "composition.yaml", after: "medium: db.m7g.large" },
      data: { file: "xr.yaml", after: "Team: payments" },
    },
  },
  {
    name: "real-size",
    resource: "vpc",
    generate: realSizeFiles,
    edits: {
      code: { file: "composition.yaml", after: "vpc of the network" },
      data: { file: "xr.yaml", after: "region: eu-west-1" },
    },
  },
];

export const KCL_CASE: Case = {
  name: "kcl",
  resource: "vpc",
  generate: kclFiles,
  edits: {
    code: { file: "composition.yaml", after: "vpc of the network" },
    data: { file: "xr.yaml", after: "region: eu-west-1" },
  },
};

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
