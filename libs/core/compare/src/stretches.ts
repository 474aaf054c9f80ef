import { setImmediate } from 'node:timers/promises';
import { dot } from '@samesay/math';
import { isEnglish, type Signals } from '@samesay/model';
import {
  alignClauses,
  unmatchedNegation,
  crosses,
  lengthOf,
  passagesOf,
  respell,
  spanOver,
  stepsOf,
  withoutShouting,
  wordingOf,
  type Clauses,
  type Diff,
  type Literals,
  type Pair,
  type Passage,
  type Span,
  type Stretch,
} from '@samesay/text';
import { checkLimit } from '@samesay/system';
import type { CompareContext } from './context';

/** A stretch that differs, as it was written and as the model is to read it, with what its words alone tell. */
export interface Excerpt {
  written: Pair;
  read: Pair;
  signals: Signals;
}

// This many clauses against one need no aligning.
const READ_TOGETHER = 3;

const slice = (text: string, { start, end }: Span): string => text.slice(start, end);

async function measure(context: CompareContext, pair: Pair, { a, b }: Pick<Passage, 'a' | 'b'>): Promise<Clauses> {
  const vectors = await context.embed([
    ...a.map((span) => slice(pair.a, span)),
    ...b.map((span) => slice(pair.b, span)),
  ]);
  const cosines: Float32Array[] = [];
  for (const own of vectors.slice(0, a.length)) {
    cosines.push(Float32Array.from(vectors.slice(a.length), (other) => dot(own, other)));
    // A thousand sentences a side would otherwise hold up every other call.
    await setImmediate();
  }
  return { lengths: { a: a.map(lengthOf), b: b.map(lengthOf) }, cosines };
}

async function align(
  context: CompareContext,
  pair: Pair,
  passage: Passage,
): Promise<{ stretches: Stretch[]; hasMove: boolean }> {
  const { a, b } = passage;
  const [fewest, most] = [a.length, b.length].sort((x, y) => x - y);
  const clauses = fewest === 1 && most <= READ_TOGETHER ? undefined : await measure(context, pair, passage);
  const ranges = clauses ? alignClauses(clauses) : [{ a: undefined, b: undefined }];
  const stretches = ranges.map((range) => ({ a: spanOver(a, range.a), b: spanOver(b, range.b) }));
  let hasMove = clauses !== undefined && crosses(clauses);
  for (const steps of stretches.map((stretch) => stepsOf(pair, stretch)))
    if (steps && !hasMove) hasMove = crosses(await measure(context, pair, steps));
  return { stretches, hasMove };
}

/** Under a low limit on pieces, or in a script that takes many, even a few clauses may not fit one pass. */
async function fitted(context: CompareContext, excerpt: Excerpt): Promise<Excerpt[]> {
  const { passagesA, passagesB } = await context.split(excerpt.read);
  const count = Math.max(passagesA.length, passagesB.length);
  if (count === 0) return [excerpt];
  return Array.from({ length: count }, (_, place) => {
    const [a, b] = [passagesA, passagesB].map((passages) => passages[Math.floor((place * passages.length) / count)]);
    return { written: { a, b }, read: { a, b }, signals: { ...excerpt.signals, ...wordingOf({ a, b }) } };
  });
}

function excerptOf(
  context: CompareContext,
  pair: Pair,
  stretch: Stretch,
  { lone, respellings }: Literals,
  isAdded: boolean,
): Excerpt {
  const written = { a: slice(pair.a, stretch.a), b: slice(pair.b, stretch.b) };
  const read = withoutShouting({ a: written.a, b: respell(pair.b, stretch.b, respellings) });
  const [inA, inB] = (['a', 'b'] as const).map((side) =>
    lone[side].filter(({ start }) => start >= stretch[side].start && start < stretch[side].end),
  );
  // Negation is found by English words, and the Portuguese "no" is none.
  const readsNegation = isEnglish(context.model.manifest.language);
  const signals = {
    ...wordingOf(read),
    loneLiterals: inA.length + inB.length,
    opposedLiterals: inA.filter(({ kind }) => inB.some((other) => other.kind === kind)).length,
    negations: readsNegation ? unmatchedNegation(read) : 0,
    shorterCharacters: Math.min(read.a.length, read.b.length),
    longerCharacters: Math.max(read.a.length, read.b.length),
    isAdded,
  };
  return { written, read, signals };
}

/** Every stretch in which the texts differ by more than layout and the spelling of values, in their order. */
export async function findStretches(
  context: CompareContext,
  pair: Pair,
  diff: Diff,
  literals: Literals,
): Promise<{ excerpts: Excerpt[]; hasMove: boolean }> {
  const counts = (['a', 'b'] as const).map((side) => diff.hunks.reduce((sum, hunk) => sum + hunk[side].length, 0));
  checkLimit('SAMESAY_MAX_TEXT_SENTENCES', Math.max(...counts), 'Shorten the text');
  const excerpts: Excerpt[] = [];
  let { hasMove } = diff;
  for (const passage of passagesOf(pair, diff.hunks)) {
    const aligned = await align(context, pair, passage);
    hasMove ||= aligned.hasMove;
    for (const stretch of aligned.stretches) {
      const excerpt = excerptOf(context, pair, stretch, literals, passage.isAdded);
      if (excerpt.read.a !== excerpt.read.b) excerpts.push(...(await fitted(context, excerpt)));
    }
  }
  return { excerpts, hasMove };
}
