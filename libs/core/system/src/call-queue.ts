import { setMaxListeners } from 'node:events';
import { currentCaller } from './caller';

/** While both lanes wait, bulk work gets one turn in this many. */
const TURNS_PER_ROUND = 5;

/** Two waiting lines. Work that someone waits for goes first, yet bulk work never stands still. */
export class Lanes<Item> {
  readonly interactive: Set<Item> = new Set();
  readonly bulk: Set<Item> = new Set();
  private passedOver: number = 0;

  get size(): number {
    return this.interactive.size + this.bulk.size;
  }

  of(isBulk: boolean): Set<Item> {
    return isBulk ? this.bulk : this.interactive;
  }

  /** Removes the item whose turn it is. */
  take(admitsBulk: boolean = true): Item | undefined {
    const bulkWaits = admitsBulk && this.bulk.size > 0;
    const isBulksTurn = bulkWaits && (this.interactive.size === 0 || this.passedOver >= TURNS_PER_ROUND - 1);
    this.passedOver = bulkWaits && !isBulksTurn ? this.passedOver + 1 : 0;
    const lane = this.of(isBulksTurn);
    const [item] = lane;
    lane.delete(item);
    return item;
  }
}

export interface Call {
  signal?: AbortSignal;
  /** Epoch milliseconds. */
  deadline?: number;
}

export interface QueueBounds {
  /** Calls in each lane. */
  size: number;
  /** Of the requests that wait or run in each lane. One alone may be larger. */
  bytes: number;
  /** Errors made once, which keeps shedding cheap. With no `late`, no call is shed once it waits. */
  refusals: { size: Error; bytes: Error; late?: Error };
}

interface Turn {
  /** From then on, the call has spent over half its time waiting. */
  lateAt: number;
  start(): void;
  leave(reason: unknown): void;
}

/** The share of the places that bulk work leaves free, so that a caller seldom waits at all. */
const RESERVED_SHARE = 0.25;
/** The pace of the queue is a mean over about this many turns, since calls end in bursts. */
const PACED_TURNS = 128;

/** Lets a bounded number of calls run. The rest wait in their caller's lane, first come first served. */
export class CallQueue {
  running: number = 0;
  readonly waiting: Lanes<Turn> = new Lanes();
  private runningBulk: number = 0;
  private readonly heldBytes: number[] = [0, 0];
  private readonly pace: Record<'turns' | 'msPerTurn' | 'movedAt', number> = { turns: 0, msPerTurn: 0, movedAt: 0 };

  constructor(
    private readonly concurrency: number,
    private readonly bounds?: QueueBounds,
    private readonly bulkPlaces: number = Math.max(1, Math.floor(concurrency * (1 - RESERVED_SHARE))),
  ) {}

  /** Throws if a call that came now would be refused. */
  checkRoom(isBulk: boolean, bytes: number = 0): void {
    if (!this.bounds) return;
    const { size, refusals } = this.bounds;
    if (!this.hasPlace(isBulk) && this.waiting.of(isBulk).size >= size) throw refusals.size;
    const held = this.heldBytes[Number(isBulk)];
    if (held > 0 && held + bytes > this.bounds.bytes) throw refusals.bytes;
  }

  /** A call whose signal fires while it waits leaves the queue unrun. One that runs holds its place until `work` ends. */
  async run<Result>(work: () => Promise<Result>, call: Call = {}, bytes: number = 0): Promise<Result> {
    const { isBulk } = currentCaller();
    call.signal?.throwIfAborted();
    this.checkRoom(isBulk, bytes);
    this.heldBytes[Number(isBulk)] += bytes;
    try {
      return await this.runInTurn(work, isBulk, call);
    } finally {
      this.heldBytes[Number(isBulk)] -= bytes;
    }
  }

  private async runInTurn<Result>(work: () => Promise<Result>, isBulk: boolean, call: Call): Promise<Result> {
    if (this.hasPlace(isBulk)) this.count(isBulk, 1);
    else await this.waitForTurn(isBulk, call);
    try {
      return await work();
    } finally {
      this.count(isBulk, -1);
      this.fillPlaces();
    }
  }

  private hasPlace(isBulk: boolean): boolean {
    return this.running < this.concurrency && (!isBulk || this.runningBulk < this.bulkPlaces);
  }

  private count(isBulk: boolean, change: number): void {
    this.running += change;
    if (isBulk) this.runningBulk += change;
  }

  private fillPlaces(): void {
    const late = this.bounds?.refusals.late;
    while (this.hasPlace(false)) {
      const turn = this.waiting.take(this.hasPlace(true));
      if (!turn) return;
      // Else, under overload, every call would start just in time to expire, and none would be answered.
      if (late && this.waiting.interactive.size > 0 && Date.now() > turn.lateAt) turn.leave(late);
      else turn.start();
    }
  }

  private noteTurn(): void {
    const [{ pace }, now] = [this, Date.now()];
    pace.turns = Math.min(pace.turns + 1, PACED_TURNS);
    pace.msPerTurn += (now - pace.movedAt - pace.msPerTurn) / pace.turns;
    pace.movedAt = now;
  }

  private waitForTurn(isBulk: boolean, { signal, deadline = Infinity }: Call): Promise<void> {
    const [now, late] = [Date.now(), this.bounds?.refusals.late];
    const lateAt = isBulk ? Infinity : (now + deadline) / 2;
    // A call that would be shed later is told at once, while it has time to go elsewhere.
    if (late && now + this.waiting.interactive.size * this.pace.msPerTurn > lateAt) throw late;
    if (this.waiting.size === 0) this.pace.movedAt = now;
    return new Promise((resolve, reject) => {
      const onAbort = (): void => turn.leave(signal?.reason);
      const stopWaiting = (): void => {
        this.waiting.of(isBulk).delete(turn);
        signal?.removeEventListener('abort', onAbort);
      };
      const turn: Turn = {
        lateAt,
        start: () => (stopWaiting(), this.noteTurn(), this.count(isBulk, 1), resolve()),
        leave: (reason) => (stopWaiting(), reject(reason)),
      };
      this.waiting.of(isBulk).add(turn);
      // One batch's signal is shared by all its pairs.
      if (signal) setMaxListeners(Infinity, signal);
      signal?.addEventListener('abort', onAbort);
    });
  }
}
