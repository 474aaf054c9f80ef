// The ways to ask for verdicts: one pair, a batch, a stream, or one with its explanation.
import { LRUCache } from 'lru-cache';
import { CallQueue, SamesayError, currentCaller, mapInOrder, setting, toFailure, type Call } from '@samesay/system';
import type { Pair } from '@samesay/text';
import { compare, type Comparison } from './compare';
import { CompareContext, type Encoder, type ModelServices } from './context';
import { explain } from './explain';
import { acceptPair, checkBatch, checkThreshold } from './input-checks';
import { modelPinner, OtherLanguageError, type AliasResolver, type ModelPinner, type PinnedModel } from './pin-model';
import { DEFAULT_OPTIONS, type CompareOptions, type Explained, type Outcome, type Verdict } from './verdict';

export interface PairRequest {
  pair: Pair | undefined;
  options: CompareOptions | undefined;
}

export interface Comparer {
  compare(request: PairRequest, call?: Call): Promise<{ verdict: Verdict | undefined }>;
  compareBatch(
    request: { pairs: Pair[]; options: CompareOptions | undefined },
    call?: Call,
  ): Promise<{ outcomes: Outcome[] }>;
  /** A request with no options keeps those of the one before. */
  compareStream(requests: AsyncIterable<PairRequest>, call?: Call): AsyncIterable<{ outcome: Outcome | undefined }>;
  explain(request: PairRequest & { withVectors: boolean }, call?: Call): Promise<Explained>;
}

/** What work on many texts needs: verdicts, sentence vectors, and one version of the model throughout. */
export interface Engine {
  comparer: Comparer;
  encoder: Encoder;
  pin: ModelPinner;
}

interface EngineOptions {
  defaultModel?: string;
  resolveAlias?: AliasResolver;
  onVerdict?(verdict: Verdict): void;
}

const REMEMBERED_NAMES = 64;
const REMEMBERED_MS = 60_000;

export function failsPairAlone(error: unknown): boolean {
  return error instanceof OtherLanguageError || (error instanceof SamesayError && error.kind === 'too-large');
}

export function createEngine(services: ModelServices, options: EngineOptions = {}): Engine {
  const pin = modelPinner(services.encoder, options.defaultModel, options.resolveAlias);
  return { comparer: createComparer(services, pin, options.onVerdict), encoder: services.encoder, pin };
}

export function createComparer(
  services: ModelServices,
  pin: ModelPinner,
  onVerdict?: EngineOptions['onVerdict'],
): Comparer {
  const pairsAtOnce = setting('SAMESAY_MAX_PAIRS_AT_ONCE');
  // Keeps a large batch from overflowing the queues of the services behind.
  const queue = new CallQueue(pairsAtOnce);
  const lastPinned = new LRUCache<string, PinnedModel>({ max: REMEMBERED_NAMES, ttl: REMEMBERED_MS });

  async function open(
    options: CompareOptions = DEFAULT_OPTIONS,
    call?: Call,
    pinModel: ModelPinner = pin,
  ): Promise<CompareContext> {
    checkThreshold(options.threshold);
    return new CompareContext(services, pinModel, await pinModel(options.model), options, call);
  }

  function verdictOf({ model, options }: CompareContext, comparison: Comparison): Verdict {
    const { probability, stage, flags, signals } = comparison;
    const paraphrase = probability >= (options.threshold ?? model.manifest.threshold);
    const reading = options.full ? comparison.reading : undefined;
    const verdict = {
      paraphrase,
      probability,
      stage,
      model: model.name,
      modelHash: model.modelHash,
      flags,
      signals,
      reading,
    };
    onVerdict?.(verdict);
    return verdict;
  }

  async function verdictOn(asked: CompareContext, pair: Pair): Promise<Verdict> {
    // Outside the queue, so that a model's download holds up no other pair.
    const { context, isReadable } = await asked.forPair(pair);
    return verdictOf(context, await queue.run(() => compare(context, pair, isReadable), context.call));
  }

  /** A fault of the pair fails it alone. A fault of the service fails the call. */
  async function outcomeOf(context: CompareContext, given: Pair | undefined): Promise<Outcome> {
    let pair: Pair | undefined;
    try {
      pair = acceptPair(given);
      return { verdict: await verdictOn(context, pair), failure: undefined };
    } catch (error) {
      if (pair && !failsPairAlone(error)) throw error;
      return { verdict: undefined, failure: toFailure(error) };
    }
  }

  /** A name keeps one version of its model for the whole stream. */
  async function* withContexts(
    requests: AsyncIterable<PairRequest>,
    call?: Call,
  ): AsyncIterable<[CompareContext, Pair | undefined]> {
    const pinned = new Map<string, PinnedModel>();
    const pinOnce: ModelPinner = async (name) => {
      const model = pinned.get(name) ?? (await pin(name));
      pinned.set(name, model);
      return model;
    };
    let context: CompareContext | undefined;
    for await (const { pair, options } of requests) {
      if (options || !context) context = await open(options, call, pinOnce);
      yield [context, pair];
    }
  }

  return {
    async compare(request, call) {
      const { options = DEFAULT_OPTIONS } = request;
      const [pair, key] = [acceptPair(request.pair), `${currentCaller().tenant} ${options.model}`];
      // A name is looked up anew for each call, and seldom has moved. So the work starts on the model that it last meant.
      const [opening, last] = [open(options, call), lastPinned.get(key)];
      const early = last && verdictOn(new CompareContext(services, pin, last, options, call), pair);
      early?.catch(() => {});
      const context = await opening;
      const { model } = context;
      lastPinned.set(key, model);
      const isCurrent = last?.modelHash === model.modelHash && last.otherLanguageModel === model.otherLanguageModel;
      return { verdict: await (early && isCurrent ? early : verdictOn(context, pair)) };
    },
    async compareBatch({ pairs, options }, call) {
      checkBatch(pairs);
      const context = await open(options, call);
      const outcomes: Outcome[] = [];
      for await (const outcome of mapInOrder(pairs, pairsAtOnce, (pair) => outcomeOf(context, pair)))
        outcomes.push(outcome);
      return { outcomes };
    },
    compareStream(requests, call) {
      return mapInOrder(withContexts(requests, call), pairsAtOnce, async ([context, pair]) => ({
        outcome: await outcomeOf(context, pair),
      }));
    },
    async explain(request, call) {
      const pair = acceptPair(request.pair);
      const { context, isReadable } = await (await open(request.options, call)).forPair(pair);
      return queue.run(async () => {
        const comparison = await compare(context, pair, isReadable);
        const verdict = verdictOf(context, comparison);
        return { verdict, ...(await explain(context, pair, comparison, request.withVectors)) };
      }, call);
    },
  };
}

/** Streams items through a comparer, and gives each back with its outcome, in order. */
export async function* compareEach<Item>(
  comparer: Comparer,
  items: Iterable<Item> | AsyncIterable<Item>,
  pairOf: (item: Item) => Pair,
  options: CompareOptions,
  call?: Call,
): AsyncIterable<[Item, Outcome]> {
  const unanswered = new Map<number, Item>();
  let [sent, answered] = [0, 0];
  async function* requests(): AsyncIterable<PairRequest> {
    for await (const item of items) {
      unanswered.set(sent, item);
      yield { pair: pairOf(item), options: sent++ === 0 ? options : undefined };
    }
  }
  for await (const { outcome } of comparer.compareStream(requests(), call)) {
    yield [unanswered.get(answered) as Item, outcome as Outcome];
    unanswered.delete(answered++);
  }
  if (unanswered.size > 0)
    throw new SamesayError('unavailable', `The gateway answered ${answered} of ${sent} pairs. Try again.`);
}

/** As a batch, but with no limit on its size. */
export async function compareAll(
  comparer: Comparer,
  pairs: Pair[],
  options: CompareOptions,
  call?: Call,
): Promise<Outcome[]> {
  const outcomes: Outcome[] = [];
  for await (const [, outcome] of compareEach(comparer, pairs, (pair) => pair, options, call)) outcomes.push(outcome);
  return outcomes;
}
