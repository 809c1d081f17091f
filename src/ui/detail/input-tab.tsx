import { type ReactNode, useState } from "react";
import { printYaml } from "../../kube/print-yaml.ts";
import { Listing } from "../code/listing.tsx";
import { yamlLines } from "../code/yaml-lines.ts";
import { CopyButton } from "../primitives/copy-button.tsx";
import { Empty } from "../primitives/notice.tsx";
import { Segmented } from "../primitives/segmented.tsx";
import type { SelectedPass } from "../session/selection.ts";
import { codePath } from "./code-path.ts";
import { DataTree } from "./data-tree.tsx";
import { passName, Toolbar } from "./toolbar.tsx";

const FORMS = [
  { value: "tree", label: "Tree" },
  { value: "yaml", label: "YAML" },
] as const;

export function InputTab({ selected }: { readonly selected: SelectedPass }): ReactNode {
  const [form, setForm] = useState<"tree" | "yaml">("tree");
  const saw = selected.pass.notes?.saw;
  const value = saw ? saw.value : selected.pass.request.input;
  if (value === undefined)
    return <Empty>This step has no input. The Messages tab has all that the function was sent.</Empty>;
  const name = saw?.language === "cue" ? "out.input" : saw?.root || "the data";
  const what = saw ? `${name}, exactly as the code saw it` : "the step's input";
  return (
    <>
      <Toolbar caption={`${passName(selected)}: ${what}`}>
        {saw && <Segmented label="Show as" size="small" options={FORMS} value={form} onChange={setForm} />}
        <CopyButton iconOnly size="small" label="Copy as YAML" text={() => printYaml(value)} />
      </Toolbar>
      {saw && form === "tree" ? (
        <DataTree value={value} path={[]} spell={(path) => codePath(saw.language, saw.root, path)} />
      ) : (
        <Listing lines={() => yamlLines(value)} />
      )}
    </>
  );
}
