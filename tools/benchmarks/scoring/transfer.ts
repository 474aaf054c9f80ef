// How a model carries to subjects that no weight of it was trained on, beside the cosine of its own sentence encoder.
//   npm run tool -- tools/benchmarks/scoring/transfer.ts --from FOLDER [--model NAME|FOLDER]
// The syntax stage is left out: it would take most of the time, and decides 1% of pairs.
import { parseArgs } from 'node:util';
import { count, fraction } from '@samesay/evaluation';
import { dot, floatsOf, mean, rocAuc } from '@samesay/math';
import { DEFAULT_MODEL, foldersFor, ModelCatalog, withoutSyntax } from '@samesay/model';
import { openEmbedded } from '@samesay/sdk';
import { recalibrate, scoresUnder, type ScoredPair } from '@samesay/trainer-service';
import { table } from '../../reproductions/page-blocks';
import { verdictsOf } from './pairs';
import { MOST_PAIRS, transferSuite } from './transfer-suite';

const options = { from: { type: 'string' }, model: { type: 'string', default: DEFAULT_MODEL } } as const;
const { from, model } = parseArgs({ options }).values;
if (!from) throw new Error('Give --from, the folder that holds the corpora.');

const suite = await transferSuite(from);
const { gateway, encoder, pin, close } = openEmbedded(new ModelCatalog(await foldersFor([model])));
const { modelHash, manifest: whole } = await pin(model);
const manifest = { ...whole, stages: withoutSyntax(whole.stages) };
const sets: { scored: ScoredPair[]; cosine: number }[] = [];
for (const pairs of Object.values(suite)) {
  const verdicts = await verdictsOf(gateway, pairs, { model, full: true, skipSyntax: true });
  const vectors = (await encoder.embed({ modelHash, texts: pairs.flatMap(({ a, b }) => [a, b]) })).vectors.map(
    floatsOf,
  );
  const cosines = pairs.map(({ label }, row) => ({ label, probability: dot(vectors[2 * row], vectors[2 * row + 1]) }));
  const weight = MOST_PAIRS / pairs.length;
  const scored = verdicts.map(({ probability, reading }, row) => ({
    label: pairs[row].label,
    probability,
    reading,
    weight,
  }));
  sets.push({ scored, cosine: rocAuc(cosines) ?? NaN });
}
await close();

const refitted = (left: number): number | null => {
  const others = sets.filter((_, set) => set !== left).flatMap(({ scored }) => scored);
  return scoresUnder(recalibrate(manifest, others, { isStrict: true }), sets[left].scored).rocAuc;
};
const rows = {
  [`\`${model}\``]: sets.map(({ scored }) => scoresUnder(manifest, scored).rocAuc ?? NaN),
  'Refitted on the other five': sets.map((_, set) => refitted(set) ?? NaN),
  'Its cosine': sets.map(({ cosine }) => cosine),
};
const cells = Object.entries(rows).map(([name, figures]) => [name, ...[...figures, mean(figures)].map(fraction)]);
const sizes = ['Pairs', ...sets.map(({ scored }) => count(scored.length)), ''];
console.log(table(['ROC-AUC', ...Object.keys(suite), 'Mean'], [sizes, ...cells]));
