import { setMaxListeners } from 'node:events';
import { status, type sendUnaryData, type ServerDuplexStream, type StatusObject } from '@grpc/grpc-js';
import { SamesayError } from '@samesay/errors';
import { CallQueue } from './call-queue';
import type { MethodDefinition, UntypedHandler } from './handlers';
import { describeError, type Log } from './log';
import type { ServiceMetrics } from './metrics';
import type { ServerSettings } from './server-settings';
import { CancelledError, DeadlineError, toStatus } from './status';
import { writeAll } from './wire';

/** What grpc-js passes for the four call shapes; the method's definition says which parts are there. */
export type ServerCall = ServerDuplexStream<unknown, unknown> & { request?: unknown };

/** A client's deadline fires a little before the server's copy of it, and arrives as a cancellation. */
const DEADLINE_SLACK_MS: number = 20;

async function* requestsOf(stream: ServerCall, signal: AbortSignal): AsyncIterable<unknown> {
  try {
    // The default iterator destroys the stream, and with it the half that carries responses.
    yield* stream.iterator({ destroyOnReturn: false });
  } finally {
    signal.throwIfAborted();
  }
}

/** Takes each call through admission, its deadline, its handler, metrics and the log. */
export class Dispatcher {
  private readonly unaryCalls: CallQueue;
  private readonly streams: CallQueue;
  private readonly inFlight: Set<AbortController> = new Set();

  constructor(
    private readonly name: string,
    private readonly settings: ServerSettings,
    private readonly metrics: ServiceMetrics,
    private readonly log: Log,
  ) {
    const { concurrency, queueSize, maxStreams } = settings;
    const refusal = (cause: string, setting: string) => (): Error =>
      new SamesayError('overloaded', `The ${name} service is overloaded: ${cause}. Retry later, or raise ${setting}.`);
    const queueIsFull = refusal(`its queue of ${queueSize} calls is full`, 'SAMESAY_QUEUE_SIZE');
    this.unaryCalls = new CallQueue(concurrency, queueSize, queueIsFull);
    this.streams = new CallQueue(
      maxStreams,
      0,
      refusal(`its ${maxStreams} streams are all in use`, 'SAMESAY_MAX_STREAMS'),
    );
    metrics.watchQueues(this.unaryCalls, this.streams);
  }

  dispatch(method: MethodDefinition, handler: UntypedHandler, stream: ServerCall, reply: sendUnaryData<unknown>): void {
    const isUnary = !method.requestStream && !method.responseStream;
    const controller = new AbortController();
    const { signal } = controller;
    setMaxListeners(Infinity, signal);
    this.inFlight.add(controller);
    const startedAt = performance.now();

    const given = Number(stream.getDeadline());
    const takesDefault = isUnary && given === Infinity;
    const deadline = takesDefault ? Date.now() + this.settings.deadlineMs : given;
    const expire = (): void => controller.abort(this.deadlineError(takesDefault));
    // grpc-js times a deadline that the caller gave, and reports it as a cancellation.
    const timer = takesDefault ? setTimeout(expire, this.settings.deadlineMs) : undefined;
    const onCancel = (): void =>
      Date.now() + DEADLINE_SLACK_MS >= deadline ? expire() : controller.abort(new CancelledError());
    stream.once('cancelled', onCancel);

    /** True the first time only: an aborted call is answered at once, and its handler's outcome is then dropped. */
    const conclude = (code: status): boolean => {
      if (!this.inFlight.delete(controller)) return false;
      clearTimeout(timer);
      const seconds = (performance.now() - startedAt) / 1000;
      this.metrics.recordCall(method.name, status[code], seconds);
      this.log.debug({ method: method.name, code: status[code], seconds }, 'call');
      return true;
    };
    const succeed = (response: unknown): void => {
      if (!conclude(status.OK)) return;
      stream.off('cancelled', onCancel);
      if (method.responseStream) stream.end();
      else reply(null, response);
    };
    const fail = (error: unknown): void => {
      const failure: StatusObject = toStatus(error);
      if (!conclude(failure.code)) return;
      if (failure.code === status.INTERNAL)
        this.log.error({ method: method.name, ...describeError(error) }, 'call failed');
      if (!method.responseStream) reply(failure);
      else if (!stream.destroyed) stream.emit('error', failure);
    };
    signal.addEventListener('abort', () => fail(signal.reason), { once: true });

    const work = async (): Promise<unknown> => {
      // On a busy event loop a call's turn can come before its overdue timer.
      if (Date.now() >= deadline) expire();
      signal.throwIfAborted();
      const request = method.requestStream ? requestsOf(stream, signal) : stream.request;
      const result = handler(request, { signal, deadline: deadline === Infinity ? undefined : deadline });
      return method.responseStream ? writeAll(result as AsyncIterable<unknown>, stream, signal) : result;
    };
    (isUnary ? this.unaryCalls : this.streams).run(signal, work).then(succeed, fail);
  }

  /** Ends every call that is still open. */
  abandonCalls(): void {
    const error = new SamesayError('unavailable', `The ${this.name} service stopped before the call ended. Retry it.`);
    for (const controller of this.inFlight) controller.abort(error);
  }

  private deadlineError(isDefault: boolean): DeadlineError {
    const [limit, remedy] = isDefault
      ? [`within ${this.settings.deadlineMs} ms`, 'give the call a deadline of its own, or raise SAMESAY_DEADLINE_MS']
      : ['before the deadline', 'or allow more time'];
    return new DeadlineError(`The ${this.name} service did not finish ${limit}. Send less in one call, ${remedy}.`);
  }
}
