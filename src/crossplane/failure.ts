type Reason = "conflict" | "invalid" | "denied" | "fatal" | "other";

/** An error that the simulated Crossplane meets and reports. Anything else that is thrown passes through it. */
export class Failure extends Error {
  readonly reason: Reason;

  constructor(message: string, reason: Reason = "other") {
    super(message);
    this.reason = reason;
  }

  within(context: string): Failure {
    return new Failure(`${context}: ${this.message}`, this.reason);
  }
}

/** The result, or the failure as a value. */
export async function attempt<T>(action: () => T | Promise<T>): Promise<T | Failure> {
  try {
    return await action();
  } catch (error) {
    if (error instanceof Failure) return error;
    throw error;
  }
}

/** Puts `context` in front of a failure, as Go wraps errors. */
export async function within<T>(context: string, action: () => T | Promise<T>): Promise<T> {
  try {
    return await action();
  } catch (error) {
    throw error instanceof Failure ? error.within(context) : error;
  }
}
