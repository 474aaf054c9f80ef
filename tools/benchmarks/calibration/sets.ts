// Labelled pairs on subjects that no number of the presets was fitted on, each read by the model once.
import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { dot, floatsOf, seededRandom, shuffled } from '@samesay/math';
import { foldersFor, ModelCatalog, withoutSyntax, type Manifest } from '@samesay/model';
import { openEmbedded } from '@samesay/sdk';
import { homePath } from '@samesay/system';
import { TEXT_RULES, type LabelledPair } from '@samesay/text';
import type { ScoredPair } from '@samesay/trainer-service';
import { readTsv, readTsvPairs, verdictsOf } from '../scoring/pairs';
import { covidPairs } from '../scoring/transfer-suite';

export type ReadPair = ScoredPair & { cosine: number };

const MOST_PAIRS = 800;

function pairsOf(from: string, isTest: boolean): Record<string, LabelledPair[]> {
  const split = (name: string): LabelledPair[] => readTsvPairs(join(from, name, isTest ? 'test.tsv' : 'train.tsv'));
  // It has no splits, so its clusters are dealt into two.
  const questions = readTsv(join(from, 'covid-q', 'all.tsv')).filter(({ cluster }) => +cluster % 2 === +isTest);
  return {
    'COVID-Q': covidPairs(questions),
    APT: split('apt-aph'),
    'PAN 2010': split('pan-2010'),
    'SemEval CQA': split('semeval-cqa'),
  };
}

/** Those named, or all. The signals are kept in the cache folder, and serve any model that has the same networks. */
export async function readSets(
  from: string,
  model: string,
  isTest: boolean,
  names: string[],
): Promise<{ manifest: Manifest; sets: Record<string, ReadPair[]> }> {
  const { gateway, encoder, pin, close } = openEmbedded(new ModelCatalog(await foldersFor([model])));
  const { modelHash, manifest } = await pin(model);

  async function read(pairs: LabelledPair[]): Promise<ReadPair[]> {
    const verdicts = await verdictsOf(gateway, pairs, { model, full: true, skipSyntax: true });
    const { vectors } = await encoder.embed({ modelHash, texts: pairs.flatMap(({ a, b }) => [a, b]) });
    return verdicts.map(({ probability, reading }, row) => {
      const cosine = dot(floatsOf(vectors[2 * row]), floatsOf(vectors[2 * row + 1]));
      return { label: pairs[row].label, probability, reading, cosine };
    });
  }

  const sets: Record<string, ReadPair[]> = {};
  for (const [name, all] of Object.entries(pairsOf(from, isTest))) {
    if (names.length > 0 && !names.includes(name)) continue;
    const pairs = shuffled(all, seededRandom(1)).slice(0, MOST_PAIRS);
    const networks = [manifest.pair, manifest.sentenceEncoder, manifest.stages.map((stage) => stage.name), TEXT_RULES];
    const key = createHash('sha256').update(JSON.stringify([networks, pairs]));
    const path = homePath('benchmarks', 'calibration', `${key.digest('hex')}.json`);
    await mkdir(dirname(path), { recursive: true });
    if (!existsSync(path)) await writeFile(path, JSON.stringify(await read(pairs)));
    sets[name] = JSON.parse(await readFile(path, 'utf8')) as ReadPair[];
  }
  await close();
  return { manifest: { ...manifest, stages: withoutSyntax(manifest.stages) }, sets };
}
