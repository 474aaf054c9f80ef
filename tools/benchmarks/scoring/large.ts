// `en-large` beside `en` on the same test pairs.
import { readCorpusPairs, type CorpusOptions } from '@samesay/evaluation';
import { scores, type Scores } from '@samesay/math';
import { DEFAULT_MODEL, ModelCatalog, presetFolders } from '@samesay/model';
import type { Verdict } from '@samesay/proto';
import { openEmbedded, type Embedded } from '@samesay/sdk';
import type { LabelledPair } from '@samesay/text';
import { CORPORA, realText, verdictsOf } from './pairs';

interface Run extends Scores {
  pairsPerCpuSecond: number;
}

export interface LargeSet {
  name: string;
  en: Run;
  large: Run;
  reachingShare: number;
}

export interface Large {
  sets: LargeSet[];
  /** Of the first pairs of each set, against `full`. */
  exits: { pairs: number; verdictsChanged: number };
  peakGigabytes: number;
}

const LARGE_MODEL = 'en-large';
// MRPC is small enough to be read whole.
const MOST_PAIRS: Record<string, number> = { qqp: 1000, paws: 1000 };
const FULL_PAIRS = 50;
const WARM_UP: LabelledPair = { a: 'The door is open.', b: 'The door is not shut.', label: 1 };

async function run({ gateway }: Embedded, model: string, pairs: LabelledPair[]): Promise<[Run, Verdict[]]> {
  const before = process.cpuUsage();
  const verdicts = await verdictsOf(gateway, pairs, { model, skipSyntax: true });
  const { user, system } = process.cpuUsage(before);
  const predictions = verdicts.map(({ probability }, row) => ({ probability, label: pairs[row].label }));
  return [{ ...scores(predictions, 0.5), pairsPerCpuSecond: (1e6 * pairs.length) / (user + system) }, verdicts];
}

export async function measureLarge(source: CorpusOptions): Promise<Large> {
  const embedded = openEmbedded(new ModelCatalog(await presetFolders()));
  const named: [string, LabelledPair[]][] = [];
  for (const corpus of CORPORA)
    named.push([corpus.toUpperCase(), (await readCorpusPairs(corpus, 'test', source)).slice(0, MOST_PAIRS[corpus])]);
  named.push(['Real text', realText('test')]);
  const full = { full: true, skipSyntax: true };
  for (const model of [DEFAULT_MODEL, LARGE_MODEL]) await verdictsOf(embedded.gateway, [WARM_UP], { model, ...full });

  const sets: LargeSet[] = [];
  let changed = 0;
  for (const [name, pairs] of named) {
    const [en] = await run(embedded, DEFAULT_MODEL, pairs);
    const [large, verdicts] = await run(embedded, LARGE_MODEL, pairs);
    // A verdict shows only its weakest stretch, so of several this counts the pairs whose weakest reached it.
    const reaching = verdicts.filter(({ signals }) => signals?.largeMargin !== undefined);
    sets.push({ name, en, large, reachingShare: reaching.length / pairs.length });
    const slower = await verdictsOf(embedded.gateway, pairs.slice(0, FULL_PAIRS), { model: LARGE_MODEL, ...full });
    changed += slower.filter(({ paraphrase }, row) => paraphrase !== verdicts[row].paraphrase).length;
    console.error(sets.at(-1));
  }
  await embedded.close();
  const checked = FULL_PAIRS * named.length;
  const exits = { pairs: checked, verdictsChanged: changed / checked };
  return { sets, exits, peakGigabytes: process.resourceUsage().maxRSS / 1e6 };
}
