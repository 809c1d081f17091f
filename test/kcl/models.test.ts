import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readRepository } from "../../src/cli/disk/repository.ts";
import { exampleFiles } from "../../src/scenario/example-files.ts";
import { folderWith } from "../cli/command.ts";
import { pipeline } from "../findings.ts";
import { traceOf } from "../scenarios.ts";

/** A project as its build leaves it, with this many schemas that nothing imports. */
function project(models, unused) {
  const generated = {
    "kcl.mod": '[package]\nname = "models"\nversion = "0.0.1"\n',
    "io/s3/v1/bucket.k":
      'import k8s.meta\nimport ..common\nschema Bucket:\n    apiVersion: str = common.group\n    kind: str = "Bucket"\n    metadata: meta.ObjectMeta\n',
    "io/s3/common.k": 'group = "example.org/v1"\n',
    "k8s/meta/object_meta.k": "schema ObjectMeta:\n    name: str\n",
    ...Object.fromEntries(Array.from({ length: unused }, (_, index) => [`io/other/v${index}/a.k`, "a = 1\n"])),
  };
  const files = {
    "upbound.yaml":
      "apiVersion: meta.dev.upbound.io/v2alpha1\nkind: Project\nmetadata: {name: p}\nspec: {repository: xpkg.example.org/acme/platform}\n",
    "functions/store/kcl.mod": '[dependencies]\nmodels = { path = "./model" }\n',
    "functions/store/main.k": 'import models.io.s3.v1 as s3\nitems = [s3.Bucket {metadata.name = "a"}]\n',
    ...Object.fromEntries(Object.entries(generated).map(([path, text]) => [`${models}/${path}`, text])),
  };
  const folder = folderWith(pipeline([{ step: "store", functionRef: { name: "acme-platformstore" } }], { files }));
  symlinkSync(`../../${models}`, join(folder, "functions/store/model"));
  return folder;
}

test.each([
  [".up/kcl/models", 60],
  [".up/kcl/models", 2_100],
  ["schemas/kcl/models", 510],
])("an embedded function runs on the schemas in %s, and carries none of %i others", async (models, unused) => {
  const { files, notes } = await readRepository(project(models, unused));
  expect(notes).toEqual([]);
  const own = exampleFiles(files);
  expect([...own.keys()].filter((path) => path.includes("/other/"))).toEqual([]);
  for (const each of [files, own]) {
    const { reconciles, findings } = await traceOf(each);
    expect(reconciles[0].composed.a.kind).toBe("Bucket");
    expect(findings.filter(({ severity }) => severity !== "info")).toEqual([]);
  }
});
