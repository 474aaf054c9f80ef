// `match --same passage`: one text within another, word for word or reworded, in either direction.
import { addScaled, dot, unitLength } from '@samesay/math';
import { SUREST } from '@samesay/model';
import { sentenceSpans, spanOver, type Span } from '@samesay/text';
import { groupBy } from '../group-by';
import { LinkRules } from '../link-rules';
import type { Found, Sides } from '../match';
import { nearestLinks } from '../search/nearest-links';
import type { MatchingRun } from '../plan';
import type { RunReader } from '../run-reader';
import type { Candidate } from '../senses';
import { findVerbatim } from './verbatim';

/** Where the shorter text lies in the longer, which is the row's own or its match's. */
export type PassagePlace = { in: 'row' | 'match'; start: number; end: number; text: string };

interface Sentence extends Span {
  item: number;
  /** Its place in its text. */
  place: number;
  scope: string;
  vector: Float32Array;
}

/** A text with its sentences. */
interface Cut {
  text: string;
  sentences: Sentence[];
}

// Such as "Question:" or "### User:".
const LABEL: RegExp = /^[#*\s]*\p{L}+(?: \p{L}+)?[:：]\**\s+(?=\S)/u;

const placeIn = (side: PassagePlace['in'], text: string, { start, end }: Span): PassagePlace => ({
  in: side,
  start,
  end,
  text: text.slice(start, end),
});

async function cut(items: Sides['asking'], reader: RunReader): Promise<Cut[]> {
  const spans = items.map(({ text }) =>
    sentenceSpans(text).map(({ start, end }) => ({
      start: start + (LABEL.exec(text.slice(start, end))?.[0].length ?? 0),
      end,
    })),
  );
  const vectors = await reader.embed(
    spans.flatMap((own, item) => own.map(({ start, end }) => items[item].text.slice(start, end))),
  );
  let next = 0;
  return items.map(({ text, scope }, item) => ({
    text,
    sentences: spans[item].map((span, place) => ({ ...span, item, place, scope, vector: vectors[next++] })),
  }));
}

function vectorOf(sentences: Sentence[]): Float32Array {
  const sum = new Float32Array(sentences[0].vector.length);
  for (const { vector, start, end } of sentences) addScaled(sum, vector, end - start);
  return unitLength(sum);
}

/** The run of the longer text's sentences that is most like the shorter text, given one sentence of each that agree. */
function bestWindow(inner: Cut, outer: Cut, [own, other]: Sentence[]): Span & { cosine: number } {
  const [sought, count, aligned] = [vectorOf(inner.sentences), inner.sentences.length, other.place - own.place];
  const windows = [other.place, aligned - 1, aligned, aligned + 1].flatMap((first) =>
    [1, count - 1, count, count + 1].map((size) =>
      outer.sentences.slice(Math.max(first, 0), Math.max(first + size, 0)),
    ),
  );
  return windows
    .filter((window) => window.includes(other))
    .map((window) => ({ ...spanOver(window), cosine: dot(sought, vectorOf(window)) }))
    .reduce((best, window) => (window.cosine > best.cosine ? window : best));
}

async function verbatim({ asking, held }: Sides, signal?: AbortSignal): Promise<Found[]> {
  const [own, other] = [asking, held].map((items) => items.map(({ text }) => text));
  const inRows = (await findVerbatim(other, own, signal)).map(({ inner: b, outer: a, ...span }) => ({
    a,
    b,
    passage: placeIn('row', own[a], span),
  }));
  const inMatches = (await findVerbatim(own, other, signal)).map(({ inner: a, outer: b, ...span }) => ({
    a,
    b,
    passage: placeIn('match', other[b], span),
  }));
  return [...inRows, ...inMatches]
    .filter(({ a, b }) => asking[a].scope === held[b].scope)
    .map((found) => ({ ...found, probability: own[found.a] === other[found.b] ? 1 : SUREST }));
}

/** For each row, the texts that come nearest to lying in it or to holding it, the nearest first. */
async function aligned(sides: Sides, reader: RunReader, run: MatchingRun): Promise<(Found & { pair: Candidate })[][]> {
  const [asking, held] = [await cut(sides.asking, reader), await cut(sides.held, reader)];
  const [queries, targets] = [asking, held].map((texts) => texts.flatMap(({ sentences }) => sentences));
  const search = { count: run.plan.candidates, floor: run.plan.floor, keepsNearest: true };
  const links = (await nearestLinks(queries, targets, search, run)).flat();
  links.sort((x, y) => y.cosine - x.cosine);
  return [...groupBy(links, (link) => queries[link.a].item)].map(([a, own]) =>
    [...groupBy(own, (link) => targets[link.b].item)]
      .map(([b, [best]]) => {
        const isInRow = held[b].text.length <= asking[a].text.length;
        const [inner, outer] = isInRow ? [held[b], asking[a]] : [asking[a], held[b]];
        const anchors = [queries[best.a], targets[best.b]];
        const { cosine, ...span } = bestWindow(inner, outer, isInRow ? anchors.reverse() : anchors);
        const passage = placeIn(isInRow ? 'row' : 'match', outer.text, span);
        const sought = spanOver(inner.sentences);
        return { a, b, passage, pair: { a: inner.text.slice(sought.start, sought.end), b: passage.text, cosine } };
      })
      .sort((x, y) => y.pair.cosine - x.pair.cosine),
  );
}

export async function findPassages(sides: Sides, reader: RunReader, run: MatchingRun): Promise<Found[]> {
  const { plan, signal, onProgress } = run;
  const rules = new LinkRules(plan);
  const copies = await verbatim(sides, signal);
  const copied = new Set(copies.map(({ a, b }) => `${a} ${b}`));
  const nearest = (await aligned(sides, reader, run)).map((own) => own.filter(({ a, b }) => !copied.has(`${a} ${b}`)));
  const candidates = nearest.flatMap((own) =>
    own.slice(0, plan.candidates).filter(({ pair }) => pair.cosine >= plan.floor && !rules.conflict(pair)),
  );
  const scores = await rules.verify(
    candidates.map(({ pair }) => pair),
    (pairs) => reader.read(pairs, (done, total) => onProgress({ phase: 'Verifying', done, total })),
  );
  const reworded = candidates.map((found, at) => ({ ...found, probability: Math.min(scores[at], SUREST) }));
  return [...copies, ...reworded, ...nearest.flatMap((own) => own.slice(0, 1))];
}
