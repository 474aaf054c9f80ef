import { SUREST } from '@samesay/model';
import type { Cell } from '@samesay/tables';
import { forLanguagesOf } from './languages';
import { findMeanings } from './meaning-links';
import { findPassages, type PassagePlace } from './passage/find-passages';
import { forRanking, type MatchingRun } from './plan';
import { findRequests } from './request/request-links';
import { asCompared, distinctTexts, itemsOf, type ScopedText, type TextRow } from './rows';
import { RunReader, type ModelWork } from './run-reader';
import { weighsRequests } from './senses';

export type Match = { id: Cell; probability: number; text: string; passage?: PassagePlace };

/** It has no probability if it was too far off, or too plainly in conflict, to be worth scoring. */
export type NearestMiss = Omit<Match, 'probability'> & { probability?: number };

export interface Matched<Work> {
  /** By a row's place, the most probable first. */
  matches: Map<number, Match[]>;
  /** For the rows that have no match. */
  nearest?: Map<number, NearestMiss>;
  work: Work;
}

/** `againstErrors` counts the other rows that could not be compared. */
export type MatchWork = ModelWork & { againstRows: number; againstErrors: number };

/** The texts to look for, and those to look among. */
export type Sides = Record<'asking' | 'held', ScopedText[]>;

/** A text of each side, by its place. */
export type Found = { a: number; b: number } & Pick<NearestMiss, 'probability' | 'passage'>;

export const DEFAULT_TOP_K = 5;

/** For each of the rows, the best of the others that match it. */
export async function match(
  rows: TextRow[],
  others: TextRow[],
  topK: number,
  asked: MatchingRun,
): Promise<Matched<MatchWork>> {
  const given = rows.concat(others);
  const inLanguage = await forLanguagesOf(given, asked);
  const run = { ...inLanguage, plan: forRanking(inLanguage.plan, topK) };
  const { plan } = run;
  const reader = await RunReader.open(distinctTexts(given), run);
  const compared = await asCompared(given, plan, reader.embed);
  const [asking, held] = [compared.slice(0, rows.length), compared.slice(rows.length)].map(itemsOf);

  // Equal texts are paired apart from the index, which may miss one.
  const keyOf = ({ text, scope }: ScopedText): string => `${scope.length} ${scope}${text}`;
  const places = new Map(held.map((item, b) => [keyOf(item), b]));
  const found = asking.map((item, a): Found[] => {
    const b = places.get(keyOf(item));
    return b === undefined || plan.sense === 'passage' ? [] : [{ a, b, probability: SUREST }];
  });
  const find = plan.sense === 'passage' ? findPassages : weighsRequests(plan) ? findRequests : findMeanings;
  for (const one of await find({ asking, held }, reader, run)) found[one.a].push(one);

  const [matches, nearest] = [new Map<number, Match[]>(), new Map<number, NearestMiss>()];
  for (const [a, item] of asking.entries()) {
    for (const row of item.rows) {
      const ranked = found[a]
        .flatMap(({ b, probability, passage }) =>
          held[b].rows.slice(0, topK).map((other): NearestMiss => {
            const { id, text, written } = others[other];
            const isEqual = text === rows[row].text;
            return { id, probability: isEqual ? 1 : probability, text: written, ...(passage && { passage }) };
          }),
        )
        .sort((x, y) => (y.probability ?? -1) - (x.probability ?? -1));
      const passing = ranked.filter(
        (one): one is Match => one.probability !== undefined && one.probability >= plan.threshold,
      );
      matches.set(row, passing.slice(0, topK));
      if (passing.length === 0 && ranked.length > 0) nearest.set(row, ranked[0]);
    }
  }
  const againstErrors = others.filter(({ error }) => error).length;
  return { matches, nearest, work: { ...reader.work, againstRows: others.length, againstErrors } };
}
