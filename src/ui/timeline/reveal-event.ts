import { readYaml } from "../../kube/yaml/read.ts";
import { useSession } from "../session/store.ts";
import { useWorkspace } from "../workspace/store.ts";

export function revealEvent(index: number): void {
  const { files, problem } = useSession.getState();
  const file = useSession.getState().outline?.roles.find(({ role }) => role === "settings")?.range.file;
  if (problem || file === undefined) return;
  const range = readYaml(file, files?.get(file) ?? "")[0]?.locate(["timeline", index]);
  if (range) useWorkspace.getState().reveal(range);
}
