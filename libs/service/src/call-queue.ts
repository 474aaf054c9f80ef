/** Lets a bounded number of calls run and a bounded number wait, first come first served. */
export class CallQueue {
  running: number = 0;
  private readonly turns: Set<() => void> = new Set();

  constructor(
    private readonly concurrency: number,
    private readonly size: number,
    private readonly refusal: () => Error,
  ) {}

  get waiting(): number {
    return this.turns.size;
  }

  /** A call whose signal fires while it waits leaves the queue unrun. One that runs holds its place until `work` ends. */
  async run<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
    if (this.running < this.concurrency) this.running++;
    else await this.waitForTurn(signal);
    try {
      return await work();
    } finally {
      const [next] = this.turns;
      if (next) next();
      else this.running--;
    }
  }

  private waitForTurn(signal: AbortSignal): Promise<void> {
    if (this.turns.size >= this.size) throw this.refusal();
    return new Promise((resolve, reject) => {
      const turn = (): void => {
        this.turns.delete(turn);
        signal.removeEventListener('abort', leave);
        resolve();
      };
      const leave = (): void => {
        this.turns.delete(turn);
        reject(signal.reason);
      };
      this.turns.add(turn);
      signal.addEventListener('abort', leave, { once: true });
    });
  }
}
