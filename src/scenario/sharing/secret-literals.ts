import type { Secret } from "./secret.ts";

type Place = Pick<Secret, "what" | "base64">;

const STRING = /"((?:[^"\\\n]|\\.)*)"|`([^`]*)`/g;
/** Their string arguments name a key, a template or something to compare with. */
const TAKES_NAMES =
  /^(?:index|get\w*|hasKey|dig|pluck|include|template|eq|ne|has\w+|contains|trim\w+|split\w*|join|replace|regex\w+|required|fail|date)$/;

function literal(start: number, value: string, place: Place): Secret {
  return { ...place, start, end: start + value.length, value, quoted: false };
}

/** The text around what is filled in later, such as the user and password in front of `@{{ .host }}`. */
function fragments(text: string, offset: number, holes: RegExp, place: Place): Secret[] {
  const blanked = text.replace(holes, (hole) => "\n".repeat(hole.length));
  if (blanked === text) return text === "" ? [] : [literal(offset, text, place)];
  return [...blanked.matchAll(/[^\s"'](?:[^\n"']*[^\s"'])?/g)]
    .filter(([part]) => /\w{4}/.test(part))
    .map(({ 0: part, index }) => ({ ...literal(offset + index, part, place), base64: false, fragment: true }));
}

/** The function that a string at the end of this code is an argument of. */
function calleeOf(code: string): string {
  let flat = code.slice(-400).replace(STRING, '""');
  while (/\([^()]*\)/.test(flat)) flat = flat.replace(/\([^()]*\)/g, "_");
  return (
    /^[-\s]*(?:(?:else|if|with|range)\s+|\$\w+\s*:?=\s*)*(\w*)/.exec(flat.split(/[(|]|\{\{/).at(-1) ?? "")?.[1] ?? ""
  );
}

function inAction(action: string, offset: number, place: Place): Secret[] {
  const base64 = place.base64 && !action.includes("b64enc");
  return [...action.matchAll(STRING)].flatMap(({ 1: quoted, 2: raw, index }) =>
    TAKES_NAMES.test(calleeOf(action.slice(0, index)))
      ? []
      : fragments(quoted ?? raw ?? "", offset + index + 1, /%[-+# \d.]*[a-z]/g, { ...place, base64 }),
  );
}

/** The literal parts of a Secret's value that has template actions in it. */
export function literalsInTemplate(value: string, offset: number, place: Place): Secret[] {
  const action = /\{\{.*?(?:\}\}|$)/g;
  return [
    ...fragments(value, offset, new RegExp(`${action.source}|\\s#.*`, "g"), place),
    ...[...value.matchAll(action)].flatMap(({ 0: code, index }) => inAction(code, offset + index, place)),
  ];
}

/** The literals that a template gives to the variables that a Secret's values use. */
export function literalsOfVariables(template: string, offset: number, used: ReadonlyMap<string, Place>): Secret[] {
  return [...template.matchAll(/\{\{-?\s*(\$\w+)\s*:?=.*?(?:\}\}|$)/gm)].flatMap(({ 0: code, 1: name = "", index }) => {
    const place = used.get(name);
    return place ? inAction(code, offset + index, place) : [];
  });
}

/** An object in CUE, HCL or KCL, with the string values that are written in its `data` and `stringData`. */
interface Braces {
  readonly section?: string;
  readonly values: Secret[];
  isSecret?: boolean;
}

const CODE_TOKEN = /\b(data|stringData)"?\s*[:=]|"((?:[^"\\\n]|\\.)*)"|'((?:[^'\\\n]|\\.)*)'|[{}\n]/g;

/** The string literals that code puts straight into a Secret. */
export function literalsInCode(code: string): Secret[] {
  const secrets: Secret[][] = [];
  const open: Braces[] = [{ values: [] }];
  let section: string | undefined;
  for (const { 0: token, 1: opened, 2: double, 3: single, index } of code.matchAll(CODE_TOKEN)) {
    const [here = { values: [] }, text] = [open.at(-1), double ?? single];
    const before = code.slice(Math.max(0, index - 80), index);
    const name = section ?? here.section;
    if (token === "{") open.push({ section: name, values: [] });
    else if (token === "}" && open.length > 1) {
      open.pop();
      if (here.isSecret) secrets.push(here.values);
      else if (here.section) for (const value of here.values) open.at(-1)?.values.push(value);
    } else if (text === "Secret" && /\bkind"?\s*[:=]\s*$/.test(before)) here.isSecret = true;
    else if (text !== undefined && name !== undefined) {
      const [, key, call] = /([\w.-]+)"?\s*[:=]\s*\*?(?:([\w.]*[eE]ncode)\((?:null, *)?)?$/.exec(before) ?? [];
      const place = { what: `Secret: ${name}.${key}`, base64: name === "data" && !call };
      if (key) here.values.push(...fragments(text, index + 1, /\\\(.*\)|\$\{.*\}/g, place));
    }
    if (text === undefined) section = opened;
  }
  return [...secrets.flat(), ...open.flatMap(({ isSecret, values }) => (isSecret ? values : []))];
}
