import { flagName, stageName } from '@samesay/compare';
import {
  CompareRequest,
  ExplainRequest,
  Explanation as ExplanationMessage,
  Pair,
  Verdict as VerdictMessage,
  type GatedForest,
} from '@samesay/proto';
import { batchesOf, fromFailure } from '@samesay/system';
import { check, checked } from './arguments';
import type { CompareOptions, Items, OrError, ParsedText, Samesay, Verdict } from './samesay';
import type { Session } from './session';

/** Enough to keep every core busy. */
const PAIRS_A_CALL = 512;

function verdictOf(message: VerdictMessage | undefined): Verdict {
  const { paraphrase, probability, stage, model, modelHash, flags } = VerdictMessage.create(message);
  const name = stageName(stage) as Verdict['stage'];
  return { paraphrase, probability, stage: name, model, modelHash, flags: flags.map(flagName) };
}

function parsedText(whole: string = '', tree?: GatedForest): ParsedText {
  const words = tree?.forest?.words.map(({ text, start, end, tag, head, label }, index) => ({
    ...{ text, start, end, tag, head, label },
    ...(index < tree.gatesDown.length && { gateDown: tree.gatesDown[index], gateUp: tree.gatesUp[index] }),
  }));
  return { text: whole, words: words ?? [] };
}

export function pairMethods(session: Session): Pick<Samesay, 'compare' | 'compareMany' | 'compareStream' | 'explain'> {
  const { backend } = session;

  async function compareBatch(pairs: Pair[], options: CompareOptions): Promise<OrError<Verdict>[]> {
    const request = { pairs: pairs.map(({ a, b }) => Pair.create({ a, b })), options: session.compareOptions(options) };
    const outcomes = await backend.ask('compareAll', request, options.signal);
    return outcomes.map(({ verdict, failure }) => (failure ? { error: fromFailure(failure) } : verdictOf(verdict)));
  }

  return {
    compare: (a, b, options = {}) =>
      session.run(options, async () => {
        check('text', { a, b });
        check('compare', { options });
        const request = CompareRequest.create({ pair: { a, b }, options: session.compareOptions(options) });
        return verdictOf((await backend.ask('compare', request, options.signal)).verdict);
      }),

    compareMany: (pairs, options = {}) =>
      session.run(options, async () => {
        check('compare', { options });
        const all: Pair[] = [];
        for await (const pair of checked('pair', 'pairs', pairs)) all.push(pair);
        return compareBatch(all, options);
      }),

    async *compareStream(pairs: Items<Pair>, options = {}) {
      check('compare', { options });
      for await (const batch of batchesOf(checked('pair', 'pairs', pairs), PAIRS_A_CALL))
        yield* await session.run(options, () => compareBatch(batch, options));
    },

    explain: (a, b, options = {}) =>
      session.run(options, async () => {
        check('text', { a, b });
        check('compare', { options });
        const request = ExplainRequest.create({ pair: { a, b }, options: session.compareOptions(options) });
        const { verdict, explanation } = await backend.ask('explain', request, options.signal);
        const { reason, texts, alignments, differences, ...trees } = ExplanationMessage.create(explanation);
        const sides = { a: parsedText(texts?.a, trees.a), b: parsedText(texts?.b, trees.b) };
        return { ...verdictOf(verdict), reason, ...sides, alignments, differences };
      }),
  };
}
