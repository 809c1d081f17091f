import { stringAt } from "../../kube/json.ts";
import { InputError } from "../../kube/source.ts";
import { examplesCalled, type Found, type Index, onlyExample } from "../examples.ts";
import { filesFor, readRole } from "../roles/named.ts";
import { isUnreadable } from "./documents.ts";

const MOST_LISTED = 10;

function listed(examples: readonly Found[]): string {
  const more = examples.length > MOST_LISTED ? [`and ${examples.length - MOST_LISTED} more`] : [];
  return [...examples.slice(0, MOST_LISTED).map(({ id }) => id), ...more].map((line) => `\n  ${line}`).join("");
}

/** A missing XR is most often in a file that is being edited, and that does not parse just now. */
function missingXr({ repository }: Index): InputError {
  const { folder, compositions, objects } = repository;
  const settings = repository.settingsFor("xr.yaml");
  if (settings instanceof InputError) return settings;
  readRole(folder, "composition", filesFor(folder, "", "composition"));
  const [composition] = compositions.first();
  const broken = [...compositions.first(), ...objects.filter(({ file }) => !file.includes("/"))].find(isUnreadable);
  if (broken) return broken.fault;
  const [file] = filesFor(folder, "", "xr");
  const kind = stringAt(composition?.object, "spec", "compositeTypeRef", "kind");
  const wanted = kind ? `an object of kind ${kind}, or a claim of it beside its XRD,` : "a composite resource";
  const range = file ? { file, line: 1 } : composition?.locate(["spec", "compositeTypeRef"]);
  return new InputError(`the scenario has no XR: put ${wanted} in ${file ?? "xr.yaml"}`, range);
}

/** The example with this id or XR file, or else the one that needs no choosing. Throws an InputError that lists them. */
export function chooseExample(index: Index, id: string | undefined): Found {
  const { examples, repository } = index;
  const called = id === undefined ? [] : examplesCalled(index, id);
  const chosen = id === undefined ? onlyExample(index) : called.length === 1 ? called[0] : undefined;
  if (chosen) return chosen;
  if (called.length > 1)
    throw new InputError(`${id} has ${called.length} examples; choose one with --xr:${listed(called)}`);
  const error = id !== undefined && repository.folder.files.has(id) && repository.folder.read(id).error;
  if (error) throw error;
  if (examples.length === 0) throw missingXr(index);
  if (id === undefined)
    throw new InputError(`there are ${examples.length} examples; choose one with --xr:${listed(examples)}`);
  const range = repository.folder.files.has(id) ? { file: id, line: 1 } : undefined;
  const cause = range ? "this file holds no XR or claim of a kind that is composed here" : `there is no example ${id}`;
  throw new InputError(`${cause}. The examples are:${listed(examples)}`, range);
}
