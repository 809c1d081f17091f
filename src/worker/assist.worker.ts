import { answer } from "../assist/answer.ts";
import type { AssistRequest } from "../assist/request.ts";
import { createLanguages } from "../languages/languages.ts";
import { withoutKcl } from "../languages/native.ts";
import { callKclOnServer } from "./browser-kcl.ts";
import { compiledOnce } from "./compiled.ts";
import { downloadBinary } from "./download.ts";
import type { FromAssist } from "./messages.ts";

const post = (message: FromAssist): void => self.postMessage(message);
const download = compiledOnce((binary) =>
  downloadBinary(binary).catch((error: unknown) => {
    reportError(error);
    throw error;
  }),
);
const binaries = createLanguages(download, callKclOnServer);

self.onmessage = async ({ data }: MessageEvent<AssistRequest>) => {
  const reply = await answer(data, {
    ...binaries,
    async load(language) {
      const evaluator = await withoutKcl(binaries, "kclWithheld" in data ? data.kclWithheld : undefined).load(language);
      post({ type: "evaluating" });
      return evaluator;
    },
  });
  post({ type: "reply", reply });
};
