import { ScoreResponse, type ExplainResponse } from '@samesay/proto';
import { findDifferences, swap, type Pair } from '@samesay/text';
import type { Trial } from './trial';

/** What the scorer finds in the pair, told in the caller's order. It is empty where there are no trees. */
async function scoreWithEvidence(trial: Trial, pair: Pair): Promise<ScoreResponse> {
  // Identical texts are judged unsplit, so they may be too long for the encoder.
  if (await trial.split(pair)) return ScoreResponse.create();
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
  const explanation = { texts: read, a, b, alignments, differences: findDifferences(pair.a, pair.b) };
  if (!withVectors) return { explanation, vectors: undefined };
  const [first, second] = await trial.embed([read.a, read.b]);
  return { explanation, vectors: { a: [...first], b: [...second], sentential, distance } };
}
