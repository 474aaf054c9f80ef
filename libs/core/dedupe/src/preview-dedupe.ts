import { seededRandom, shuffled } from '@samesay/math';
import { dedupe } from './dedupe';
import type { Preference } from './keep-rule';
import { forLanguagesOf } from './languages';
import type { MatchingRun } from './plan';
import { SHORT_CHARACTERS, splitTitle } from './request/fields';
import { asCompared, distinctTexts, type TextRow } from './rows';
import { RunReader } from './run-reader';
import { shownRow, type DedupeSummary, type ShownRow } from './summary';

/** The summary of a sample, and what it tells of the whole file. */
export interface DedupePreview extends DedupeSummary {
  compared: ShownRow[];
  /** `seconds` runs from a file with duplicates as rare as in the sample to one with a full set of candidates a row. */
  whole: { rows: number; texts: number; seconds: [number, number] };
}

const SHOWN_TEXTS = 10;
const TIMED_TEXTS = 512;
const TIMED_PAIRS = 32;
const WARM_UP_SHARE = 0.25;
// The search costs more a text as the file grows. No sample shows that.
const INDEX_SECONDS_A_TEXT: [number, number] = [0.0001, 0.0003];

const charactersOf = (texts: string[]): number => texts.reduce((sum, { length }) => sum + length, 0);

/** The first few texts start the workers and the parser, and are not timed. */
async function secondsACharacter(texts: string[], work: (texts: string[]) => Promise<unknown>): Promise<number> {
  const timed = texts.slice(Math.floor(texts.length * WARM_UP_SHARE));
  if (timed.length === 0) return 0;
  await work(texts.slice(0, texts.length - timed.length));
  const started = performance.now();
  await work(timed);
  return (performance.now() - started) / 1000 / charactersOf(timed);
}

/** Groups a random sample of the rows, which have been cleaned as a whole file. */
export async function previewDedupe(
  all: TextRow[],
  sample: number,
  prefer: Preference,
  asked: MatchingRun,
): Promise<DedupePreview> {
  const run = await forLanguagesOf(all, asked);
  const { plan, reader, signal } = run;
  const texts = distinctTexts(all);

  // Timed first, while no cache holds them. A sample may have no duplicates, so the timed pairs are made.
  const timed = shuffled(texts, seededRandom(2)).slice(0, TIMED_TEXTS);
  const encoding = await secondsACharacter(timed, (some) => reader.embed(some, plan.vectorModel, { signal }));
  const verifying = await secondsACharacter(timed.slice(0, TIMED_PAIRS), (some) => {
    const read =
      plan.sense === 'request' ? some.map((text) => splitTitle(text).title || text.slice(0, SHORT_CHARACTERS)) : some;
    const reworded = read.map((a) => ({ a, b: `So ${a.replace(/[.!?]\s+/g, '$&So ')}` }));
    return reader.verify(reworded, plan, { signal });
  });

  const chosen = shuffled([...all.keys()], seededRandom(1))
    .slice(0, sample)
    .sort((x, y) => x - y);
  const rows = chosen.map((row) => all[row]);
  const { summary } = await dedupe(rows, run, { prefer: (x, y) => prefer(chosen[x], chosen[y]) });
  const seconds = (verifications: number, indexing: number): number =>
    charactersOf(texts) * (encoding + verifications * verifying) + texts.length * indexing;
  const least = summary.verifications / (summary.texts || 1);
  const most = rows.length === all.length || plan.fast ? least : Math.max(least, plan.candidates);
  const shown = rows.filter(({ error }) => !error).slice(0, SHOWN_TEXTS);
  const { embed } = await RunReader.open(distinctTexts(shown), run);
  return {
    ...summary,
    compared: (await asCompared(shown, plan, embed)).map((row) => shownRow({ ...row, written: row.text })),
    whole: {
      rows: all.length,
      texts: texts.length,
      seconds: [seconds(least, INDEX_SECONDS_A_TEXT[0]), seconds(most, INDEX_SECONDS_A_TEXT[1])],
    },
  };
}
