// Under `fast`, most of a large file's time would go on encoding texts that have no duplicate. Their words rule those out.
import { dot } from '@samesay/math';
import { pace } from '@samesay/system';
import type { MatchingRun } from './plan';
import type { Embed } from './request/details';
import type { ScopedText } from './rows';
import { searchNearest } from './search/block-search';
import type { Neighbour } from './search/shortlists';
import { sketchesOf } from './search/sketches';

// Up to here every text is encoded, which takes seconds.
const ALL_ENCODED = 5000;
// Of the threshold. Chosen on QQP's training questions.
const FLOOR_SHARE = 0.72;
// So few words tell little, and cost little to encode.
const SHORT_CHARACTERS = 24;
const SAMPLED = 500;
const MISSED_SHARE = 0.05;

async function nearestByWords(items: ScopedText[], run: MatchingRun): Promise<(item: number) => Neighbour | undefined> {
  const texts = items.map(({ text }) => text);
  const sketches = await sketchesOf(texts, run.signal);
  const matrices = { queries: sketches, targets: sketches };
  const found = await searchNearest(matrices, { queries: items, targets: items }, { count: 2, areClose: true }, run);
  return (item) => found.of(item).find(({ key }) => key !== item);
}

/** The places of the items that may have a duplicate at the run's threshold, in order. */
export async function plausibleItems(items: ScopedText[], embed: Embed, run: MatchingRun): Promise<number[]> {
  const { threshold } = run.plan;
  if (items.length <= ALL_ENCODED) return [...items.keys()];
  const nearestOf = await nearestByWords(items, run);

  // Duplicates share fewer words in some files, as among long reports. A sample shows that, and lowers the floor.
  const sample = Array.from({ length: SAMPLED }, (_, place) => Math.floor((place * items.length) / SAMPLED)).flatMap(
    (item) => {
      const nearest = nearestOf(item);
      return nearest ? [{ texts: [items[item].text, items[nearest.key].text], likeness: nearest.cosine }] : [];
    },
  );
  const vectors = await embed(sample.flatMap(({ texts }) => texts));
  const ofDuplicates = sample
    .filter((_, at) => dot(vectors[2 * at], vectors[2 * at + 1]) >= threshold)
    .map(({ likeness }) => likeness)
    .sort((x, y) => x - y);
  const floor = Math.min(FLOOR_SHARE * threshold, ofDuplicates[Math.floor(MISSED_SHARE * ofDuplicates.length)] ?? 1);

  const isPlausible = new Uint8Array(items.length);
  for (const item of items.keys()) {
    const nearest = nearestOf(item);
    const isShort = items[item].text.length <= SHORT_CHARACTERS;
    if (nearest && (isShort || nearest.cosine >= floor)) isPlausible[item] = isPlausible[nearest.key] = 1;
    await pace(item, run.signal);
  }
  return [...items.keys()].filter((item) => isPlausible[item]);
}
