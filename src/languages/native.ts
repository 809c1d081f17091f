import { type Evaluator, EvaluatorCrash, type Languages } from "./evaluator.ts";

/** Sends one line to the program in native/kcl, and gives the line that it answers with. Never rejects. */
export type CallNative = (request: string) => Promise<string>;

/** The engine cannot, or may not, run here. The message is one sentence that says what to do. */
export class EngineUnavailable extends Error {}

export const crashedAnswer = (cause: string): string => `x${JSON.stringify(cause)}`;
export const unavailableAnswer = (advice: string): string => `?${JSON.stringify(advice)}`;

const FAILURES = new Map<string | undefined, new (message: string) => Error>([
  ["!", Error],
  ["x", EvaluatorCrash],
  ["?", EngineUnavailable],
]);

/** Its calls give promises, so await each one. The engine has the real clock and real randomness. */
export function nativeEvaluator(callNative: CallNative): Evaluator {
  async function call(operation: string, argument: unknown): Promise<unknown> {
    const answer = await callNative(`${operation} ${JSON.stringify(argument ?? null)}`);
    const Failure = FAILURES.get(answer[0]);
    const value = JSON.parse(answer.slice(1));
    if (Failure) throw new Failure(value);
    return value;
  }
  return { call: call as Evaluator["call"], setMoment() {} };
}

/** The same languages, but that every call of KCL fails with this advice. */
export function withoutKcl(languages: Languages, advice: string | undefined): Languages {
  if (advice === undefined) return languages;
  const refusing = nativeEvaluator(async () => unavailableAnswer(advice));
  return { ...languages, load: async (language) => (language === "kcl" ? refusing : languages.load(language)) };
}
