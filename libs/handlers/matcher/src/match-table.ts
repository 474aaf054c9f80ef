import { nearestLinks, type Link, type Located } from '@samesay/matching';
import type { MatchJob } from '@samesay/proto';
import type { Cell } from '@samesay/tables';
import { itemsOf, textsOf, type Item } from './group-rows';
import { TextReading, type MatchingRun, type ModelWork } from './text-reading';
import { readTextRows, rounded, writeWithColumns, type Output, type TextRow, type TextTable } from './text-table';

export type Match = { id: Cell; probability: number; text: string };

/** Each row's matches, the most probable first. A finder may give a row an error instead. */
export type MatchFinder<Work> = (
  rows: TextRow[],
  topK: number,
) => Promise<{ matches: Map<number, Match[]>; work: Work }>;

export interface MatchCounts {
  rows: number;
  matched: number;
  errors: number;
}

/** `againstErrors` counts the rows of the other file that could not be compared. */
export type TableWork = ModelWork & { againstRows: number; againstErrors: number };

export type MatchSummary = MatchCounts & Partial<TableWork>;

const COLUMNS: string[] = ['matches', 'probability', 'error'];
const DEFAULT_TOP_K: number = 5;

async function scoredLinks(
  [asking, held]: [Item[], Item[]],
  reading: TextReading,
  count: number,
  { plan, signal, onProgress }: MatchingRun,
): Promise<(Link & { probability: number })[]> {
  const vectors = await reading.vectors();
  const locate = ({ scope, text }: Item): Located => ({ scope, vector: vectors[text] });
  const near = await nearestLinks(asking.map(locate), held.map(locate), {
    count,
    floor: plan.floor,
    signal,
    onProgress: (done, total) => onProgress({ phase: 'Finding candidates', done, total }),
  });
  // Equal texts are paired apart from the index, which may miss one.
  const keyOf = ({ text, scope }: Item): string => `${text} ${scope}`;
  const places = new Map(held.map((item, b) => [keyOf(item), b]));
  const equal = asking
    .map((item, a) => ({ a, b: places.get(keyOf(item)) ?? -1, cosine: 1, probability: 1 }))
    .filter(({ b }) => b >= 0);
  const ofTexts = ({ a, b, cosine }: Link): Link => ({ a: asking[a].text, b: held[b].text, cosine });
  const ceiling = (link: Link): number => reading.ceiling(ofTexts(link));
  const links = near.filter((link) => asking[link.a].text !== held[link.b].text && ceiling(link) >= plan.threshold);
  const probabilities = plan.fast
    ? links.map(ceiling)
    : await reading.verify(links.map(ofTexts), (done, total) => onProgress({ phase: 'Verifying', done, total }));
  return equal.concat(links.map((link, index) => ({ ...link, probability: probabilities[index] })));
}

export function findInTable(against: TextTable, run: MatchingRun): MatchFinder<TableWork> {
  return async (rows, topK) => {
    const { plan, signal } = run;
    const others = await readTextRows(against, plan, signal);
    const texts = textsOf(rows.concat(others));
    const [asking, held] = [itemsOf(rows, texts), itemsOf(others, texts)];
    const reading = await TextReading.open(texts, run);
    const links = await scoredLinks([asking, held], reading, Math.max(plan.candidates, topK), run);

    const found = asking.map((): Match[] => []);
    for (const { a, b, probability } of links.sort((x, y) => y.probability - x.probability)) {
      for (const row of probability >= plan.threshold ? held[b].rows.slice(0, topK - found[a].length) : [])
        found[a].push({ id: others[row].id, probability, text: others[row].written });
    }
    const againstErrors = others.filter(({ error }) => error).length;
    return {
      matches: new Map(asking.flatMap((item, a) => item.rows.map((row) => [row, found[a]] as const))),
      work: { ...reading.work, againstRows: others.length, againstErrors },
    };
  };
}

/** Writes each row of a table with its matches, or with its error. */
export async function matchTable<Work>(
  data: TextTable,
  find: MatchFinder<Work>,
  { topK, unmatchedOnly }: Pick<MatchJob, 'topK' | 'unmatchedOnly'>,
  output: Output,
  { plan, signal }: { plan: Parameters<typeof readTextRows>[1]; signal?: AbortSignal },
): Promise<MatchCounts & Work> {
  const rows = await readTextRows(data, plan, signal);
  const { matches, work } = await writeWithColumns(data.table, output, COLUMNS, async () => {
    const found = await find(rows, topK || DEFAULT_TOP_K);
    const cellsOf = (row: number): Cell[] | undefined => {
      const its = found.matches.get(row)?.map((match) => ({ ...match, probability: rounded(match.probability) }));
      return unmatchedOnly && its?.length ? undefined : [its, its?.[0]?.probability, rows[row].error];
    };
    return { ...found, cellsOf };
  });
  const matched = [...matches.values()].filter(({ length }) => length > 0).length;
  return { rows: rows.length, matched, errors: rows.filter(({ error }) => error).length, ...work };
}
