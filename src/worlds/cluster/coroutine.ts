/** Work that can wait for a later time on the simulated clock, and meanwhile hands control back to the run. */
export class Coroutine {
  private handBack: () => void = () => {};
  private fail: (error: unknown) => void = () => {};

  /** Resolves when the work has ended or is waiting. */
  start(work: () => Promise<void>): Promise<void> {
    const turn = this.turn();
    work().then(
      () => this.handBack(),
      (error: unknown) => this.fail(error),
    );
    return turn;
  }

  /** Waits until the function given to `arrange` is called. That in turn resolves as `start` does. */
  wait<T>(arrange: (resume: (value: T) => Promise<void>) => void): Promise<T> {
    return new Promise((wake) => {
      arrange((value) => {
        wake(value);
        return this.turn();
      });
      this.handBack();
    });
  }

  private turn(): Promise<void> {
    return new Promise((resolve, reject) => {
      this.handBack = resolve;
      this.fail = reject;
    });
  }
}
