import { CompareOptions as CompareMessage } from '@samesay/proto';
import { asSamesayError, SamesayError } from '@samesay/system';
import type { Backend } from './backend';
import type { CallOptions, CompareOptions } from './samesay';

/** One `openSamesay`: its backend, its model, and the calls under way. */
export class Session {
  private readonly calls: Set<Promise<unknown>> = new Set();
  private closing?: Promise<void>;

  constructor(
    readonly backend: Backend,
    readonly model: string,
    readonly isEmbedded: boolean,
  ) {}

  /** Every public method goes through this. */
  async run<Result>(options: CallOptions | null, work: () => Promise<Result>): Promise<Result> {
    if (this.closing) throw new SamesayError('unavailable', 'This samesay has been closed. Call openSamesay again.');
    const call = work();
    this.calls.add(call);
    try {
      return await call;
    } catch (error) {
      throw options?.signal?.aborted ? options.signal.reason : asSamesayError(error);
    } finally {
      this.calls.delete(call);
    }
  }

  /** As on the command line, a machine without Java still gets an answer, with a flag. */
  compareOptions({ threshold, full, thorough }: CompareOptions): CompareMessage {
    return CompareMessage.create({ model: this.model, threshold, full, thorough, allowFallback: this.isEmbedded });
  }

  close(): Promise<void> {
    return (this.closing ??= Promise.allSettled(this.calls).then(() => this.backend.close()));
  }
}
