import type { Files } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import { isWithin } from "../paths.ts";

/** Where an export puts converted copies for `crossplane render`. A dot-name, so that no run reads them. */
export const GENERATED = ".render";

export const README_OPENING =
  "# Reproducing this scenario\n\nIn this folder, this command runs the first reconcile of the first XR:";

/** The files that went into an export, without the README and the copies that it added. */
export function withoutGenerated(files: Files): Files {
  const readme = [...files].find(
    ([path, text]) => /^[\w-]+\.md$/.test(path) && cleanText(text).startsWith(README_OPENING),
  );
  return readme ? new Map([...files].filter(([path]) => path !== readme[0] && !isWithin(path, GENERATED))) : files;
}
