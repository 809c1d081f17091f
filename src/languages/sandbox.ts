type Callback = (error: Error | null, result?: number) => void;

function failure(code: string): Error {
  return Object.assign(new Error(code), { code });
}

function noSuchFile(...args: unknown[]): void {
  const callback = args.at(-1);
  if (typeof callback === "function") callback(failure("ENOENT"));
}

/** Go asks the browser's `Date` for the local time zone, which must not depend on the host. */
class UtcDate extends Date {
  override getTimezoneOffset(): number {
    return 0;
  }
}

/**
 * All that a binary can see of JavaScript: no network, no files, and the same in Node as in a browser.
 * Whatever it prints, such as a fatal error, goes to `print`.
 */
export function sandbox(print: (text: string) => void): object {
  const decoder = new TextDecoder();
  const writeSync = (_descriptor: number, bytes: Uint8Array): number => {
    print(decoder.decode(bytes));
    return bytes.length;
  };
  const fs = {
    constants: { O_WRONLY: -1, O_RDWR: -1, O_CREAT: -1, O_TRUNC: -1, O_APPEND: -1, O_EXCL: -1, O_DIRECTORY: 0 },
    writeSync,
    write: (descriptor: number, bytes: Uint8Array, _offset: number, _length: number, _at: unknown, done: Callback) =>
      done(null, writeSync(descriptor, bytes)),
    open: noSuchFile,
    stat: noSuchFile,
    lstat: noSuchFile,
    readdir: noSuchFile,
    readlink: noSuchFile,
  };
  const path = { resolve: (absolute: string) => absolute };
  // Go only checks that this is there, since its random bytes are simulated. Node is slow to load the real one.
  const crypto = {};
  return { fs, path, Object, Array, Uint8Array, Date: UtcDate, crypto, performance, TextEncoder, TextDecoder };
}
