import type { Scope, ScopeAt } from "../../functions/completion.ts";
import type { LanguageDescriptor } from "../../functions/descriptor.ts";
import { BUILT_INS, CODE_LANGUAGES, languageNamed } from "../../functions/registry.ts";
import { type ScanState, scanLine } from "./syntax/scan.ts";

export interface CodeAt {
  readonly language: LanguageDescriptor;
  readonly code: string;
  readonly offset: number;
}

/** The code that an offset is in: a whole file, or one block of a YAML file. */
export function codeAt(text: string, offset: number, syntax: string): CodeAt | undefined {
  const own = languageNamed(syntax);
  if (own) return inCode({ language: own, code: text, offset });
  let state: ScanState = { modes: ["yaml"] };
  let [start, at] = [0, 0];
  let mode = "yaml";
  for (const line of text.split("\n")) {
    const { block } = state;
    const isInside = block !== undefined && (line.trim() === "" || line.search(/\S/) > block.indent);
    if (!isInside && at > offset) break;
    if (!isInside) [start, mode] = [at, "yaml"];
    else if (at <= offset) mode = block.inner.modes[0] ?? mode;
    state = scanLine(line, state).state;
    at += line.length + 1;
  }
  const language = CODE_LANGUAGES.find(({ highlighting }) => highlighting.start === mode);
  return language && inCode({ language, code: text.slice(start, at), offset: offset - start });
}

/** A language that is written within YAML's own text is code only between its delimiters. */
function inCode(found: CodeAt): CodeAt | undefined {
  const before = found.code.slice(0, found.offset);
  return found.language.highlighting.start !== "yaml" || before.lastIndexOf("{{") > before.lastIndexOf("}}")
    ? found
    : undefined;
}

/** The names that the code can use there, given those that a pass saw. */
export async function scopeIn({ language, code, offset }: CodeAt, seen: Scope): Promise<Scope> {
  const folder = BUILT_INS.find((builtIn) => builtIn.language === language)?.folder;
  const { scopeAt }: { readonly scopeAt: ScopeAt } = await import(`../../functions/${folder}/completion.ts`);
  return scopeAt(code, offset, seen);
}
