import { quote } from "../../kube/go-string.ts";

const BUNDLED = [
  { path: "cue.dev/x/k8s.io", version: "v0.7.0" },
  { path: "github.com/meigma/crossplane-cuefn/contract", version: "v0.3.0" },
];

type Advise = (found: string, seededEmpty: readonly string[]) => string | undefined;

/** Messages of CUE's whose usual cause lies in how cuefn works, which CUE cannot know. */
const ADVICE: readonly (readonly [RegExp, Advise])[] = [
  [
    /cannot find module providing package ([^\s:@]+)/,
    (missing) => {
      const bundled = BUNDLED.find(({ path }) => `${missing}/`.startsWith(`${path}/`));
      return bundled
        ? `Check the import path, and that cue.mod/module.cue has deps: "${bundled.path}@v0": {v: "${bundled.version}", default: true}`
        : "Check the import path. For another module's package, copy that module's folder into the scenario and name it under deps in cue.mod/module.cue";
    },
  ],
  [
    /^out\.(requirements|input\.requiredResources|input\.observedResources): field not allowed/,
    (field) =>
      `cuefn's contract has this field from ${field.includes("observed") ? "v0.3.0" : "v0.2.0"}: check the version in cue.mod/module.cue`,
  ],
  [
    /undefined field: (requiredResources)$/,
    () =>
      "cuefn leaves this field out until something is asked for, and a contract before v0.2.0 refuses it. Declare it: input: requiredResources: {}",
  ],
  [
    /^out\.requirements: undefined field: (\S+)$/,
    (key) =>
      `cuefn reads the requirements before it seeds anything. If that is a requirement's key, declare it: input: requiredResources: ${key}: [...]`,
  ],
  [
    /(index out of range \[\d+\] with length 0)/,
    (_, seededEmpty) =>
      seededEmpty.length > 0
        ? `This pass has not been given ${seededEmpty.map((key) => quote(key)).join(", ")} yet, and an empty list stands in. Loop over the list, or check its length first`
        : undefined,
  ],
];

export function withAdvice(message: string, seededEmpty: readonly string[]): string {
  for (const [pattern, advise] of ADVICE) {
    const found = pattern.exec(message)?.[1];
    const advice = found && advise(found, seededEmpty);
    if (advice) return `${message}. ${advice}`;
  }
  return message;
}
