import { stackRows } from '@samesay/math';
import { alignWords, isEnglish } from '@samesay/model';
import {
  LITERAL_KINDS,
  findDifferences,
  negationIn,
  swap,
  unparsedForest,
  type Literals,
  type Pair,
} from '@samesay/text';
import type { Comparison } from './compare';
import type { CompareContext, SyntaxScore } from './context';
import { findReason } from './reasons';
import type { Difference, Explained } from './verdict';

type Evidence = Omit<SyntaxScore, 'encoderMargin'>;

const NO_EVIDENCE: Evidence = { a: undefined, b: undefined, alignments: [], sentential: [], distance: [] };
const SIDES = ['a', 'b'] as const;

/** For a model that has no parser: the words with no arcs, aligned by the sentence vector of each. */
async function alignUnparsed(context: CompareContext, pair: Pair): Promise<Evidence> {
  const forests = [pair.a, pair.b].map(unparsedForest);
  const [inA, inB] = forests.map(({ words }) => words.map(({ text }) => text));
  const vectors = await context.embed([...inA, ...inB]);
  const words = stackRows(vectors.map((data) => ({ shape: [1, data.length], data })));
  // Rounded as the wire rounds it, so that embedded and remote answers are the same.
  const alignments = alignWords(words, inA, inB).map((link) => ({ ...link, similarity: Math.fround(link.similarity) }));
  const [a, b] = forests.map((forest) => ({ forest, gatesDown: [], gatesUp: [] }));
  return { ...NO_EVIDENCE, a, b, alignments };
}

/** What the scorer finds in the pair, told in the caller's order. It is empty where there are no trees. */
async function scoreWithEvidence(context: CompareContext, pair: Pair): Promise<Evidence> {
  // Texts that no model had to read may be too long for the encoder.
  if ((await context.split(pair)).passagesA.length > 0) return NO_EVIDENCE;
  const { language, pair: network } = context.model.manifest;
  // CoreNLP's trees are English ones.
  if (!network || !(network.syntax || isEnglish(language))) return alignUnparsed(context, pair);
  const swapped = context.swaps(pair);
  const ordered = swapped ? swap(pair) : pair;
  const parses = await context.parse(ordered);
  if ('flag' in parses) return NO_EVIDENCE;
  const score = await context.score(ordered, parses.forests, true);
  if (!swapped) return score;
  const alignments = score.alignments.map((link) => ({ ...link, a: link.b, b: link.a })).sort((x, y) => x.a - y.a);
  return { ...score, a: score.b, b: score.a, alignments };
}

async function differencesOf(
  context: CompareContext,
  pair: Pair,
  { conflicts, lone }: Literals,
): Promise<Difference[]> {
  const ofLiterals = LITERAL_KINDS.flatMap((kind) => {
    const textsOf = (found: { kind: string; text: string }[]): string[] => [
      ...new Set(found.filter((one) => one.kind === kind && one.text !== '').map(({ text }) => text)),
    ];
    const [onlyA, onlyB] = SIDES.map((side) => textsOf(conflicts.map((found) => ({ ...found, text: found[side] }))));
    return [
      { kind, onlyA, onlyB, isConflict: true },
      { kind, onlyA: textsOf(lone.a), onlyB: textsOf(lone.b) },
    ];
  });
  const { language, literals } = context.model.manifest;
  const told = ofLiterals.flatMap(({ onlyA, onlyB }) => [...onlyA, ...onlyB]);
  const untold = (mentions: string[]): string[] => mentions.filter((text) => !told.some((one) => one.includes(text)));
  const ofWords = findDifferences(pair.a, pair.b, isEnglish(language) ? undefined : await negationIn(pair))
    .filter(({ kind }) => kind === 'negation' || kind === 'name' || !literals)
    .map(({ kind, onlyA, onlyB }) => ({ kind, onlyA: untold(onlyA), onlyB: untold(onlyB) }));
  return [...ofLiterals, ...ofWords].filter(({ onlyA, onlyB }) => onlyA.length + onlyB.length > 0);
}

/** The evidence for a verdict on `pair`. It takes no early exit. */
export async function explain(
  context: CompareContext,
  pair: Pair,
  comparison: Comparison,
  withVectors: boolean,
): Promise<Omit<Explained, 'verdict'>> {
  const texts = comparison.weakest;
  const { a, b, alignments, sentential, distance } = await scoreWithEvidence(context, texts);
  const differences = await differencesOf(context, pair, comparison.literals);
  const why = await findReason(context, pair, comparison, { a, b, alignments });
  const explanation = { ...why, texts, a, b, alignments, differences };
  if (!withVectors) return { explanation, vectors: undefined };
  const [first, second] = await context.embed([texts.a, texts.b]);
  return { explanation, vectors: { a: [...first], b: [...second], sentential, distance } };
}
