// What calibrating on a user's labels gains on new subjects. See ../README.md.
//   npm run tool -- tools/benchmarks/calibration/main.ts --from FOLDER [--model NAME|FOLDER] [--dev] [--draws 20] [SET...]
import { parseArgs } from 'node:util';
import { count, fraction, reviewOrder } from '@samesay/evaluation';
import { fitLogistic, mean, seededRandom, shuffled } from '@samesay/math';
import { DEFAULT_MODEL } from '@samesay/model';
import { fitToLabels, scoresUnder } from '@samesay/trainer-service';
import { table } from '../../reproductions/page-blocks';
import { readSets, type ReadPair } from './sets';

const [MANY, FEW] = [300, 20];
const LEAST_OF_EACH_CLASS = 5;
const TOLERANCE = 0.01;

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    from: { type: 'string' },
    model: { type: 'string', default: DEFAULT_MODEL },
    dev: { type: 'boolean', default: false },
    draws: { type: 'string', default: '20' },
  },
});
if (!values.from) throw new Error('Give --from, the folder that holds the corpora.');
const { manifest, sets } = await readSets(values.from, values.model, !values.dev, positionals);
const seeds = Array.from({ length: Number(values.draws) }, (_, draw) => draw + 1);

const accuracyOf = (model: typeof manifest, pairs: ReadPair[]): number => scoresUnder(model, pairs).accuracy ?? NaN;

function cosineAccuracy(labelled: ReadPair[], rest: ReadPair[]): number {
  const [slope, bias] = fitLogistic(
    labelled.map(({ cosine }) => [cosine]),
    labelled.map(({ label }) => label),
  );
  return mean(rest.map(({ cosine, label }) => Number(Number(slope * cosine + bias > 0) === label)));
}

function withMany(pairs: ReadPair[]): string[] {
  const draws = seeds.map((seed) => {
    const all = shuffled(pairs, seededRandom(seed));
    const [labelled, rest] = [all.slice(0, MANY), all.slice(MANY)];
    const { calibrated, validation } = fitToLabels(manifest, labelled, {});
    const figures = [accuracyOf(manifest, rest), cosineAccuracy(labelled, rest), accuracyOf(calibrated, rest)];
    return { figures, isRecommended: validation.isRecommended };
  });
  return [
    ...[0, 1, 2].map((figure) => fraction(mean(draws.map(({ figures }) => figures[figure])))),
    count(draws.filter(({ figures: [, cosine, calibrated] }) => calibrated > cosine).length),
    count(draws.filter(({ isRecommended }) => isRecommended).length),
  ];
}

/** The page offers the pairs that scored at least half the threshold. */
function withFew(pairs: ReadPair[]): string[] {
  const offered = [...pairs.entries()]
    .map(([place, { probability }]) => ({ place, probability }))
    .filter(({ probability }) => probability >= manifest.threshold / 2 && probability < 1);
  const draws = seeds.map((seed) => {
    const drawn = reviewOrder(offered, manifest.threshold, seededRandom(seed)).slice(0, FEW);
    const labelled = drawn.map(({ place, sampleWeight }) => ({ ...pairs[place], weight: sampleWeight }));
    const same = labelled.filter(({ label }) => label === 1).length;
    if (Math.min(same, FEW - same) < LEAST_OF_EACH_CLASS) return { isFitted: false, isRecommended: false, gain: 0 };
    const { calibrated, validation } = fitToLabels(manifest, labelled, {});
    const rest = pairs.filter((_, place) => !drawn.some((one) => one.place === place));
    const gain = validation.isRecommended ? accuracyOf(calibrated, rest) - accuracyOf(manifest, rest) : 0;
    return { isFitted: true, isRecommended: validation.isRecommended, gain };
  });
  return [
    count(draws.filter(({ isFitted }) => isFitted).length),
    count(draws.filter(({ isRecommended }) => isRecommended).length),
    count(draws.filter(({ gain }) => gain >= -TOLERANCE).length),
    fraction(Math.min(...draws.map(({ gain }) => gain))),
  ];
}

const rows = (figuresOf: (pairs: ReadPair[]) => string[]): string[][] =>
  Object.entries(sets).map(([name, pairs]) => [name, ...figuresOf(pairs)]);
const many = ['Uncalibrated', 'Cosine, calibrated', 'Calibrated', 'Draws ahead of the cosine', 'Draws recommended'];
const few = ['Draws with 5 of each answer', 'Draws recommended', 'Draws within 0.01, or better', 'Worst change'];
console.log(table([`${MANY} labels, ${seeds.length} draws`, ...many], rows(withMany)));
console.log(`\n${table([`${FEW} labels, ${seeds.length} draws`, ...few], rows(withFew))}`);
