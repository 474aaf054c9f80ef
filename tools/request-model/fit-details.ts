import { mentionsOf, type Embed } from '@samesay/dedupe';
import { fitLogistic, seededRandom } from '@samesay/math';
import type { RequestModel } from '@samesay/model';
import { DETAILS, filled, SUBJECTS } from './mentions';

// Names are judged alone, so each is wanted once. Values are judged with their neighbours.
const DRAWS = { names: 400, values: 9 };
const STRENGTH = 0.03;
// A subject that is taken for a detail merges two problems. The opposite error only keeps a duplicate.
const THRESHOLD = 0.75;

/** A linear probe on the sentence vector of a mention's evidence. */
export async function fitDetails(embed: Embed): Promise<{ details: RequestModel['details']; examples: number }> {
  const random = seededRandom(1);
  const labels = new Map<string, number>();
  for (const [label, templates] of [SUBJECTS, DETAILS].entries()) {
    for (const template of templates) {
      for (let draw = 0; draw < DRAWS[/\{(?:person|thing|day)/.test(template) ? 'names' : 'values']; draw++) {
        const { text, start, end } = filled(template, random);
        for (const mention of mentionsOf(text))
          if (mention.start < end && mention.end > start) labels.set(mention.evidence, label);
      }
    }
  }
  const vectors = (await embed([...labels.keys()])).map((vector) => [...vector]);
  const weights = fitLogistic(vectors, [...labels.values()], { strength: STRENGTH }).map((x) => Number(x.toFixed(2)));
  return { details: { threshold: THRESHOLD, bias: weights.pop() as number, weights }, examples: labels.size };
}
