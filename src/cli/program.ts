import { Command, CommanderError, InvalidArgumentError, Option } from "commander";
import { version } from "../../package.json";
import { CROSSPLANE_VERSIONS, PROVIDERS, WORLDS } from "../trace/trace.ts";
import { reportFailure } from "./failure.ts";
import { allowForeignKcl } from "./kcl-consent.ts";
import { IGNORED_RENDER_FLAGS } from "./render/ignored-flags.ts";
import { withPlainSwitches } from "./render/switches.ts";
import { plain, surviveClosedPipes } from "./terminal/output.ts";

const DEFAULT_PORT = 4747;
const SOURCE = "a repository or scenario folder, a txtar or ZIP file, or a share link";

function repeatable(flags: string, description: string): Option {
  return new Option(flags, description)
    .argParser((value, earlier: string[]) => [...earlier, value])
    .default([], "none");
}

function port(value: string): number {
  if (!/^\d+$/.test(value) || Number(value) > 65_535) throw new InvalidArgumentError("A port is a number up to 65535.");
  return Number(value);
}

const functionFlag = (): Option => repeatable("--function <name=address>", "call this function over gRPC; repeatable");
const xrFlag = (): Option => new Option("--xr <file>", "the example to run, if there are several");
const crdsFlag = (): Option => repeatable("--crds <dir>", "a file or folder of more CRDs; repeatable");
const baseFlag = (): Option =>
  new Option("--base <url>", "where the app is served").default(`http://127.0.0.1:${DEFAULT_PORT}/`);
const keepSecretsFlag = (): Option => new Option("--keep-secrets", "do not redact the values of Secrets");
const worldFlag = (): Option =>
  new Option("--world <world>", "a controller over time, or one offline reconcile").choices(WORLDS);
const crossplaneFlag = (): Option =>
  new Option("--crossplane <version>", "the Crossplane to simulate").choices(CROSSPLANE_VERSIONS);
const providersFlag = (): Option =>
  new Option("--providers <mode>", "auto turns composed resources Ready and invents their status").choices(PROVIDERS);

/** What upstream's commands for rendering an XR and an Operation share. */
function withRenderFlags(command: Command): Command {
  command
    .argument("[functions]", "a file or folder of Functions; without it, steps are recognised by their input")
    .addOption(
      repeatable("-e, --required-resources <path>", "a file or folder of objects that selectors may find; repeatable"),
    )
    .option("--function-credentials <path>", "a file or folder of Secrets")
    .addOption(repeatable("--context-files <key=file>", "a context value, from a YAML or JSON file; repeatable"))
    .addOption(repeatable("--context-values <key=value>", "a context value, as YAML or JSON; repeatable"))
    .option("-r, --include-function-results", "also print the events")
    .option("-c, --include-context", "also print the final context")
    .addOption(
      repeatable("-a, --function-annotations <key=value>", "override an annotation on every Function; repeatable"),
    )
    .option("--timeout <duration>", "how long to run before giving up", "1m")
    .option("-f, --project-file <file>", "the project whose embedded functions to run")
    .option("--crossplane-version <version>", "use the model of this release, such as v2.3.4")
    .option("--crossplane-image <image>", "the same, if its tag names a release")
    .addOption(
      repeatable("--module <dir>", "look here for CUE modules, and not under the pipeline's folder; repeatable"),
    )
    .addOption(crossplaneFlag())
    .addOption(functionFlag());
  for (const flags of IGNORED_RENDER_FLAGS) command.option(flags, "accepted and ignored");
  return command;
}

/** Each command's code is loaded only when it runs, so that the others do not slow its start. */
function createProgram(): Command {
  const program = new Command("fixpoint")
    .description(
      "Runs Crossplane Compositions without a cluster or Docker, and shows every pass of the requirements loop.",
    )
    .version(version)
    .exitOverride()
    .option("--run-kcl", "run the KCL in a link or archive, as native code")
    .on("option:run-kcl", allowForeignKcl)
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({ outputError: (text, write) => write(plain(text)) })
    .addHelpText("after", "\nExample:\n  fixpoint check ./my-repository");
  const command = (name: string, description: string, example: string): Command =>
    program.command(name).description(description).addHelpText("after", `\nExample:\n  fixpoint ${name} ${example}`);

  command(
    "check",
    "play every example to Ready; exits 1 if one fails, has an error or cannot run, 2 on bad input",
    "./my-repository --crds ../provider/package/crds",
  )
    .argument("[source]", SOURCE, ".")
    .option("--json", "print the results as JSON")
    .addOption(crdsFlag())
    .addOption(worldFlag())
    .addOption(providersFlag())
    .addOption(crossplaneFlag())
    .addOption(functionFlag())
    .action(async (source, flags) => (await import("./commands/check.ts")).check(source, flags));

  command(
    "diff",
    "show what a change does to XRs that exist; exits 1 if it does anything, 2 on bad input",
    "./my-repository --base main --fail-on delete",
  )
    .argument("[old]", `${SOURCE}; with --base, the folder to compare with that commit`)
    .argument("[new]", SOURCE)
    .option("--base <ref>", "take the old files from this git commit")
    .addOption(
      new Option("--fail-on <what>", "delete exits 1 only for deletions, refusals and new failures")
        .choices(["change", "delete"])
        .default("change"),
    )
    .addOption(
      new Option("--format <format>", "markdown is a pull request comment")
        .choices(["text", "markdown", "json"])
        .default("text"),
    )
    .option("--json", "the same as --format json")
    .addOption(crdsFlag())
    .addOption(crossplaneFlag())
    .addOption(functionFlag())
    .action(async (old, now, flags) => (await import("./commands/diff.ts")).diff([old, now], flags));

  command(
    "capture",
    "make a scenario from a live XR or claim, by reading with kubectl; exits 1 if a read was denied",
    "xnetwork/prod ./prod",
  )
    .argument("<kind/name>", "the XR or claim")
    .argument("[dir]", "a new or empty folder to write; without it, a link is printed")
    .option("-n, --namespace <namespace>", "where it is")
    .option("--context <context>", "the kubeconfig context to use")
    .addOption(baseFlag())
    .addOption(keepSecretsFlag())
    .addOption(functionFlag())
    .action(async (object, folder, flags) => (await import("./commands/capture.ts")).capture(object, folder, flags));

  command(
    "trace",
    "print the passes side by side; exits 1 if an XR failed, 2 on bad input, 3 if cut short",
    "./my-composition --crossplane v2.3",
  )
    .argument("<source>", SOURCE)
    .addOption(xrFlag())
    .option("--json", "print the whole trace as JSON")
    .addOption(crdsFlag())
    .addOption(worldFlag())
    .addOption(providersFlag())
    .addOption(crossplaneFlag())
    .addOption(functionFlag())
    .action(async (source, flags) => (await import("./commands/trace.ts")).trace(source, flags));

  const render = command(
    "render",
    "do what `crossplane render` does",
    "xr.yaml composition.yaml functions.yaml -e objects.yaml -r",
  )
    .argument("<xr>", "the composite resource's file")
    .argument("<composition>", "the Composition's file")
    .option("-o, --observed-resources <path>", "a file or folder of composed resources that already exist")
    .addOption(repeatable("--extra-resources <path>", "the old name of --required-resources"))
    .option("-s, --required-schemas <dir>", "a folder of OpenAPI v3 documents")
    .option("--xrd <file>", "the XRD, for defaults and scope")
    .option("-x, --include-full-xr", "print the XR's spec and metadata too");
  withRenderFlags(render).action(async (xr, composition, functions, flags) =>
    (await import("./commands/render.ts")).render({ xr, composition, functions }, flags),
  );

  const renderOperation = program
    .command("operation")
    .description("work with Operations: `operation render` does what `crossplane operation render` does")
    .command("render")
    .description("do what `crossplane operation render` does")
    .addHelpText("after", "\nExample:\n  fixpoint operation render operation.yaml functions.yaml -w deployment.yaml")
    .argument("<operation>", "the file of an Operation, a CronOperation or a WatchOperation")
    .option("-w, --watched-resource <file>", "the object that set a WatchOperation off")
    .option("--required-schemas <dir>", "a folder of OpenAPI v3 documents")
    .option("-o, --include-full-operation", "print the Operation's spec too, which upstream always does");
  withRenderFlags(renderOperation).action(async (xr, functions, flags) =>
    (await import("./commands/render.ts")).render({ xr, functions }, flags),
  );

  command("link", "print a share link", "./my-composition --base https://example.org/fixpoint/")
    .argument("<source>", SOURCE)
    .addOption(xrFlag())
    .addOption(crdsFlag())
    .addOption(baseFlag())
    .addOption(keepSecretsFlag())
    .addOption(
      repeatable("--function <name=address>", "call this function over gRPC, and carry its responses; repeatable"),
    )
    .action(async (source, flags) => (await import("./commands/link.ts")).link(source, flags));

  command("unpack", "write a link's or an archive's files into a new or empty folder", "repro.txtar ./repro")
    .argument("<source>", SOURCE)
    .argument("<dir>", "the folder to write")
    .action(async (source, folder) => (await import("./commands/unpack.ts")).unpack(source, folder));

  command(
    "test",
    "run cuefn's tests/*.txtar cases, and scenarios against their expected/; exits 1 if one fails",
    "./tests --update",
  )
    .argument("<dir...>", "folders to search")
    .option("--update", "rewrite the expected output")
    .option("--run <regexp>", "run only the cases whose name matches")
    .option("--fail-fast", "stop at the first failure")
    .option("--ci", "write no file; a case that expects nothing fails")
    .addOption(functionFlag())
    .action(async (folders, flags) => (await import("./commands/test.ts")).test(folders, flags));

  command("serve", "serve the app on 127.0.0.1", "./my-composition --function function-python=127.0.0.1:9443")
    .argument("[dir]", "open these files, and follow them as they are saved")
    .option("--port <number>", `the port; ${DEFAULT_PORT} or any free one unless given`, port)
    .addOption(crdsFlag())
    .addOption(functionFlag())
    .action(async (folder, flags) => (await import("./commands/serve.ts")).serve(folder, flags, DEFAULT_PORT));

  return program;
}

export async function runProgram(args: readonly string[]): Promise<void> {
  surviveClosedPipes();
  const program = createProgram();
  const chosen = program.commands.find((each) => each.name() === args[0]);
  const render = [chosen, ...(chosen?.commands ?? [])].find((each) => each?.name() === "render");
  try {
    await program.parseAsync(render ? withPlainSwitches(args, render) : args, { from: "user" });
  } catch (error) {
    if (!(error instanceof CommanderError)) reportFailure(error);
    const helped = error instanceof CommanderError && error.exitCode === 0;
    process.exitCode = helped ? 0 : render ? 1 : 2;
  }
}
