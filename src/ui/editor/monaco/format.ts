import { languageNamed } from "../../../functions/registry.ts";
import { assist } from "../../../worker/assist-client.ts";
import { kclWithheld } from "../../session/kcl.ts";
import { type Tab, useTabs } from "../tabs.ts";
import { documentFor } from "./documents.ts";
import { replaceText } from "./replace-text.ts";

export async function formatTab(tab: Tab): Promise<void> {
  const { model } = documentFor(tab);
  const language = languageNamed(model.getLanguageId());
  if (!language?.formats) return;
  const version = model.getVersionId();
  const reply = await assist({
    type: "format",
    language: language.id,
    text: model.getValue(),
    kclWithheld: kclWithheld(),
  });
  if (model.isDisposed() || model.getVersionId() !== version) return;
  if ("text" in reply) replaceText(model, reply.text);
  else if ("error" in reply) useTabs.setState({ remark: `Not formatted: ${reply.error}` });
}
