import { groupOf, identityOf } from "../../kube/identity.ts";
import { InputError } from "../../kube/source.ts";
import { cleanText } from "../../kube/text.ts";
import { readYaml } from "../../kube/yaml/read.ts";
import { splitDocuments } from "../../kube/yaml/split.ts";
import { objectsIn } from "../objects.ts";
import { crdHeading, kindWords, skim } from "../skim.ts";

/** A document, with the kind that it is of, or that it defines if it is a CRD. */
export interface Manifest {
  readonly group: string;
  readonly kind: string;
  readonly isCrd: boolean;
  readonly text: string;
}

function parsed(text: string): Manifest[] {
  try {
    const objects = readYaml("", text).flatMap((document) => objectsIn("", document.value, document));
    return objects.map(({ object }) => manifestOf(object, `${JSON.stringify(object, null, 2)}\n`));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return [];
  }
}

function manifestOf(object: Parameters<typeof crdHeading>[0], text: string): Manifest {
  const { apiVersion, kind } = identityOf(object);
  const crd = crdHeading(object);
  return { group: crd?.group ?? groupOf(apiVersion), kind: crd?.kind ?? kind, isCrd: crd !== undefined, text };
}

/** A file's documents. Only a List or JSON has to be parsed for this. */
export function manifestsIn(text: string): Manifest[] {
  return splitDocuments(cleanText(text)).flatMap((chunk) => {
    const object = /^\s*[{[]/.test(chunk.text) ? undefined : skim(chunk.text);
    if (!object || String(object.kind).endsWith("List")) return /kind"?:/.test(chunk.text) ? parsed(chunk.text) : [];
    return object.kind ? [manifestOf(object, chunk.text)] : [];
  });
}

/** Tells whether these texts name a kind and its group. */
export function namedIn(texts: readonly string[]): (manifest: Pick<Manifest, "group" | "kind">) => boolean {
  const kinds = new Set(texts.flatMap((text) => [...kindWords(text)]));
  const groups = new Map<string, boolean>();
  return ({ group, kind }) => {
    if (!kinds.has(kind)) return false;
    if (!groups.has(group))
      groups.set(
        group,
        texts.some((text) => text.includes(group)),
      );
    return groups.get(group) === true;
  };
}

export function joined(manifests: readonly Manifest[]): string {
  // A slice of a string keeps the whole string alive, and a provider's bundle is large.
  return structuredClone(manifests.map(({ text }) => `---\n${text.trimEnd()}\n`).join(""));
}
