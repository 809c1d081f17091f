/** The flags of `crossplane render` that concern only Docker, projects or its own logging. */
export const IGNORED_RENDER_FLAGS = [
  "--crossplane-version <version>",
  "--crossplane-image <image>",
  "--crossplane-binary <path>",
  "--crossplane-docker-network <name>",
  "-f, --project-file <file>",
  "--cache-dir <dir>",
  "--max-concurrency <number>",
  "--verbose",
] as const;

/** Those among them that were given. The parser files each under its name in camel case. */
export function ignoredFlagsIn(flags: object): string[] {
  const names = IGNORED_RENDER_FLAGS.flatMap((spec) => /--[a-z-]+/.exec(spec) ?? []);
  return names.filter(
    (name) => name.slice(2).replaceAll(/-(.)/g, (_, letter: string) => letter.toUpperCase()) in flags,
  );
}
