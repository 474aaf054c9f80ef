// The default model on the MRPC, QQP and PAWS test sets, beside the cosine of its sentence encoder, and on hard pairs.
import { readCorpusPairs, type CorpusOptions } from '@samesay/evaluation';
import { bootstrapIntervals, rocAuc, scores, dot, floatsOf, type Prediction, type Scores } from '@samesay/math';
import { Stage, type Verdict } from '@samesay/proto';
import type { Embedded } from '@samesay/sdk';
import type { LabelledPair } from '@samesay/text';
import { openDefaultModel } from './embedded';
import { CORPORA, hardPairs, verdictsOf } from './pairs';

/** What the default way loses against a slower one, on the sample. */
export interface Cost {
  rocAucLost: number;
  verdictsChanged: number;
}

export interface CorpusAccuracy extends Scores {
  rocAucInterval: [number, number];
  cosineRocAuc: number;
  parsedShare: number;
  exits: Cost;
  int8: Cost;
}

export interface Accuracy {
  sample: number;
  corpora: CorpusAccuracy[];
  hardPairs: { kind: string; pairs: number; right: number }[];
}

const SAMPLE: number = 500;

const predictionsOf = (pairs: LabelledPair[], verdicts: Verdict[]): Prediction[] =>
  verdicts.map(({ probability }, row) => ({ probability, label: pairs[row].label }));

async function cosineRocAuc({ encoder, pin }: Embedded, pairs: LabelledPair[]): Promise<number> {
  const { modelHash } = await pin('');
  const predictions: Prediction[] = [];
  for (let start = 0; start < pairs.length; start += SAMPLE) {
    const some = pairs.slice(start, start + SAMPLE);
    const vectors = (await encoder.embed({ modelHash, texts: some.flatMap(({ a, b }) => [a, b]) })).vectors.map(
      floatsOf,
    );
    predictions.push(
      ...some.map(({ label }, row) => ({ label, probability: dot(vectors[2 * row], vectors[2 * row + 1]) })),
    );
  }
  return rocAuc(predictions) ?? NaN;
}

async function measureCorpus(pairs: LabelledPair[], int8: Embedded, fp32: Embedded): Promise<CorpusAccuracy> {
  const { threshold } = (await int8.pin('')).manifest;
  const verdicts = await verdictsOf(int8.gateway, pairs);
  const predictions = predictionsOf(pairs, verdicts);
  const sample = pairs.slice(0, SAMPLE);
  const costAgainst = (slower: Verdict[]): Cost => ({
    rocAucLost: (rocAuc(predictionsOf(pairs, slower)) ?? NaN) - (rocAuc(predictions.slice(0, SAMPLE)) ?? NaN),
    verdictsChanged: slower.filter(({ paraphrase }, row) => paraphrase !== verdicts[row].paraphrase).length / SAMPLE,
  });
  return {
    ...scores(predictions, threshold),
    rocAucInterval: bootstrapIntervals(predictions, threshold).rocAuc ?? [NaN, NaN],
    cosineRocAuc: await cosineRocAuc(int8, pairs),
    parsedShare: verdicts.filter(({ stage }) => stage === Stage.SYNTAX).length / pairs.length,
    exits: costAgainst(await verdictsOf(int8.gateway, sample, { full: true })),
    int8: costAgainst(await verdictsOf(fp32.gateway, sample)),
  };
}

export async function measureAccuracy(source: CorpusOptions): Promise<Accuracy> {
  const [int8, fp32] = [await openDefaultModel('int8'), await openDefaultModel('fp32')];
  const corpora: CorpusAccuracy[] = [];
  for (const corpus of CORPORA)
    corpora.push(await measureCorpus(await readCorpusPairs(corpus, 'test', source), int8, fp32));
  const hard = hardPairs('test');
  const isRight = (await verdictsOf(int8.gateway, hard)).map(
    ({ paraphrase }, row) => Number(paraphrase) === hard[row].label,
  );
  await Promise.all([int8.close(), fp32.close()]);
  const byKind = [...new Set(hard.map(({ kind }) => kind))].map((kind) => {
    const outcomes = isRight.filter((_, row) => hard[row].kind === kind);
    return { kind, pairs: outcomes.length, right: outcomes.filter(Boolean).length };
  });
  return { sample: SAMPLE, corpora, hardPairs: byKind };
}
