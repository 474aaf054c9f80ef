// Fits a preset's numbers for the sense `request`. Vectors and readings are cached, so a new pair model costs only the latter.
import {
  directReader,
  examplesOf,
  fitRequest,
  startRun,
  type Embed,
  type Example,
  type MatchingRun,
} from '@samesay/dedupe';
import { readCorpusQueries } from '@samesay/evaluation';
import { floatsOf, seededRandom, shuffled } from '@samesay/math';
import {
  DEFAULT_MODEL,
  peekModel,
  isEnglish,
  ModelCatalog,
  type DataSource,
  type Manifest,
  type Model,
  type RequestModel,
} from '@samesay/model';
import { MatchingOptions } from '@samesay/proto';
import { openEmbedded } from '@samesay/sdk';
import { packagePath } from '@samesay/system';
import type { Pair } from '@samesay/text';
import { cachedReader } from './cached-reader';
import { fitDetails } from './fit-details';
import { ticketPairs } from './tickets';
import { groupedRows, readTracker, TRACKER_TERMS } from './trackers';

export interface ExampleSet {
  name: string;
  terms: string;
  examples: Example[];
}

const MODEL_MADE = 'model-written and model-labelled';
// As many as BANKING77's test set has, and a file with few duplicates.
const QUERIES = 3080;
const SPARSE_QUERIES = 400;
const PREFIX = 'requests: ';
// Four of the trackers were sampled for their duplicates, and a user's has far fewer. In log-odds: a threshold of 0.7.
const CAUTION = 0.847;
const STRENGTH = 0.02;
/** What a pair of each label counts for. They put the threshold of 0.5 where README.md says. */
const COSTS = { queries: [2.5, 0.3], tracker: [0.25, 1], tickets: { sentences: [5, 2], reports: [1.5, 2] } };
// As for a typical candidate. Without these, the weights would part look-alikes only in files of two rows.
const IN_A_CROWD = { isolation: 0, isolatedLogOdds: 0, drift: 0.06, crowding: 0.45 };
const zeros = (names: string): Record<string, number> => Object.fromEntries(names.split(' ').map((name) => [name, 0]));

export const UNFITTED: RequestModel = {
  sentences: {
    weights: zeros('cosine words drift isolation logOdds isolatedLogOdds longLogOdds contradiction'),
    bias: 0,
    leastCrowding: 0.35,
    slack: 0.5,
  },
  reports: {
    weights: zeros(
      'cosine titleCosine bodyCosine words titleWords titleFound bothTitlesFound vagueTitle crowding isolation titleConflict bodyContradiction bodyLogOdds gap',
    ),
    bias: 0,
    leastCrowding: 0.3,
    slack: 1,
  },
};

/** Runs the work under the sense `request` with this model, through the cache. */
export async function withRequestRun<T>(
  { hash, folder, manifest }: Model,
  work: (run: MatchingRun) => Promise<T>,
): Promise<T> {
  const embedded = openEmbedded(new ModelCatalog(new Map([[hash, folder]])));
  try {
    const options = MatchingOptions.create({ same: 'request', compare: { model: hash } });
    const run = await startRun(options, embedded, { onProgress(): void {} });
    return await work({ ...run, reader: cachedReader(directReader(embedded), manifest) });
  } finally {
    await embedded.close();
  }
}

export const under = (run: MatchingRun, request: RequestModel): MatchingRun => ({
  ...run,
  plan: { ...run.plan, request },
});

const embedding =
  ({ reader, plan }: MatchingRun): Embed =>
  async (texts) => {
    const floats = floatsOf(await reader.embed(texts, plan.vectorModel));
    const width = floats.length / texts.length;
    return texts.map((_, row) => floats.subarray(row * width, (row + 1) * width));
  };

const weighted = (examples: Example[], costs: number[]): Example[] =>
  examples.map((example) => ({ ...example, weight: costs[example.label] }));

export async function exampleSets(from: string, run: MatchingRun): Promise<ExampleSet[]> {
  const sets: ExampleSet[] = [];
  const add = (name: string, terms: string, examples: Example[]): void => {
    console.error(`${name}: ${examples.length} pairs`);
    sets.push({ name, terms, examples });
  };

  // A checkpoint for each pair would cost more than reading it.
  const direct = { embed: embedding(run), read: (pairs: Pair[]) => run.reader.verify(pairs, run.plan) };
  const written: Example[] = [];
  for (const { a, b, label } of ticketPairs()) {
    const known = await groupedRows([a, b], ['', label ? '' : 'other']);
    written.push(...(await examplesOf(known, run, direct)));
  }
  const crowded = written
    .filter(({ label }) => !label)
    .map((one) => ({ ...one, terms: { ...one.terms, ...IN_A_CROWD } }));
  add(
    'generated tickets',
    MODEL_MADE,
    written.concat(crowded).flatMap((one) => weighted([one], COSTS.tickets[one.kind])),
  );

  const queries = shuffled(await readCorpusQueries('banking77', 'train', { from }), seededRandom(1));
  for (const count of [QUERIES, SPARSE_QUERIES]) {
    const some = queries.splice(0, count);
    const known = await groupedRows(
      some.map(({ text }) => text),
      some.map(({ intent }) => intent),
    );
    const examples = await examplesOf(known, run);
    add(
      `${count} of BANKING77 train`,
      'CC BY 4.0; sets calibration scalars only',
      weighted(
        examples,
        COSTS.queries.map((cost) => (cost * QUERIES) / count),
      ),
    );
  }

  for (const [name, terms] of Object.entries(TRACKER_TERMS)) {
    const known = await readTracker(from, name);
    const examples = await examplesOf(known, run);
    add(
      name,
      terms,
      weighted(
        examples.filter(({ kind }) => kind === 'reports'),
        COSTS.tracker,
      ),
    );
  }
  return sets;
}

export function fitOn(start: RequestModel, sets: ExampleSet[]): RequestModel {
  const { reports, ...rest } = fitRequest(
    start,
    sets.flatMap(({ examples }) => examples),
    STRENGTH,
  );
  return { ...rest, reports: { ...reports, bias: Number((reports.bias - CAUTION).toFixed(3)) } };
}

/** The model's manifest with a new `request`. `from` holds banking77 and the trackers. */
export function withRequestModel(model: Model, from: string): Promise<Manifest> {
  return withRequestRun(model, async (run) => {
    const { details, examples: mentions } = await fitDetails(embedding(run));
    const start = { details, ...UNFITTED };
    // The labelled data is all English, so a model for other languages takes the weights of the English one.
    const isFitted = isEnglish(model.manifest.language);
    const sets = isFitted ? await exampleSets(from, under(run, start)) : [];
    const english = (await peekModel(packagePath('models', DEFAULT_MODEL))).manifest.request as RequestModel;
    const { training } = model.manifest;
    const data: DataSource[] = [
      ...training.data.filter(({ name }) => !name.startsWith(PREFIX)),
      { name: `${PREFIX}details and subjects`, pairs: mentions, terms: MODEL_MADE, use: 'calibration' },
      ...sets.map(({ name, terms, examples }): DataSource => ({
        name: PREFIX + name,
        pairs: examples.length,
        terms,
        use: 'calibration',
      })),
    ];
    return {
      ...model.manifest,
      request: isFitted ? fitOn(start, sets) : { ...english, details },
      training: { ...training, data },
    };
  });
}
