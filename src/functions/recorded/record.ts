import type { Files } from "../../kube/source.ts";
import { tagOf } from "../../protocol/encoding.ts";
import { requestFromJson } from "../../protocol/json.ts";
import { recordingsOf } from "../../scenario/recorded.ts";
import type { Trace } from "../../trace/trace.ts";

/** Each answer is filed under the digest of its whole request. The pass's own tag would not do: all passes share it. */
export function record(trace: Trace): Files {
  return recordingsOf(trace, (pass) => tagOf(requestFromJson(pass.request)));
}
