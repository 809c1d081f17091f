import { identityOf } from "../../kube/identity.ts";
import { stringAt } from "../../kube/json.ts";
import type { InputError, SourceDocument } from "../../kube/source.ts";
import { locatorAt } from "../../kube/yaml/locator.ts";
import { splitDocuments } from "../../kube/yaml/split.ts";
import { skim } from "../skim.ts";

/** Stands for a document that cannot be read, so that an example which needs it says so and takes no other. */
interface Unreadable extends SourceDocument {
  readonly fault: InputError;
}

export function isUnreadable(document: SourceDocument): document is Unreadable {
  return "fault" in document;
}

export function readable(document: SourceDocument): SourceDocument {
  if (isUnreadable(document)) throw document.fault;
  return document;
}

export function standIns(file: string, text: string, fault: InputError): SourceDocument[] {
  return splitDocuments(text).flatMap(({ text: own, line }): Unreadable[] => {
    const object = skim(own);
    return object.kind ? [{ file, object, fault, ...locatorAt({ file, line }) }] : [];
  });
}

export function isPlaceholder(text: string | undefined): boolean {
  return text !== undefined && /\{\{|\$[{(\w]|<[\w -]+>/.test(text);
}

/** A manifest that some tool has yet to fill in. */
export function isSkeleton(document: SourceDocument): boolean {
  const { apiVersion, kind, name } = identityOf(document.object);
  const composed = stringAt(document.object, "spec", "compositeTypeRef", "kind");
  return [apiVersion, kind, name, composed].some(isPlaceholder);
}
