import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { status } from '@grpc/grpc-js';
import { actingFor, CallQueue, LONGEST_TIMER_MS, setting } from '@samesay/system';
import type { Authenticator, AuthResult, Peer } from './authenticator';
import { CancelledError, DeadlineError, Refusal, StoppedError } from './call-errors';
import type { CallHeaders, MethodDefinition, Route } from './handlers';
import { describeError, type Log, withSpan } from './telemetry';
import { metrics } from './metrics';
import { codeOf } from './wire';

/** A call as its transport hands it over. */
export interface IncomingCall {
  route: Route;
  auth: AuthResult;
  headers: CallHeaders;
  /** Epoch milliseconds; Infinity if the caller gave none. */
  deadline: number;
  /** Of the request that is held until the call ends. */
  bytes: number;
  /** The message or the stream of messages, asked for when the call's turn comes. */
  request(signal: AbortSignal): unknown;
  /** Takes the responses of a method that streams them. */
  send(responses: AsyncIterable<unknown>, signal: AbortSignal): Promise<void>;
}

interface OpenCall {
  /** Rejects as soon as the call is aborted, whatever its handler goes on to do. */
  outcome: Promise<unknown>;
  cancel(): void;
}

/** A client's deadline fires a little before the server's copy of it, and arrives as a cancellation. */
const DEADLINE_SLACK_MS = 20;

const isUnary = (method: MethodDefinition): boolean => !method.requestStream && !method.responseStream;

/** A stream that is over its tenant's rate is slowed, not ended. */
async function* inspected(
  messages: AsyncIterable<unknown>,
  auth: AuthResult,
  signal: AbortSignal,
): AsyncIterable<unknown> {
  for await (const message of messages) {
    const waitMs = auth.inspect?.(message);
    if (waitMs) await sleep(Math.min(waitMs, LONGEST_TIMER_MS), undefined, { signal });
    yield message;
  }
}

async function handle(
  { route, auth, request, send }: IncomingCall,
  signal: AbortSignal,
  deadline: number,
): Promise<unknown> {
  let given = request(signal);
  if (route.method.requestStream) given = inspected(given as AsyncIterable<unknown>, auth, signal);
  else auth.inspect?.(given);
  const caller = auth.isBulkRequest?.(given) ? { ...auth.caller, isBulk: true } : auth.caller;
  const call = { signal, deadline: deadline === Infinity ? undefined : deadline };
  const result = actingFor(caller, () => route.handler(given, call));
  return route.method.responseStream ? send(result as AsyncIterable<unknown>, signal) : result;
}

/** Streams are bounded apart, and never wait: they may stay open for hours. */
function createQueues(name: string): Record<'unaryCalls' | 'streams', CallQueue> {
  const [size, bytes] = [setting('SAMESAY_QUEUE_SIZE'), setting('SAMESAY_QUEUE_BYTES')];
  const maxStreams = setting('SAMESAY_MAX_STREAMS');
  const refusal = (reason: Refusal['reason'], cause: string, remedy: string): Refusal =>
    new Refusal(reason, `The ${name} service is overloaded: ${cause}. Retry later, or ${remedy}.`);
  const refusals = {
    size: refusal('queue', `its queue of ${size} calls is full`, 'raise SAMESAY_QUEUE_SIZE'),
    bytes: refusal('queue', `its queue of ${bytes} bytes is full`, 'raise SAMESAY_QUEUE_BYTES'),
    late: refusal('late', 'the queue takes over half the time that the call has', 'add replicas'),
  };
  const noStream = refusal('streams', `its ${maxStreams} streams are all in use`, 'raise SAMESAY_MAX_STREAMS');
  const streamBounds = { size: 0, bytes, refusals: { size: noStream, bytes: refusals.bytes } };
  return {
    unaryCalls: new CallQueue(setting('SAMESAY_CONCURRENCY'), { size, bytes, refusals }),
    streams: new CallQueue(maxStreams, streamBounds, maxStreams),
  };
}

/** Takes each call, from gRPC or HTTP, through the authenticator, the queue, its deadline and its handler. */
export class Dispatcher {
  private readonly inFlight: Map<AbortController, AuthResult> = new Map();
  private readonly defaultDeadlineMs: number = setting('SAMESAY_DEADLINE_MS');
  readonly queues: ReturnType<typeof createQueues>;

  constructor(
    private readonly name: string,
    private readonly authenticator: Authenticator,
    private readonly log: Log,
  ) {
    this.queues = createQueues(name);
  }

  /** Throws if the key may not make the call. It charges nothing. */
  authorize(route: Route, headers: CallHeaders, peer?: Peer): void {
    this.recordingRefusal(route, () => this.authenticator.authorize(route, headers, peer));
  }

  /** Throws to refuse. It needs no request, so none has to be read for a call that is refused. */
  admit(route: Route, headers: CallHeaders, peer?: Peer): AuthResult {
    return this.recordingRefusal(route, () => {
      const auth = this.authenticator.admit(route, headers, peer);
      this.queueOf(route).checkRoom(auth.caller.isBulk);
      return auth;
    });
  }

  dispatch(incoming: IncomingCall): OpenCall {
    const { route, auth, headers, bytes } = incoming;
    const controller = new AbortController();
    const { signal } = controller;
    setMaxListeners(Infinity, signal);
    this.inFlight.set(controller, auth);
    const { tenant, isBulk } = auth.caller;
    const arrivedAt = performance.now();
    const seconds = (): number => (performance.now() - arrivedAt) / 1000;

    const takesDefault = isUnary(route.method) && incoming.deadline === Infinity;
    const deadline = takesDefault ? Date.now() + this.defaultDeadlineMs : incoming.deadline;
    const expire = (): void => controller.abort(this.deadlineError(takesDefault));
    const timer =
      deadline - Date.now() <= LONGEST_TIMER_MS ? setTimeout(expire, Math.max(0, deadline - Date.now())) : undefined;

    const work = (): Promise<unknown> => {
      metrics.queueSeconds.observe({ lane: isBulk ? 'bulk' : 'interactive' }, seconds());
      // On a busy event loop a call's turn can come before its overdue timer.
      if (Date.now() >= deadline) expire();
      signal.throwIfAborted();
      return handle(incoming, signal, deadline);
    };
    const run = (): Promise<unknown> =>
      new Promise((resolve, reject) => {
        signal.addEventListener('abort', () => reject(signal.reason));
        this.queueOf(route).run(work, { signal, deadline }, bytes).then(resolve, reject);
      });
    const outcome = actingFor(auth.caller, () =>
      withSpan(`${route.service.fullName}/${route.method.name}`, headers, run),
    );

    const close = (failure?: { error: unknown }): void => {
      this.inFlight.delete(controller);
      clearTimeout(timer);
      this.record(route, failure, seconds(), tenant);
      // Aborting drops what the handler still has under way, such as the other pairs of a batch.
      if (failure) controller.abort(failure.error);
    };
    outcome.then(
      () => close(),
      (error: unknown) => close({ error }),
    );
    const cancel = (): void => {
      if (!this.inFlight.has(controller)) return;
      if (Date.now() + DEADLINE_SLACK_MS >= deadline) expire();
      else controller.abort(new CancelledError());
    };
    return { outcome, cancel };
  }

  /** Ends the open calls whose keys have been revoked. */
  recheckCalls(): void {
    for (const [controller, auth] of this.inFlight) {
      try {
        auth.recheck?.();
      } catch (refusal) {
        controller.abort(refusal);
      }
    }
  }

  /** Ends every call that is still open. */
  abandonCalls(): void {
    for (const controller of this.inFlight.keys()) controller.abort(new StoppedError(this.name));
  }

  private recordingRefusal<Result>(route: Route, check: () => Result): Result {
    try {
      return check();
    } catch (error) {
      this.record(route, { error });
      throw error;
    }
  }

  /** Puts a call that has ended into the metrics and the log. */
  private record(route: Route, failure?: { error: unknown }, seconds?: number, tenant?: string): void {
    const [method, error] = [route.method.name, failure?.error];
    const code = status[failure ? codeOf(error) : status.OK];
    metrics.calls.inc({ method, code });
    // A refusal is not timed: it would make an overloaded service look fast.
    if (error instanceof Refusal) metrics.refusals.inc({ reason: error.reason });
    else if (seconds !== undefined) metrics.callSeconds.observe({ method }, seconds);
    if (code === 'INTERNAL') this.log.error({ method, ...describeError(error) }, 'call failed');
    this.log.debug({ method, code, seconds, tenant }, 'call');
  }

  private queueOf({ method }: Route): CallQueue {
    return isUnary(method) ? this.queues.unaryCalls : this.queues.streams;
  }

  private deadlineError(isDefault: boolean): DeadlineError {
    const [limit, remedy] = isDefault
      ? [`within ${this.defaultDeadlineMs} ms`, 'give the call a deadline of its own, or raise SAMESAY_DEADLINE_MS']
      : ['before the deadline', 'or allow more time'];
    return new DeadlineError(`The ${this.name} service did not finish ${limit}. Send less in one call, ${remedy}.`);
  }
}
