const BURST = 100;
const TOKENS_PER_SECOND = 1;
const COOLDOWN = 5 * 60;
const PROBE_INTERVAL = 30;
const SOURCES_KEPT = 16;

/** One XR's circuit breaker: a bucket of tokens that watch events spend. */
export class Breaker {
  /** While it is open: the commonest source among the last events before it opened. */
  openedBy: string | undefined;
  private tokens = BURST;
  private refilledAt = 0;
  private openedAt = 0;
  private probedAt = 0;
  private sources: string[] = [];

  /** Whether an event may wake the XR. It closes on the first event after the cooldown, not on a timer. */
  admits(source: string, now: number): boolean {
    const admitted = this.openedBy === undefined || now > this.probedAt + PROBE_INTERVAL;
    this.tokens = Math.min(BURST, this.tokens + TOKENS_PER_SECOND * (now - this.refilledAt));
    this.refilledAt = now;
    this.sources = [...this.sources.slice(1 - SOURCES_KEPT), source];

    if (this.openedBy !== undefined) {
      if (admitted) this.probedAt = now;
      if (now - this.openedAt < COOLDOWN) return admitted;
      this.openedBy = undefined;
      this.sources = [];
    }
    if (this.tokens >= 1) this.tokens--;
    else this.open(now);
    return admitted;
  }

  private open(now: number): void {
    const count = (source: string): number => this.sources.filter((each) => each === source).length;
    this.openedBy = this.sources.toSorted((a, b) => count(a) - count(b)).at(-1) ?? "";
    this.openedAt = now;
    this.probedAt = now;
  }
}
