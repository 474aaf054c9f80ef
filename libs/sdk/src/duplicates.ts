import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DedupeJob, MatchingOptions, MatchJob } from '@samesay/proto';
import { SamesayError, withScratchFolder } from '@samesay/system';
import { check } from './arguments';
import { readResult, spool, type Spooled } from './records';
import type { FileOptions, Grouping, Match, Matches, OrError, Samesay } from './samesay';
import type { Session } from './session';

/** A row of a result file. It names another by its number, from 1. */
interface ResultRow {
  error: string | null;
  group: number | null;
  duplicate_of: number | null;
  probability: number | null;
  matches: FoundRow[] | null;
  nearest?: FoundRow | null;
}

type FoundRow = { id: number; probability: number | null } & Pick<Match, 'passage'>;

const inScratch = <Result>(work: (folder: string) => Promise<Result>): Promise<Result> =>
  withScratchFolder(join(tmpdir(), 'samesay-library-'), work);

const idOf = ({ ids }: Spooled, index: number): Pick<Match, 'id'> =>
  ids[index] === undefined ? {} : { id: ids[index] };

/** One result for each item. */
async function resultsOf<Result extends object>(
  out: string,
  data: Spooled,
  resultOf: (row: ResultRow) => Result,
): Promise<OrError<Result>[]> {
  const results: OrError<Result>[] = [];
  for await (const row of readResult<ResultRow>(out)) {
    const result = row.error ? { error: new SamesayError('invalid-input', row.error) } : resultOf(row);
    results.push({ ...idOf(data, results.length), ...result } as OrError<Result>);
  }
  return results;
}

export function duplicateMethods(session: Session): Pick<Samesay, 'dedupe' | 'match'> {
  const { backend } = session;
  const matching = ({
    same,
    fast,
    clean,
    candidates,
    ...compare
  }: Omit<FileOptions, 'same'> & { same?: string }): MatchingOptions =>
    MatchingOptions.create({ same, fast, clean, candidates, compare: session.compareOptions(compare) });
  return {
    dedupe: (texts, options = {}) =>
      session.run(options, () =>
        inScratch(async (folder) => {
          check('dedupe', { options });
          const data = await spool(join(folder, 'data'), 'texts', texts, options);
          if (data.ids.length === 0) return [];
          const job = DedupeJob.create({
            options: matching(options),
            data: data.options,
            keep: data.keep,
            format: 'jsonl',
          });
          const out = join(folder, 'result');
          await backend.ask('dedupe', { job, data: data.path, out }, options.signal);
          return resultsOf(out, data, ({ group, duplicate_of: kept, probability }): Grouping => {
            const id = kept === null ? undefined : data.ids[kept - 1];
            return {
              ...(group && { group }),
              ...(kept && { duplicateOf: kept - 1, probability: Number(probability) }),
              ...(id !== undefined && { duplicateOfId: id }),
            };
          });
        }),
      ),

    match: (texts, others, options = {}) =>
      session.run(options, () =>
        inScratch(async (folder) => {
          check('match', { options });
          const { againstFields, againstId, within, top: topK } = options;
          const data = await spool(join(folder, 'data'), 'texts', texts, options);
          const choices = { fields: againstFields ?? options.fields, id: againstId, within };
          const against = await spool(join(folder, 'against'), 'against', others, choices);
          if (data.ids.length === 0 || against.ids.length === 0)
            return data.ids.map((_, index) => ({ ...idOf(data, index), matches: [] }));
          const tables = { data: data.options, against: against.options };
          const job = MatchJob.create({ options: matching(options), ...tables, topK, format: 'jsonl' });
          const out = join(folder, 'result');
          await backend.ask('match', { job, data: data.path, against: against.path, out }, options.signal);
          const matchOf = ({ id: row, probability, passage }: FoundRow): Match =>
            ({
              index: row - 1,
              ...idOf(against, row - 1),
              ...(probability !== null && { probability }),
              ...(passage && { passage }),
            }) as Match;
          return resultsOf(out, data, ({ matches, nearest }): Matches => ({
            matches: matches?.map(matchOf) ?? [],
            ...(nearest && { nearest: matchOf(nearest) }),
          }));
        }),
      ),
  };
}
