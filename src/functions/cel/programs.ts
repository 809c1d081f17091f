import { toBinary } from "@bufbuild/protobuf";
import { base64Encode } from "@bufbuild/protobuf/wire";
import { FileDescriptorProtoSchema } from "@bufbuild/protobuf/wkt";
import type { JsonObject } from "../../kube/json.ts";
import { memo } from "../../kube/memo.ts";
import type { Evaluator, Languages } from "../../languages/evaluator.ts";
import { requestToJson } from "../../protocol/json.ts";
import { type RunFunctionRequest, type StateJson, StateSchema } from "../../protocol/messages.ts";

interface Fault {
  readonly stage: "parse" | "check" | "plan";
  readonly error: string;
}

/** With neither, the expression's value is not a bool. */
interface Result {
  readonly value?: boolean;
  readonly error?: string;
}

export type Compiled<Input> = Fault | { readonly type: string; run(input: Input): Result };

const declared = memo((evaluator: Evaluator): Evaluator => {
  evaluator.call("declare", base64Encode(toBinary(FileDescriptorProtoSchema, StateSchema.file.proto)));
  return evaluator;
});

/** `variables` is told what the expression reads, as `name` or `name.field`. See wasm/apiserver/expression. */
function compiler<Input>(
  over: "object" | "request",
  variables: (input: Input, reads: readonly string[]) => object,
): (text: string, languages: Languages) => Promise<Compiled<Input>> {
  return async (text, languages) => {
    const evaluator = declared(await languages.load("cel"));
    const compiled = evaluator.call<Fault | { type: string; reads: string[] }>("compile", { over, text });
    if ("error" in compiled) return compiled;
    const { type, reads } = compiled;
    return { type, run: (input) => evaluator.call("evaluate", { over, text, ...variables(input, reads) }) };
  };
}

/** An expression over `object`, as function-auto-ready has them. */
export const compileOverObject = compiler("object", (object: JsonObject) => ({ object }));

/** An expression over `observed`, `desired` and `context`, as function-sequencer has them. */
export const compileOverRequest = compiler("request", (request: RunFunctionRequest, reads) => {
  const { observed, desired, context } = requestToJson(request);
  // Most conditions read only the XR, and the composed resources are most of a request.
  const partOf = (name: string, state: StateJson = {}): StateJson =>
    reads.includes(name) || reads.includes(`${name}.resources`) ? state : { composite: state.composite };
  return { observed: partOf("observed", observed), desired: partOf("desired", desired), context };
});
