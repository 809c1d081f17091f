import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import { LRUCache } from "lru-cache";
import { memo } from "../../kube/memo.ts";
import { type Evaluator, EvaluatorCrash } from "../../languages/evaluator.ts";
import { type Outline, outlineOf } from "./outline/outline.ts";
import type { ParsedFile, Span } from "./outline/tree.ts";

/** Every path that the engine takes or gives starts with one of these, or is the name of inline code. */
export const IN_SCENARIO = "scenario/";
export const IN_CACHE = "cache/";
export const INLINE = "prog.k";

/** As `loadRequest` in native/kcl. */
export interface Program {
  readonly code?: string;
  readonly entries?: readonly string[];
  readonly files: Readonly<Record<string, string>>;
  readonly packages: Readonly<Record<string, string>>;
  readonly overrides?: readonly string[];
  readonly appended?: string;
}

/** As `runRequest` in native/kcl. */
export interface Options {
  readonly arguments: readonly { readonly name: string; readonly value: string }[];
  readonly pathSelectors?: readonly string[];
  readonly sortKeys?: boolean;
  readonly showHidden?: boolean;
  readonly disableNone?: boolean;
  readonly strictRangeCheck?: boolean;
}

export interface Result {
  /** A line of JSON for each document. */
  readonly output: string;
  readonly printed: string;
  readonly error?: string;
  readonly uncompiled?: true;
  /** The engine died, and `error` says how. */
  readonly crashed?: true;
}

interface Refusal {
  readonly message: string;
  readonly file?: string;
  readonly at?: Span;
}

export interface Loaded {
  readonly refused?: Refusal;
  /** The files that it compiles. */
  readonly files: readonly string[];
  readonly outline: Outline;
  /** `occasion` tells apart the calls of code that reads the clock or randomness. */
  run(options: Options, occasion: number): Promise<Result>;
}

export function digest(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, 24);
}

const MB = 2 ** 20;

const cachesOf = memo((_: Evaluator) => ({
  programs: new LRUCache<string, Loaded>({ maxSize: 48 * MB, max: 32 }),
  results: new LRUCache<string, Result>({
    maxSize: 32 * MB,
    sizeCalculation: ({ output, printed }, key) => key.length + output.length + printed.length,
  }),
}));

/** A native engine answers later, and one in WebAssembly at once. */
export async function call<Answer>(evaluator: Evaluator, operation: string, argument: unknown): Promise<Answer> {
  return evaluator.call<Answer | Promise<Answer>>(operation, argument);
}

const digests = new LRUCache<string, string>({
  maxSize: 32 * MB,
  sizeCalculation: (_, text) => text.length + 1,
  memoMethod: digest,
});

function crashOf(error: unknown): Result {
  if (error instanceof EvaluatorCrash) return { output: "", printed: "", error: error.message, crashed: true };
  throw error;
}

/** Has the engine parse and check a program, once for each edit. */
export async function load(evaluator: Evaluator, program: Program): Promise<Loaded> {
  const { programs, results } = cachesOf(evaluator);
  const files = Object.entries(program.files);
  const id = digest(JSON.stringify({ ...program, files: files.map(([name, text]) => [name, digests.memo(text)]) }));
  const known = programs.get(id);
  if (known) return known;

  const send = (): Promise<{ refused?: Refusal; files: ParsedFile[] }> =>
    call(evaluator, "load", { ...program, program: id });
  async function run(options: Options): Promise<Result> {
    // The engine forgets its programs when it is replaced, which another tab's call may also cause.
    for (let tries = 0; tries < 3; tries++) {
      const result = await call<Result & { unloaded?: true }>(evaluator, "run", { ...options, program: id });
      if (!result.unloaded) return result;
      await send();
    }
    throw new EvaluatorCrash("the KCL engine cannot keep this program in memory");
  }

  const parsed = await send().catch((error: unknown) => ({ crash: crashOf(error), refused: undefined, files: [] }));
  const outline = outlineOf(parsed.files);
  const loaded: Loaded = {
    refused: parsed.refused,
    files: parsed.files.map(({ name }) => name),
    outline,
    async run(options, occasion) {
      if ("crash" in parsed) return parsed.crash;
      const key = `${id} ${outline.impure.length > 0 ? occasion : ""} ${JSON.stringify(options)}`;
      const result = results.get(key) ?? (await run(options).catch(crashOf));
      results.set(key, result);
      return result;
    },
  };
  programs.set(id, loaded, { size: files.reduce((sum, [, text]) => sum + text.length, MB) });
  return loaded;
}
