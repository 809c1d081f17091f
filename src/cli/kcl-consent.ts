/** Kept for the whole process, so that no command can read a stranger's files and forget to say so. */
const state = { foreign: false, asked: false };

export function noteForeignSource(): void {
  state.foreign = true;
}

export function allowForeignKcl(): void {
  state.asked = true;
}

/** Why KCL may not run, if it may not. */
export function kclWithheld(): string | undefined {
  return state.foreign && !state.asked
    ? "KCL from a link or archive is native code on this machine, so it runs only with --run-kcl."
    : undefined;
}
