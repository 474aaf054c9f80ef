import { setImmediate } from 'node:timers/promises';
import { isEnglish } from '@samesay/models';
import { Flag } from '@samesay/proto';
import { dot } from '@samesay/tensors';
import { isCanonical, isPlainlyNotEnglish, pairKey, swap, type Pair } from '@samesay/text';
import { identical, judgePair, type Judgement } from './judge-pair';
import { checkLimit } from './limits';
import type { Trial } from './trial';

type Aligned = Pair & { cosine: number };

/** Each passage that the other text lacks, with its nearest there; the least alike first. */
async function alignPassages(trial: Trial, first: string[], second: string[]): Promise<Aligned[]> {
  const texts = [...new Set([...first, ...second])];
  const vectors = new Map((await trial.embed(texts)).map((vector, index) => [texts[index], vector]));
  const cosine = (a: string, b: string): number => dot(vectors.get(a) as Float32Array, vectors.get(b) as Float32Array);
  const aligned = new Map<string, Aligned>();
  for (const [own, other] of [
    [first, second],
    [second, first],
  ]) {
    for (const passage of own.filter((text) => !other.includes(text))) {
      const cosines = other.map((candidate) => cosine(passage, candidate));
      const best = Math.max(...cosines);
      const found = { a: passage, b: other[cosines.indexOf(best)] };
      const pair = own === first ? found : swap(found);
      aligned.set(pairKey(pair), { ...pair, cosine: best });
      // A thousand passages a side would otherwise hold up every other call.
      await setImmediate();
    }
  }
  const orderless = (pair: Pair): string => pairKey(isCanonical(pair) ? pair : swap(pair));
  return [...aligned.values()].sort((x, y) => x.cosine - y.cosine || (orderless(x) < orderless(y) ? -1 : 1));
}

/** Two long texts say the same only if every passage does, so the lowest probability stands for them. */
async function judgeLong(trial: Trial, passages: [string[], string[]]): Promise<Judgement> {
  const { limits } = trial;
  const [first, second] = passages.map((texts) => [...new Set(texts)]);
  checkLimit(limits, 'textSentences', Math.max(first.length, second.length), 'Shorten the text');
  const aligned = await alignPassages(trial, first, second);
  const judgements: Judgement[] = [];
  for (const { a, b } of aligned.slice(0, limits.alignedSentences)) judgements.push(await judgePair(trial, { a, b }));

  const flags = new Set([Flag.ALIGNED_BY_SENTENCE, ...judgements.flatMap((judgement) => judgement.flags)]);
  if (aligned.length > judgements.length) flags.add(Flag.PARTLY_READ);
  const lowest =
    judgements.toSorted((x, y) => x.probability - y.probability).at(0) ?? identical({ a: first[0], b: first[0] });
  return { ...lowest, flags: [...flags].sort() };
}

/** Judges two normalised texts of any length. */
export async function judgeTexts(trial: Trial, pair: Pair): Promise<Judgement> {
  if (pair.a === pair.b) return identical(pair);
  const passages = await trial.split(pair);
  const judgement = await (passages ? judgeLong(trial, passages) : judgePair(trial, pair));
  const isForeign =
    isEnglish(trial.model.manifest.language) &&
    ((await isPlainlyNotEnglish(pair.a)) || (await isPlainlyNotEnglish(pair.b)));
  return isForeign ? { ...judgement, flags: [...judgement.flags, Flag.NOT_ENGLISH] } : judgement;
}
