import { alignWords } from '@samesay/lsse';
import { isEnglish } from '@samesay/models';
import { ScoreResponse, type ExplainResponse } from '@samesay/proto';
import { stackRows } from '@samesay/tensors';
import { findDifferences, swap, unparsedForest, type Pair } from '@samesay/text';
import type { Trial } from './trial';

/** For a model that has no parser: the words with no arcs, aligned by the sentence vector of each. */
async function alignUnparsed(trial: Trial, pair: Pair): Promise<ScoreResponse> {
  const forests = [pair.a, pair.b].map(unparsedForest);
  const [inA, inB] = forests.map(({ words }) => words.map(({ text }) => text));
  const vectors = await trial.embed([...inA, ...inB]);
  const words = stackRows(vectors.map((data) => ({ shape: [1, data.length], data })));
  // Rounded as the wire rounds it, so that embedded and remote answers are the same.
  const alignments = alignWords(words, inA, inB).map((link) => ({ ...link, similarity: Math.fround(link.similarity) }));
  return ScoreResponse.create({ a: { forest: forests[0] }, b: { forest: forests[1] }, alignments });
}

/** What the scorer finds in the pair, told in the caller's order. It is empty where there are no trees. */
async function scoreWithEvidence(trial: Trial, pair: Pair): Promise<ScoreResponse> {
  // Identical texts are judged unsplit, so they may be too long for the encoder.
  if (await trial.split(pair)) return ScoreResponse.create();
  const { language, pair: network } = trial.model.manifest;
  // CoreNLP's trees are English ones.
  if (!network || !(network.syntax || isEnglish(language))) return alignUnparsed(trial, pair);
  const swapped = trial.swaps(pair);
  const ordered = swapped ? swap(pair) : pair;
  const parses = await trial.parse(ordered);
  if ('flag' in parses) return ScoreResponse.create();
  const score = await trial.score(ordered, parses.forests, true);
  if (!swapped) return score;
  const alignments = score.alignments.map((link) => ({ ...link, a: link.b, b: link.a })).sort((x, y) => x.a - y.a);
  return { ...score, a: score.b, b: score.a, alignments };
}

/** The evidence for a verdict on `pair`, of which the model read `read`. It takes no early exit. */
export async function explain(
  trial: Trial,
  pair: Pair,
  read: Pair,
  withVectors: boolean,
): Promise<Omit<ExplainResponse, 'verdict'>> {
  const { a, b, alignments, sentential, distance } = await scoreWithEvidence(trial, read);
  // Negation is found by English words, and the Portuguese "no" is none.
  const differences = findDifferences(pair.a, pair.b).filter(
    ({ kind }) => kind !== 'negation' || isEnglish(trial.model.manifest.language),
  );
  const explanation = { texts: read, a, b, alignments, differences };
  if (!withVectors) return { explanation, vectors: undefined };
  const [first, second] = await trial.embed([read.a, read.b]);
  return { explanation, vectors: { a: [...first], b: [...second], sentential, distance } };
}
