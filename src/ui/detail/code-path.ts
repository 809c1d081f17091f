import { languageNamed } from "../../functions/registry.ts";
import type { Path } from "../../kube/json.ts";
import type { CodeLanguage } from "../../trace/notes.ts";

/** A path as the user's code would spell it. */
export function codePath(id: CodeLanguage, root: string, path: Path): string {
  const { spellPath, plainKey, literal = JSON.stringify } = languageNamed(id) ?? {};
  if (spellPath) return spellPath(root, path);
  const spelled = path.map((part) =>
    typeof part === "string" && plainKey?.test(part) ? `.${part}` : `[${literal(part)}]`,
  );
  return (root + spelled.join("")).replace(/^\./, "");
}
