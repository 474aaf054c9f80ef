// Measuring a model on labelled pairs, and fitting it to them.
import { DEFAULT_MODEL, MULTILINGUAL_MODEL } from '@samesay/model';
import { SamesayError } from '@samesay/system';
import { isMostlyForeign } from '@samesay/text';
import { check, checked } from './arguments';
import type { NumberedPair } from './backend';
import type { Items, LabelledPair, Samesay } from './samesay';
import type { Session } from './session';

export function labelMethods(session: Session): Pick<Samesay, 'evaluate' | 'calibrate'> {
  const { backend } = session;

  /** With no model named, a server has its default, and this machine the preset for the pairs. */
  async function read(given: Items<LabelledPair>): Promise<{ pairs: NumberedPair[]; model: string }> {
    const pairs: NumberedPair[] = [];
    for await (const { a, b, label, weight } of checked('labelledPair', 'pairs', given))
      pairs.push({ a, b, label: label ? 1 : 0, weight, line: pairs.length + 1 });
    if (pairs.length === 0)
      throw new SamesayError('invalid-input', 'The argument pairs is empty. Give labelled pairs.');
    if (session.model || !session.isEmbedded) return { pairs, model: session.model };
    return { pairs, model: (await isMostlyForeign(pairs)) ? MULTILINGUAL_MODEL : DEFAULT_MODEL };
  }

  return {
    evaluate: (given, options = {}) =>
      session.run(options, async () => {
        check('compare', { options });
        const { pairs, model } = await read(given);
        return backend.ask(
          'evaluate',
          { pairs, options: { ...session.compareOptions(options), model } },
          options.signal,
        );
      }),

    calibrate: (given, options = {}) =>
      session.run(options, async () => {
        check('calibrate', { options });
        const { signal, out, alias, ...goal } = options;
        if (session.isEmbedded && (alias !== undefined || out === undefined))
          throw new SamesayError(
            'invalid-input',
            'With no server, the model goes in a folder. Give `out`, and no `alias`.',
          );
        const report = await backend.ask('calibrate', { ...(await read(given)), goal, out, alias }, signal);
        const { modelHash, threshold, before, after, validation } = report;
        const model = session.isEmbedded ? (out as string) : alias || modelHash;
        const bound = {
          isRecommended: validation?.isRecommended ?? false,
          leastPrecision: validation?.after.leastPrecision ?? 0,
        };
        return { model, modelHash, threshold, before, after, ...bound };
      }),
  };
}
