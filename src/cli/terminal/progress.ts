/** Runs long work with a line on standard error that counts it, if that is a terminal. The line is gone afterwards. */
export async function withProgress<T>(
  label: (done: number) => string,
  work: (onProgress: (done: number) => void) => Promise<T>,
): Promise<T> {
  const isTerminal = process.stderr.isTTY && process.env.TERM !== "dumb";
  const show = (text: string): void => void (isTerminal && process.stderr.write(`\r\x1b[K${text}`));
  show(label(0));
  try {
    return await work((done) => show(label(done)));
  } finally {
    show("");
  }
}
