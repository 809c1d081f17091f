import { configureMonacoYaml } from "monaco-yaml";
import { objectAt } from "../../../kube/json.ts";
import { assist } from "../../../worker/assist-client.ts";
import { startWorker } from "../../../worker/browser-worker.ts";
import { useSession } from "../../session/store.ts";
import { allDocuments } from "./documents.ts";
import { monaco } from "./monaco.ts";
import yamlScript from "./yaml-worker.ts?worker&url";

/** Scalars that Kubernetes reads differently from the YAML service, or takes as absent. */
const READ_DIFFERENTLY = /^(|null|~|y|n|yes|no|on|off|[\d_]+_[\d_]*)$/i;

/** Syntax is left to the run, which reads YAML as Kubernetes does. A schema named in a comment is never fetched. */
function isTrueAlarm(model: monaco.editor.ITextModel, marker: monaco.editor.IMarkerData): boolean {
  if (!marker.source?.startsWith("yaml-schema")) return false;
  return !(marker.message.startsWith("Incorrect type") && READ_DIFFERENTLY.test(model.getValueInRange(marker).trim()));
}

/** monaco-yaml starts its worker the way an older Monaco did, so it gets a Monaco that still understands that. */
const adapted = {
  ...monaco,
  editor: {
    ...monaco.editor,
    createWebWorker<T extends object>(options: object): monaco.editor.MonacoWebWorker<T> {
      const worker = startWorker(yamlScript, "yaml");
      worker.postMessage("ignored");
      worker.postMessage("createData" in options ? options.createData : undefined);
      return monaco.editor.createWebWorker<T>({ worker });
    },
    setModelMarkers(model: monaco.editor.ITextModel, owner: string, markers: monaco.editor.IMarkerData[]): void {
      const kept = markers.filter((marker) => isTrueAlarm(model, marker));
      monaco.editor.setModelMarkers(
        model,
        owner,
        kept.map((marker) => ({ ...marker, source: "schema", code: undefined })),
      );
    },
  },
};

const API_GROUP = /apiVersion["']?:\s*["']?([\w.-]+)\//g;

/** Returns a function to call when the YAML on screen or the XRDs may have changed. */
export function startYamlHelp(): () => void {
  const service = configureMonacoYaml(adapted, {
    enableSchemaRequest: false,
    format: { enable: false },
    hoverSchemaSource: false,
    disableDefaultProperties: true,
  });
  let asked = "";
  let configured = "";
  let timer: ReturnType<typeof setTimeout> | undefined;

  async function refresh(): Promise<void> {
    const texts = allDocuments().flatMap(({ model, source }) => (model.getLanguageId() === "yaml" ? [source] : []));
    if (texts.length === 0) return;
    const groups = [...new Set(texts.flatMap((text) => [...text.matchAll(API_GROUP)].map(([, group = ""]) => group)))];
    const request = { type: "schemas", groups, xrds: useSession.getState().outline?.xrds ?? [] } as const;
    const key = JSON.stringify(request);
    if (key === asked) return;
    asked = key;
    const reply = await assist(request);
    if ("error" in reply) asked = "";
    if (key !== asked || !("value" in reply) || JSON.stringify(reply.value) === configured) return;
    configured = JSON.stringify(reply.value);
    const schemas = ["objects", "settings"].map((folder) => ({
      uri: `fixpoint://schemas/${folder}`,
      fileMatch: [`**/${folder}/*`],
      schema: objectAt(reply.value, folder),
    }));
    // Updating restarts the service's worker, which fails the requests that were under way.
    await service.update({ schemas }).catch(() => undefined);
  }

  return () => {
    clearTimeout(timer);
    timer = setTimeout(refresh, configured === "" ? 0 : 400);
  };
}
