/** The flags of `crossplane render` that concern only Docker, building projects, or its own settings and logging. */
export const IGNORED_RENDER_FLAGS = [
  "--crossplane-binary <path>",
  "--crossplane-docker-network <name>",
  "--config <file>",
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
