import { encodeBase64 } from "../../kube/base64.ts";
import { isObject, type Json, type JsonObject, stringAt, valueAt } from "../../kube/json.ts";
import { LIMITS } from "../../kube/limits.ts";
import { withCommas } from "../../kube/numerals.ts";
import { type Files, InputError } from "../../kube/source.ts";
import { CROSSPLANE_VERSIONS, type CrossplaneVersion, WORLDS, type World } from "../../trace/trace.ts";
import { collectFiles } from "../collect.ts";
import { checkSize, TOO_MANY_BYTES, TOO_MANY_FILES } from "../size.ts";
import { gunzip, gzip } from "./gzip.ts";

/** What a link carries. */
export interface Shared {
  readonly files: Files;
  readonly world: World;
  readonly crossplane: CrossplaneVersion;
  /** The page's own note of what was selected. It is a stranger's input like the rest. */
  readonly selection?: JsonObject;
  /** The id of the example to open, where the files alone do not say. */
  readonly example?: string;
  /** The line to open on. */
  readonly line?: { readonly file: string; readonly line: number };
  /** The files that these are reviewed against. */
  readonly baseline?: Files;
}

export class LinkError extends InputError {
  readonly reason: "cut-off" | "corrupt" | "newer" | "too-large";

  constructor(reason: LinkError["reason"], message: string) {
    super(message);
    this.reason = reason;
  }
}

const VERSION = 1;
/** JSON spells a line end or a quote in two bytes, and the paths come on top. */
const MOST_PAYLOAD_BYTES = 2 * LIMITS.scenarioBytes + 4 * 1024 * 1024;
const MOST_SELECTION_LENGTH = 4096;

/** The baseline's own text of each file that differs, and null for one that it lacks. Undefined if none does. */
export function differenceFrom(files: Files, baseline: Files): [string, string | null][] | undefined {
  const paths = [...new Set([...files.keys(), ...baseline.keys()])].filter(
    (path) => files.get(path) !== baseline.get(path),
  );
  return paths.length > 0 ? paths.map((path) => [path, baseline.get(path) ?? null]) : undefined;
}

/** The fragment, without `#`: `v1.<length of the rest>.<gzipped JSON in base64url>`. */
export async function encodeLink(shared: Shared): Promise<string> {
  const { files, world, crossplane, selection, example, line } = shared;
  checkSize(files);
  const baseline = shared.baseline && differenceFrom(files, shared.baseline);
  const payload = new TextEncoder().encode(
    JSON.stringify({ crossplane, world, selection, example, line, files: [...files], baseline }),
  );
  if (payload.length > MOST_PAYLOAD_BYTES) throw new InputError(TOO_MANY_BYTES);
  const data = encodeBase64(await gzip(payload))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  return `v${VERSION}.${data.length}.${data}`;
}

export function linkUrl(base: string, fragment: string): string {
  return `${base.split("#", 1)[0]}#${fragment}`;
}

const LINK = /^\s*[<("']?(?:(?:[a-z][a-z+.-]*:\/\/[^\s#]*|[^\s#]*\/[^\s#]*)?(?:#|%23))?v(\d+)(?:\.|$)/i;

/** Whether text is a share link of any host, or its fragment, whole or not. */
export function isLink(text: string): boolean {
  const match = LINK.exec(text.slice(0, 4096));
  if (!match) return false;
  // Without a URL in front, it could be a folder named v1 or v1.2.
  return /#|%23/.test(match[0]) || /^\d+\.H4sI/.test(text.slice(match[0].length, match[0].length + 20));
}

function corrupt(cause: string): LinkError {
  return new LinkError(
    "corrupt",
    `This link is corrupt: ${cause}. Ask for it again, or for the scenario as a txtar file.`,
  );
}

function cutOff(detail: string): LinkError {
  const advice = "Copy all of it, or ask for the scenario as a txtar file.";
  return new LinkError("cut-off", `This link is cut off: ${detail}. ${advice}`);
}

function newer(what: string): LinkError {
  return new LinkError(
    "newer",
    `This link was made by a newer version of Fixpoint (${what}). Update Fixpoint to open it.`,
  );
}

function tooLarge(cause: string): LinkError {
  return new LinkError("too-large", `This link is too large to open: ${cause}.`);
}

function compressedBytes(link: string): Uint8Array<ArrayBuffer> {
  const match = LINK.exec(link.slice(0, 4096));
  if (!match) throw corrupt("it has no scenario after its #");
  const version = Number(match[1]);
  if (version > VERSION) throw newer(`link format ${version}, where this one reads ${VERSION}`);
  if (link.length > 2 * MOST_PAYLOAD_BYTES) throw tooLarge(TOO_MANY_BYTES);
  // Mail wraps a long link, and a sentence puts punctuation behind it.
  const rest = link.slice(match[0].length).replace(/\s+/g, "");
  const [, digits = "", data] = /^(\d*)(?:\.([\w-]*))?/.exec(rest) ?? [];
  if (version !== VERSION || (data === undefined ? rest !== digits : digits === ""))
    throw corrupt("its header is damaged");
  if (data === undefined) throw cutOff("it ends before its data starts");
  const length = Number(digits);
  if (data.length < length) {
    if (rest.length - digits.length > length) throw corrupt("it has characters that no link has");
    throw cutOff(`it has ${withCommas(data.length)} of its ${withCommas(length)} characters`);
  }
  if (length % 4 === 1) throw corrupt("its header is damaged");
  const binary = atob(data.slice(0, length).replaceAll("-", "+").replaceAll("_", "/"));
  return new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i));
}

async function payloadOf(bytes: Uint8Array<ArrayBuffer>): Promise<Json> {
  const unpacked = await gunzip(bytes, MOST_PAYLOAD_BYTES).catch(() => {
    throw corrupt("its data does not match its checksum");
  });
  if (!unpacked) throw tooLarge(TOO_MANY_BYTES);
  const text = new TextDecoder().decode(unpacked);
  // Millions of tiny lists would take far more memory than their text, so they are refused before they are built.
  let structure = 0;
  for (let at = 0, inString = false; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += Number(character === "\\");
    else if (++structure > 16 * LIMITS.scenarioFiles + 4 * MOST_SELECTION_LENGTH) throw tooLarge(TOO_MANY_FILES);
  }
  try {
    return JSON.parse(text);
  } catch {
    throw corrupt("its data is not a scenario");
  }
}

function filesOf(entries: Json | undefined): Files {
  if (!Array.isArray(entries)) throw corrupt("it has no files");
  const pairs = entries.map((entry): [string, string] => {
    const [path, text] = Array.isArray(entry) ? entry : [];
    if (typeof path !== "string" || typeof text !== "string") throw corrupt("one of its files has no path or no text");
    return [path, text];
  });
  try {
    return collectFiles(pairs);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw [TOO_MANY_BYTES, TOO_MANY_FILES].includes(error.message) ? tooLarge(error.message) : corrupt(error.message);
  }
}

function baselineOf(files: Files, difference: readonly Json[]): Files {
  const changed = new Set(difference.map((entry) => stringAt(entry, 0)));
  const same = [...files].filter(([path]) => !changed.has(path));
  return filesOf([...same, ...difference.filter((entry) => valueAt(entry, 1) !== null)]);
}

function oneOf<T extends string>(known: readonly T[], value: Json | undefined, what: string): T {
  const found = known.find((each) => each === value);
  if (found) return found;
  throw typeof value === "string"
    ? newer(`it asks for ${what} ${JSON.stringify(value.slice(0, 40))}`)
    : corrupt(`it names no ${what}`);
}

/** A selection that is too long or too deep is dropped, because the scenario is still worth opening. */
function isSmall(selection: Json, depth = 0): boolean {
  if (typeof selection !== "object" || selection === null) return true;
  const isShallow = depth < 8 && Object.values(selection).every((part) => isSmall(part, depth + 1));
  return isShallow && JSON.stringify(selection).length <= MOST_SELECTION_LENGTH;
}

/** Reads a link of any host, or its fragment. Throws a LinkError that says what is wrong with it. */
export async function decodeLink(link: string): Promise<Shared> {
  const payload = await payloadOf(compressedBytes(link));
  if (!isObject(payload)) throw corrupt("its data is not a scenario");
  const { selection, example, baseline } = payload;
  const files = filesOf(payload.files);
  const [file = "", line] = [stringAt(payload, "line", "file"), valueAt(payload, "line", "line")];
  return {
    files,
    ...(typeof example === "string" && { example }),
    ...(files.has(file) &&
      typeof line === "number" &&
      Number.isSafeInteger(line) &&
      line > 0 && { line: { file, line } }),
    ...(Array.isArray(baseline) && { baseline: baselineOf(files, baseline) }),
    world: oneOf(WORLDS, payload.world, "world"),
    crossplane: oneOf(CROSSPLANE_VERSIONS, payload.crossplane, "Crossplane version"),
    ...(isObject(selection) && isSmall(selection) && { selection }),
  };
}

export const MOST_ISSUE_LENGTH = 65_536;

const PLACES = [
  { most: 2_000, place: "a Discord message" },
  { most: 4_000, place: "a Slack message" },
  { most: MOST_ISSUE_LENGTH, place: "a GitHub issue" },
  { most: 1_000_000, place: "some browsers" },
];

/** A sentence on where a link is too long to be pasted, if anywhere. */
export function lengthWarnings(url: string): string[] {
  const places = PLACES.filter(({ most }) => url.length > most).map(
    ({ most, place }) => `${place} (${withCommas(most)})`,
  );
  if (places.length === 0) return [];
  const list = new Intl.ListFormat("en", { type: "disjunction" }).format(places);
  return [
    `At ${withCommas(url.length)} characters, this link is too long for ${list}. Attach the txtar file there instead.`,
  ];
}
