import type { Command } from "commander";
import { InputError } from "../../kube/source.ts";

const BOOLEANS = new Map(Object.entries({ true: true, 1: true, yes: true, false: false, 0: false, no: false }));

/** Rewrites `--flag=true` and `--flag=false`, which upstream's parser takes for any switch, and ours does not. */
export function withPlainSwitches(args: readonly string[], { options }: Command): string[] {
  return args.flatMap((arg) => {
    const [, flag, text = ""] = /^(--[a-z-]+)=(.*)$/s.exec(arg) ?? [];
    if (!flag || !options.some((option) => option.long === flag && option.isBoolean())) return [arg];
    const value = BOOLEANS.get(text.toLowerCase());
    if (value === undefined)
      throw new InputError(`${flag}: bool value must be true, 1, yes, false, 0 or no but got ${JSON.stringify(text)}`);
    return value ? [flag] : [];
  });
}
