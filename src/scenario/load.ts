import { stringAt } from "../kube/json.ts";
import type { Files, SourceDocument } from "../kube/source.ts";
import { Claims, claimKinds } from "./claims.ts";
import { composedType, pipelineOf } from "./compositions.ts";
import { openFolder } from "./folder.ts";
import { impliedComposition, loneCode } from "./implied-composition.ts";
import { findModules } from "./modules.ts";
import { isComposition, isXrd, nameOf, typeOf } from "./objects.ts";
import { attempt, type Loaded } from "./problem.ts";
import { checkCompositions, missingComposition, otherCompositions, ownCompositions } from "./roles/compositions.ts";
import { sortFiles } from "./roles/files.ts";
import { Ledger } from "./roles/ledger.ts";
import { namedRoles, requireName } from "./roles/named.ts";
import { blameUnreadable, nearestFirst, type Sorting } from "./roles/sorting.ts";
import { chooseFunctions, chooseObjects } from "./roles/surroundings.ts";
import { chooseXrs } from "./roles/xrs.ts";
import type { Overrides, Scenario } from "./scenario.ts";
import { asWritten } from "./server-fields.ts";
import { readSettings, withOverrides } from "./settings.ts";
import { checkSize } from "./size.ts";

function startSorting(files: Files, overrides: Overrides): Sorting {
  checkSize(files);
  const folder = openFolder(files);
  const { settings: written, use } = readSettings(folder);
  const settings = withOverrides(written, overrides);
  const ledger = new Ledger();
  const modules = findModules(files);
  const named = namedRoles(folder, use, ledger);
  const loose = sortFiles(folder, { settings, modules, named: [...named.values()].flat() }, ledger);
  const claims = claimKinds([...loose.documents.filter(isXrd), ...(named.get("xrd") ?? [])]);
  return { folder, settings, modules, named, loose, claims, ledger };
}

/** With an XR and no Composition, a CUE module or loose HCL files run as a pipeline of one step. */
function pipelineFor(
  sorting: Sorting,
  xrs: readonly SourceDocument[],
  xrds: readonly SourceDocument[],
): Pick<Scenario, "compositions" | "functions"> {
  const { folder, modules, ledger, settings } = sorting;
  const own = checkCompositions(sorting, { xrs, xrds, own: ownCompositions(sorting, xrs) });
  const functions = chooseFunctions(sorting, own);
  const [xr] = xrs;
  const comesLater = settings.timeline.some(
    (event) =>
      event.type === "apply" && isComposition(event.document) && composedType(event.document) === typeOf(xr?.object),
  );
  if (own.length > 0 || !xr || (comesLater && settings.world === "cluster")) {
    return { compositions: ledger.distinct([...own, ...otherCompositions(sorting, own)]), functions };
  }
  blameUnreadable(sorting, ["Composition"]);
  const code = loneCode(folder.files, modules);
  if (!code) throw missingComposition(sorting, xr);
  for (const file of code.files)
    ledger.giveFile({
      range: { file, line: 1 },
      role: "code",
      why: "With no Composition, HCL files run as function-hcl.",
    });
  const implied = impliedComposition(code, xr, functions);
  const isListed = functions.some((each) => nameOf(each) === stringAt(pipelineOf(implied)[0], "functionRef", "name"));
  if (!isListed) ledger.pass(functions, `The code runs as ${code.function}, which this list lacks.`);
  return {
    compositions: [implied, ...ledger.distinct(otherCompositions(sorting, [implied]))],
    functions: isListed ? functions : [],
  };
}

function sortRoles(sorting: Sorting): Scenario {
  const { folder, settings, named, loose, ledger } = sorting;
  const foundXrds = loose.documents.filter(isXrd);
  const { xrs: written, beside } = chooseXrs(sorting, [...(named.get("xrd") ?? []), ...foundXrds]);
  ledger.give(foundXrds, "xrd", "It is an XRD.");
  const xrds = ledger.distinct([...(named.get("xrd") ?? []), ...nearestFirst(foundXrds, written[0]?.file ?? "")]);
  const claims = new Claims(sorting.claims);
  const xrs = written.map((xr) => claims.toXr(xr));
  const { compositions, functions } = pipelineFor(sorting, xrs, xrds);
  const { observed, required } = chooseObjects(sorting, { compositions, xrs, beside });
  if (settings.world === "cluster")
    for (const document of [...(named.get("composition") ?? []), ...observed, ...required]) requireName(document);
  // `crossplane render` hands objects on exactly as they are written. A cluster keeps its own books.
  const stored = (documents: readonly SourceDocument[]) =>
    settings.world === "render" ? documents : documents.map(asWritten);
  return {
    files: folder.files,
    settings: { ...settings, timeline: settings.timeline.map((event) => claims.toXrEvent(event)) },
    xrs: stored(xrs),
    compositions: stored(compositions),
    functions,
    xrds: stored(xrds),
    required: stored(required),
    observed: stored(observed),
    credentials: stored(named.get("credentials") ?? []),
    schemas: loose.schemas,
    cueModules: sorting.modules,
    roles: ledger.report(folder.files.keys()),
  };
}

/** Sorts files into roles. A document that is unchanged since the last call is not parsed again, and is the same object. */
export function loadScenario(files: Files, overrides: Overrides = {}): Loaded {
  return attempt(() => sortRoles(startSorting(files, overrides)));
}
