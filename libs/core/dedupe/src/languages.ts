// Which model reads a file, by the languages of its rows.
import { pinOtherLanguageModel } from '@samesay/compare';
import { isEnglish, requestModelOf } from '@samesay/model';
import { messageOf, pace } from '@samesay/system';
import { isPlainlyNotEnglish } from '@samesay/text';
import type { MatchingRun } from './plan';
import type { TextRow } from './rows';

// Up to this many rows, or this share of a large file, are not worth a download of a gigabyte.
const STRAY_ROWS = 5;
const STRAY_SHARE = 0.02;
// In a very small file even one row may be the point.
const MOST_STRAY_SHARE = 0.25;

/**
 * The run as it suits these rows. Unless a model was named, a file with more than stray rows in other languages takes
 * its vectors from the multilingual model. If that cannot be obtained, those rows get an error.
 */
export async function forLanguagesOf(rows: TextRow[], run: MatchingRun): Promise<MatchingRun> {
  const { plan, pin, signal } = run;
  if (!isEnglish(plan.manifest.language)) return run;
  const readable = rows.filter(({ error }) => !error);
  const foreign: TextRow[] = [];
  for (const [place, row] of readable.entries()) {
    if (await isPlainlyNotEnglish(row.written)) foreign.push(row);
    await pace(place, signal);
  }

  const { otherLanguageModel, ...englishOnly } = plan.compare;
  const count = readable.length;
  const mostStrays = Math.max(Math.min(STRAY_ROWS, MOST_STRAY_SHARE * count), STRAY_SHARE * count);
  const unread = new Set(foreign.map(({ text }) => text));
  if (!otherLanguageModel || foreign.length <= mostStrays)
    return { ...run, plan: { ...plan, compare: englishOnly, unread } };

  const other = await pinOtherLanguageModel(otherLanguageModel, pin).catch((error: unknown) => {
    for (const row of foreign) row.error = messageOf(error);
  });
  if (!other) return { ...run, plan: { ...plan, compare: englishOnly } };
  const { name, modelHash, manifest, precision } = other;
  const otherLanguages = { model: name, rows: foreign.length };
  // Where most rows are plainly foreign, so are those too short to tell. Otherwise each pair goes by its own language.
  const isMostlyForeign = 2 * foreign.length > count;
  const compare = { ...plan.compare, ...(isMostlyForeign && { model: modelHash }), otherLanguageModel: modelHash };
  const request = await requestModelOf(manifest);
  return { ...run, plan: { ...plan, compare, vectorModel: modelHash, manifest, request, precision, otherLanguages } };
}
