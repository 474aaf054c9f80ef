// Fits every number of the default model's manifest to weights that are already trained.
import { join } from 'node:path';
import { readCorpusPairs, readCorpusQueries } from '@samesay/evaluation';
import {
  DEFAULT_RULES,
  ModelCatalog,
  NO_EVIDENCE,
  PLAIN_WORDING,
  writeModel,
  type DataSource,
  type Manifest,
  type Model,
} from '@samesay/model';
import { openEmbedded } from '@samesay/sdk';
import { recalibrate, scoresUnder, type ScoredPair, type TrainerDependencies } from '@samesay/trainer-service';
import { SCALARS_ONLY, calibrationSets, readSet } from './calibration-sets';
import { amongPooled, amongQueries, fitLinks } from './neighbours';
import type { Sources } from './recipe';

// As many as BANKING77's test set has.
const CROWDED_QUERIES: number = 3080;

// Chosen on the dev sets of QQP and SemEval CQA. The paragraphs of the fit are all closely related, and cannot set it.
const RELATED: Manifest['stretches']['related'] = { share: 0.6, byCosine: { none: 0.3, all: 1 } };

// Texts with the very same words are the closest, so that a fit can be strictest with a swap.
const CLOSE = { none: 6, all: 0 } as const;

/** With every term that a calibration can weigh. */
function withAllTerms(manifest: Manifest): Manifest {
  const stages = manifest.stages.map((stage) =>
    stage.name === 'vectors'
      ? stage
      : {
          evidence: NO_EVIDENCE,
          ...stage,
          wording: { ...PLAIN_WORDING, ...stage.wording, closeByUnsharedWords: CLOSE },
        },
  );
  return { ...manifest, ...DEFAULT_RULES, stretches: { ...DEFAULT_RULES.stretches, related: RELATED }, stages };
}

async function fittedLinks(
  model: Model,
  from: string,
  { paws }: Sources,
  dependencies: TrainerDependencies,
): Promise<{ links: Manifest['links']; data: DataSource[] }> {
  const embedded = openEmbedded(new ModelCatalog(new Map([[model.hash, model.folder]])), dependencies);
  const qqp = await readCorpusPairs('qqp', 'dev', { from });
  const crowded = await amongQueries(
    embedded,
    model.hash,
    await readCorpusQueries('banking77', 'train', { from }),
    CROWDED_QUERIES,
  );
  const questions = await amongPooled(embedded, model.hash, qqp, qqp);
  const sentences = await amongPooled(embedded, model.hash, await readCorpusPairs('paws', 'dev', { from }), paws.dev);
  const links = await fitLinks(embedded, model.hash, { crowded, questions, sentences }).finally(embedded.close);
  const data: DataSource[] = [
    {
      name: 'neighbours in BANKING77 train',
      pairs: crowded.length,
      terms: `CC BY 4.0; ${SCALARS_ONLY}`,
      use: 'calibration',
    },
    {
      name: 'neighbours in QQP dev',
      pairs: questions.length,
      terms: `non-commercial; ${SCALARS_ONLY}`,
      use: 'calibration',
    },
  ];
  return { links, data };
}

/** `from` holds the corpora, and `scratch` takes the drafts. */
export async function calibrated(
  trained: Model,
  from: string,
  sources: Sources,
  scratch: string,
  dependencies: TrainerDependencies,
): Promise<Manifest> {
  const draft = await writeModel(join(scratch, 'draft'), withAllTerms(trained.manifest), trained.weightsPath);
  const sets = await calibrationSets(from, sources);
  const scored: ScoredPair[][] = [];
  for (const set of sets) scored.push(await readSet(draft, set, dependencies));
  const manifest = recalibrate(draft.manifest, scored.flat(), { isStrict: true });
  const scores = Object.fromEntries(sets.map(({ name }, set) => [name, { ...scoresUnder(manifest, scored[set]) }]));
  console.table(scores);

  const forPairs = await writeModel(join(scratch, 'for-pairs'), manifest, trained.weightsPath);
  const { links, data: neighbours } = await fittedLinks(forPairs, from, sources, dependencies);
  const data: DataSource[] = [
    ...manifest.training.data.filter(({ use }) => use === 'weights'),
    ...sets.map(({ name, terms }, set): DataSource => ({
      name,
      pairs: scored[set].length,
      terms,
      use: 'calibration',
    })),
    ...neighbours,
  ];
  return { ...manifest, links, training: { ...manifest.training, data }, scores };
}
