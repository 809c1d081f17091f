import { type CallNative, crashedAnswer, unavailableAnswer } from "../languages/native.ts";

/** Asks `fixpoint serve`. Ending this worker closes the request, and the server then ends the engine. */
export const callKclOnServer: CallNative = async (body) => {
  try {
    const answer = await fetch(new URL("/api/kcl", location.origin), { method: "POST", body });
    return answer.ok ? await answer.text() : crashedAnswer(await answer.text());
  } catch {
    return unavailableAnswer("KCL runs in `fixpoint serve`, which no longer answers: start it again.");
  }
};
