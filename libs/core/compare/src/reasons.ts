// What decided a verdict, in a sentence that anyone can read. A difference in wording is named as the reason only if
// undoing it changes the verdict, or if nothing else differs.
import { factorOf, isEnglish, type Reading } from '@samesay/model';
import {
  changesBetween,
  lengthOf,
  negationIn,
  unmatchedNegations,
  type Conflict,
  type Pair,
  type Span,
  type Stretch,
} from '@samesay/text';
import { compare, type Comparison } from './compare';
import type { CompareContext } from './context';
import { findSwap } from './swapped-roles';
import { Flag, Stage, type DiffPart, type TreeEvidence } from './verdict';

type Side = keyof Pair;

interface Finding {
  reason: string;
  /** Where it is in each text. */
  spans?: Record<Side, Span[]>;
}

/** A difference that may have decided, and the pair without it. */
type Suspect = Required<Finding> & { undone: Pair };

const SIDES = ['a', 'b'] as const;
const QUOTED_CHARACTERS = 80;
/** Each costs a comparison. */
const MOST_CHANGES_TRIED = 4;
const UNRELATED_COSINE = 0.3;

const slice = (text: string, { start, end }: Span): string => text.slice(start, end);
const overlap = (x: Span, y: Span): boolean => x.start < y.end && y.start < x.end;
const hasWords = (text: string): boolean => /[\p{L}\p{N}]/u.test(text);

function quoted(text: string): string {
  const characters = [...text.replace(/\s+/g, ' ')];
  return `"${characters.slice(0, QUOTED_CHARACTERS).join('')}${characters.length > QUOTED_CHARACTERS ? '…' : ''}"`;
}

/** Of the places where a text has the phrase, the first that differs from the other text. */
function locate(text: string, phrase: string, changed: Span[]): Span[] {
  const found: Span[] = [];
  for (let start = phrase ? text.indexOf(phrase) : -1; start >= 0; start = text.indexOf(phrase, start + 1))
    found.push({ start, end: start + phrase.length });
  const isWhole = ({ start, end }: Span): boolean => !hasWords((text[start - 1] ?? '') + (text[end] ?? ''));
  const differing = found.filter((span) => changed.some((other) => overlap(span, other)));
  return [...differing.filter(isWhole), ...differing, ...found].slice(0, 1);
}

function spansOf(pair: Pair, phrases: Pair[], changes: Stretch[]): Record<Side, Span[]> {
  const [a, b] = SIDES.map((side) => {
    const changed = changes.map((change) => change[side]);
    return phrases.flatMap((phrase) => locate(pair[side], phrase[side], changed));
  });
  return { a, b };
}

function nounFor({ kind, a, b }: Conflict): string {
  if (kind === 'number') return /\p{Sc}|\s\p{L}/u.test(a + b) ? 'amounts' : 'numbers';
  if (kind === 'date') return /\d:\d\d|\d ?[ap]\.?m\b/i.test(`${a} ${b}`) ? 'times' : 'dates';
  return kind === 'identifier' ? 'names or ids' : 'symbols';
}

function describeConflict(conflict: Conflict, all: Conflict[]): string {
  const { kind, a, b } = conflict;
  if (a === '' || b === '') return `Only ${a ? 'A' : 'B'} has ${quoted(a || b)}.`;
  const isValue = kind === 'number' || kind === 'date';
  const both = [a, b].map((text) => (isValue ? text.replace(/\s+/g, ' ') : quoted(text))).join(' and ');
  if (all.some((other) => other.a === b && other.b === a)) return `${both} have changed places.`;
  if (kind === 'opposite') return `They say opposite things: ${both}.`;
  return kind === 'code' ? `The code differs: ${both}.` : `The ${nounFor(conflict)} differ: ${both}.`;
}

function describeChange({ a, b }: Pair): string {
  if (hasWords(a) === hasWords(b) && a && b) return `A says ${quoted(a)} where B says ${quoted(b)}.`;
  const [name, text] = a.length > b.length ? ['A', a] : ['B', b];
  return hasWords(text) ? `${name} says more: ${quoted(text)}.` : `Only ${name} has ${quoted(text)}.`;
}

function replaced(text: string, { start, end }: Span, words: string): string {
  const joined = [text.slice(0, start).trimEnd(), words, text.slice(end).trimStart()].filter(Boolean).join(' ');
  return joined.replace(/ (?=[.,;:!?](\s|$))/g, '');
}

function swapSuspects(pair: Pair, trees: TreeEvidence): Suspect[] {
  const swap = findSwap(pair, trees);
  if (!swap) return [];
  const [first, second] = swap.b;
  const b = replaced(replaced(pair.b, second, slice(pair.b, first)), first, slice(pair.b, second));
  const moved = `${swap.a.map((span) => quoted(slice(pair.a, span))).join(' and ')} have changed places.`;
  return [
    { reason: swap.question ? `${swap.question} is swapped: ${moved}` : moved, spans: swap, undone: { ...pair, b } },
  ];
}

/** What is left of "doesn't" or "cannot". Of "not" and "never", nothing is. */
function affirmed(negation: string): string {
  const stem = /^(\w+?)(?:n['’]?t|not)$/i.exec(negation)?.[1] ?? '';
  return { ca: 'can', wo: 'will', sha: 'shall', ai: 'is' }[stem.toLowerCase()] ?? stem;
}

async function negationSuspects(context: CompareContext, pair: Pair, changes: Stretch[]): Promise<Suspect[]> {
  const pattern = isEnglish(context.model.manifest.language) ? undefined : await negationIn(pair);
  const [[a = ''], [b = '']] = unmatchedNegations(pair.a, pair.b, pattern);
  const [side, word] = a ? (['a', a] as const) : (['b', b] as const);
  const spans = spansOf(pair, [{ a: '', b: '', [side]: word }], changes);
  return spans[side].map((span) => ({
    reason: `One denies what the other says: only ${side.toUpperCase()} has ${quoted(word)}.`,
    spans,
    undone: { ...pair, [side]: replaced(pair[side], span, affirmed(word)) },
  }));
}

function changeSuspects(pair: Pair, changes: Stretch[]): Suspect[] {
  const size = ({ a, b }: Stretch): number => lengthOf(a) + lengthOf(b);
  const largest = changes.toSorted((x, y) => size(y) - size(x)).slice(0, MOST_CHANGES_TRIED);
  return largest.map(({ a, b }) => ({
    reason: describeChange({ a: slice(pair.a, a), b: slice(pair.b, b) }),
    spans: { a: [a], b: [b] },
    undone: { ...pair, b: replaced(pair.b, b, slice(pair.a, a)) },
  }));
}

const thresholdOf = ({ options, model }: CompareContext): number => options.threshold ?? model.manifest.threshold;

async function probabilityOf(context: CompareContext, pair: Pair): Promise<number> {
  return pair.a && pair.b ? (await compare(context, pair, true)).probability : 0;
}

/** Of a short pair that the model calls different, the one difference without which it would not. */
async function decidingDifference(context: CompareContext, pair: Pair, trees: TreeEvidence): Promise<Finding | void> {
  const changes = changesBetween(pair);
  const named = [...swapSuspects(pair, trees), ...(await negationSuspects(context, pair, changes))];
  const plain = changeSuspects(pair, changes);
  const threshold = thresholdOf(context);
  for (const suspect of named) if ((await probabilityOf(context, suspect.undone)) >= threshold) return suspect;
  if (changes.length === 1) return plain[0];
  const probabilities = await Promise.all(plain.map(({ undone }) => probabilityOf(context, undone)));
  const best = Math.max(...probabilities);
  if (best >= threshold) return plain[probabilities.indexOf(best)];
}

/** The conflict or the change of order that put the pair under the threshold, if one did. */
function decidingFault(
  context: CompareContext,
  pair: Pair,
  comparison: Comparison,
  changes: Stretch[],
): Finding | void {
  const { reading, probability, literals } = comparison;
  const factorFor = (faults: Partial<Reading>): number =>
    reading ? factorOf(context.model.manifest, { ...reading, conflicts: [], hasMove: false, ...faults }) : 1;
  const [factor, threshold] = [factorFor(reading ?? {}), thresholdOf(context)];
  if (factor === 1 || (factor >= threshold && probability / factor < threshold)) return;
  const deciding = literals.conflicts.filter(
    ({ kind }) => factorFor({ conflicts: [kind] }) < Math.max(threshold, factor + 1e-9),
  );
  if (deciding.length === 0) return { reason: 'The texts have their sentences in a different order.' };
  const [first] = deciding;
  const told = [first, ...deciding.filter(({ a, b }) => a === first.b && b === first.a).slice(0, 1)];
  return { reason: describeConflict(first, deciding), spans: spansOf(pair, told, changes) };
}

function whySame({ stage, reading, literals: { conflicts } }: Comparison): string {
  if (stage === Stage.IDENTICAL) return 'The texts are equal.';
  if (conflicts.length > 0) {
    const difference = describeConflict(conflicts[0], conflicts);
    return `${difference.slice(0, -1)}, but with this model and threshold that does not count.`;
  }
  if (reading?.stretches.length === 0) return 'The texts differ only in layout, or in how they spell a value.';
  return 'The wording differs, but the model finds no change of meaning.';
}

async function whyDifferent(
  context: CompareContext,
  pair: Pair,
  comparison: Comparison,
  trees: TreeEvidence,
): Promise<Finding> {
  const { stage, flags, reading, weakest, signals } = comparison;
  if (flags.includes(Flag.NOT_ENGLISH))
    return { reason: 'This model reads only English, and cannot tell that the texts are the same.' };
  if (comparison.probability >= context.model.manifest.threshold)
    return { reason: 'The model leans to one meaning, but is less sure than the threshold asks.' };
  const isWhole = weakest.a === pair.a && weakest.b === pair.b;
  if ((isWhole && stage === Stage.VECTORS) || (await context.cosine(pair)) < UNRELATED_COSINE)
    return { reason: 'The texts are about different things.' };
  const changes = changesBetween(pair);
  const fault = decidingFault(context, pair, comparison, changes);
  if (fault) return fault;
  if (isWhole) {
    const reason = 'The model finds a different meaning in the wording as a whole, and not in one place.';
    return (await decidingDifference(context, pair, trees)) ?? { reason };
  }

  if (signals.isAdded || (await probabilityOf(context, weakest)) >= thresholdOf(context)) {
    const additions = changes.filter(({ a, b }) => lengthOf(a) === 0 || lengthOf(b) === 0);
    const [added] = reading?.stretches.some(({ isAdded }) => isAdded) ? changeSuspects(pair, additions) : [];
    if (added) return added;
    if (!signals.isAdded) return { reason: 'No one change decided: together, the rewordings leave too much doubt.' };
  }
  const around = spansOf(pair, [weakest], changes);
  const within = await decidingDifference(context, weakest, trees);
  const isAlone =
    (await probabilityOf(context, { ...pair, b: replaced(pair.b, around.b[0] ?? { start: 0, end: 0 }, weakest.a) })) >=
    thresholdOf(context);
  const reason = `${isAlone ? '' : 'Several things differ, and this most. '}${within?.reason ?? describeChange(weakest)}`;
  if (!within) return { reason, spans: around };
  const [a, b] = SIDES.map((side) =>
    around[side].flatMap(({ start: offset }) =>
      (within.spans?.[side] ?? []).map(({ start, end }) => ({ start: offset + start, end: offset + end })),
    ),
  );
  return { reason, spans: { a, b } };
}

function diffOf(pair: Pair, deciding?: Finding['spans']): DiffPart[] {
  const parts: DiffPart[] = [];
  let done = { a: 0, b: 0 };
  const addShared = (a?: number, b?: number): void =>
    void parts.push({ a: pair.a.slice(done.a, a), b: pair.b.slice(done.b, b), isChanged: false, isDeciding: false });
  for (const change of changesBetween(pair, deciding)) {
    addShared(change.a.start, change.b.start);
    const isDeciding = SIDES.some((side) => deciding?.[side].some((span) => overlap(span, change[side])));
    parts.push({ a: slice(pair.a, change.a), b: slice(pair.b, change.b), isChanged: true, isDeciding });
    done = { a: change.a.end, b: change.b.end };
  }
  addShared();
  return parts.filter(({ a, b }) => a + b !== '');
}

/** `trees` are those of the comparison's weakest stretch. */
export async function findReason(
  context: CompareContext,
  pair: Pair,
  comparison: Comparison,
  trees: TreeEvidence,
): Promise<{ reason: string; diff: DiffPart[] }> {
  const isSame = comparison.probability >= thresholdOf(context);
  const { reason, spans }: Finding = isSame
    ? { reason: whySame(comparison) }
    : await whyDifferent(context, pair, comparison, trees);
  // A quotation that ends a sentence has its own stop.
  return { reason: reason.replace(/(?<=[.!?]")\.$/, ''), diff: diffOf(pair, spans) };
}
