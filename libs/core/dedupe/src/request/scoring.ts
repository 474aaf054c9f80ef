// The probability that two reports are of one problem: a logistic function of their evidence, with the model's weights.
import { dot, logit, mean, sigmoid } from '@samesay/math';
import { SUREST, type RequestModel } from '@samesay/model';
import { indexTerms, type Pair } from '@samesay/text';
import type { Verified } from '../shard-reader';
import type { Report } from './corpus';
import { SHORT_CHARACTERS, splitTitle } from './fields';
import { termOverlap, unshared } from './reading';
import { termCosine, termShare } from './term-index';

/** Two short texts are weighed as sentences, and any others as reports. */
export type Kind = 'sentences' | 'reports';

/** What the weights of its kind multiply. */
export interface Evidence {
  kind: Kind;
  terms: Record<string, number>;
  /** The most that the log-odds may be, whatever the weights. */
  ceiling?: number;
}

/** What lies around a report. */
export interface Surroundings {
  /** Its nearest others, the nearest first. */
  neighbours: Report[];
  /** The mean likeness of the first few. */
  crowding: number;
}

/** In `match` and in a collection, only the new report's surroundings are known. */
export interface ReportPair {
  a: Report;
  b: Report;
  around: [Surroundings, Surroundings?];
}

export type Read = (pairs: Pair[]) => Promise<Verified[]>;

const NEIGHBOURS = 5;
// The pair model is strict, so on reports it is asked only about near copies.
const NEAR_COPY_OVERLAP = 0.5;
const NEAR_COPY_COSINE = 0.6;
// Log-odds past these tell no more.
const SURE = 5;
// Titles of one problem are seldom paraphrases, so only a surer no than this counts, as from a conflict of literals.
const PLAIN_NO = 3;
const COPIED_BODY_OVERLAP = 0.7;
// A longer title is pasted from a log, where one fault shows under many names.
const TYPED_TITLE_CHARACTERS = 80;

export function likeness(a: Report, b: Report): number {
  const [cosine, words] = [dot(a.vector, b.vector), termCosine(a.words, b.words)];
  return (cosine + (words + termCosine(a.titleWords, b.titleWords)) / 2) / 2;
}

/** `others` are the report's candidates, in any order. */
export function surroundingsOf(report: Report, others: Report[]): Surroundings {
  const nearest = others
    .map((other) => ({ other, likeness: likeness(report, other) }))
    .sort((x, y) => y.likeness - x.likeness)
    .slice(0, NEIGHBOURS + 1);
  const crowding = nearest.slice(1).reduce((sum, near) => sum + near.likeness, 0) / NEIGHBOURS;
  return { neighbours: nearest.map(({ other }) => other), crowding };
}

/** How much nearer a report's neighbours are to it than to its partner. Two of one problem lie among the same others. */
function driftOf(own: Report, partner: Report, { neighbours }: Surroundings): number {
  const others = neighbours.filter((other) => other !== partner);
  const sum = others.reduce((total, { vector }) => total + dot(own.vector, vector) - dot(partner.vector, vector), 0);
  return Math.max(sum / NEIGHBOURS, 0);
}

const kindOf = ({ a, b }: ReportPair): Kind => (a.body || b.body ? 'reports' : 'sentences');

/** What the pair model is to read of the titles, and of the bodies. */
function toRead(pair: ReportPair): [Pair | undefined, Pair | undefined] {
  const { a, b } = pair;
  const titles = { a: a.title, b: b.title };
  const readsTitles = a.title !== b.title && (kindOf(pair) === 'sentences' || termOverlap(titles) >= NEAR_COPY_OVERLAP);
  const mayCoincide =
    [a, b].every(({ text, title }) => text !== title && splitTitle(text).title) &&
    dot(a.bodyVector, b.bodyVector) >= NEAR_COPY_COSINE;
  // With their boilerplate, since two common lines may contradict each other.
  const bodies = mayCoincide ? unshared({ a: splitTitle(a.text).body, b: splitTitle(b.text).body }) : { a: '', b: '' };
  const readsBodies = [bodies.a, bodies.b].every(({ length }) => length > 0 && length <= SHORT_CHARACTERS);
  return [readsTitles ? titles : undefined, readsBodies ? bodies : undefined];
}

const logOddsOf = (read?: Verified): number => (read ? Math.min(Math.max(logit(read.probability), -SURE), SURE) : SURE);

/** The model's "no" means little of loose rewordings, and much of texts that nearly coincide. */
const contradictionOf = (read?: Verified): number => Math.min(logOddsOf(read), 0) * (read?.overlap ?? 0) ** 2;

/** How far one clause falls under the likeness of the whole: all else agrees, and each asks for its own thing. */
const gapOf = (cosine: number, read?: Verified): number => Math.min((read?.cover ?? cosine) - cosine, 0);

/** One report is a copy of the other with another subject in its title. That their bodies agree then proves nothing. */
function isRetitledCopy({ a, b }: ReportPair): boolean {
  if (Math.max(a.title.length, b.title.length) > TYPED_TITLE_CHARACTERS) return false;
  const [inA, inB] = [indexTerms(a.title), indexTerms(b.title)];
  const isReplaced = inA.some((term) => !inB.includes(term)) && inB.some((term) => !inA.includes(term));
  return isReplaced && termOverlap({ a: a.body, b: b.body }) >= COPIED_BODY_OVERLAP;
}

/** The terms that come from reading. No weight on one is negative, and each is highest while nothing has been read. */
export const READ_TERMS: string[] = [
  'logOdds',
  'isolatedLogOdds',
  'longLogOdds',
  'bodyLogOdds',
  'titleConflict',
  'contradiction',
  'gap',
  'bodyContradiction',
];

function evidenceOf(pair: ReportPair, model: RequestModel, read?: (Verified | undefined)[]): Evidence {
  const { a, b, around } = pair;
  const [titles, bodies] = read ?? [];
  const kind = kindOf(pair);
  const sides = around.filter((side) => side !== undefined);
  const titleCosine = dot(a.titleVector, b.titleVector);
  const crowding = mean(sides.map((side) => side.crowding));
  const { leastCrowding } = model[kind];
  const isolation = Math.min(Math.max(2 - (2 * crowding) / leastCrowding, 0), 1);
  const shared = {
    words: Math.sqrt(termCosine(a.words, b.words)),
    // A small file has no crowd, which is no evidence for a pair.
    crowding: Math.max(crowding, leastCrowding),
    isolation,
  };
  if (kind === 'sentences') {
    const own = {
      cosine: titleCosine,
      drift: mean(sides.map((side, at) => (at === 0 ? driftOf(a, b, side) : driftOf(b, a, side)))),
      contradiction: contradictionOf(titles),
      logOdds: logOddsOf(titles),
      isolatedLogOdds: isolation * logOddsOf(titles),
      longLogOdds: Math.min(logOddsOf(titles) - 1, 0) * Math.min(Math.min(a.clauses, b.clauses) - 1, 2),
    };
    return { kind, terms: { ...shared, ...own } };
  }
  const bodyCosine = dot(a.bodyVector, b.bodyVector);
  const found = [termShare(a.titleWords, b.words), termShare(b.titleWords, a.words)];
  const own = {
    titleFound: Math.max(...found),
    bothTitlesFound: Math.min(...found),
    cosine: dot(a.vector, b.vector),
    titleCosine,
    bodyCosine,
    titleWords: Math.sqrt(termCosine(a.titleWords, b.titleWords)),
    // A title such as "Help" is alike in any two reports.
    vagueTitle: titleCosine ** 2 / (Math.min(a.titleLength, b.titleLength) || 1),
    titleConflict: Math.min(logOddsOf(titles) + PLAIN_NO, 0) * (titles?.overlap ?? 0),
    bodyContradiction: contradictionOf(bodies),
    gap: gapOf(bodyCosine, bodies),
    bodyLogOdds: Math.min(logOddsOf(bodies), 0) / (Math.min(a.titleLength, b.titleLength) || 1),
  };
  const ceiling = logOddsOf(titles) < 0 && isRetitledCopy(pair) ? logOddsOf(titles) : undefined;
  return { kind, terms: { ...shared, ...own }, ceiling };
}

export function logOddsUnder(model: RequestModel, { kind, terms, ceiling = Infinity }: Evidence): number {
  const { weights, bias } = model[kind];
  const logOdds = Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * (terms[name] ?? 0), bias);
  return Math.min(logOdds, ceiling);
}

export const probabilityOf = (logOdds: number): number => Math.min(sigmoid(logOdds), SUREST);

/** The most that a pair's log-odds may be, known without the pair model. */
export function upperBoundOf(pair: ReportPair, model: RequestModel): number {
  return logOddsUnder(model, evidenceOf(pair, model));
}

/** All the evidence on each pair. Sentences that the pair model cannot read have none. */
export async function readEvidence(
  pairs: ReportPair[],
  model: RequestModel,
  read: Read,
): Promise<(Evidence | undefined)[]> {
  const wanted = pairs.map(toRead);
  const asked = wanted.flat().filter((pair) => pair !== undefined);
  const found = new Map((await read(asked)).map((verified, at) => [asked[at], verified]));
  const isUnread = (verified?: Verified): boolean =>
    ['not-english', 'unread'].some((flag) => verified?.flags.includes(flag));
  return pairs.map((pair, at) => {
    const readings = wanted[at].map((texts) => texts && found.get(texts));
    if (kindOf(pair) === 'sentences' && isUnread(readings[0])) return undefined;
    // A line of a log can pass for another language.
    return evidenceOf(
      pair,
      model,
      readings.map((verified) => (isUnread(verified) ? undefined : verified)),
    );
  });
}

export async function readLogOdds(pairs: ReportPair[], model: RequestModel, read: Read): Promise<number[]> {
  return (await readEvidence(pairs, model, read)).map((found) => (found ? logOddsUnder(model, found) : -Infinity));
}
