// A model on the MRPC, QQP and PAWS test sets, beside the cosine of its sentence encoder.
//   npm run tool -- tools/benchmarks/accuracy.ts [--from FOLDER] [--model en] [--sample N]
// The first N pairs of each set (default: all) are also run with --full and in fp32.
import { parseArgs } from 'node:util';
import { openEmbedded } from '@samesay/client';
import { readCorpusPairs } from '@samesay/corpora';
import { compareEach, stageName } from '@samesay/handlers-gateway';
import { bootstrapIntervals, rocAuc, scores, type Prediction } from '@samesay/metrics';
import { ModelCatalog, locateModel } from '@samesay/models';
import type { Precision } from '@samesay/onnx';
import { CompareOptions, type Verdict } from '@samesay/proto';
import type { LabelledPair } from '@samesay/text';
import { printResult } from './bench';

const { values } = parseArgs({
  options: { from: { type: 'string' }, model: { type: 'string', default: 'en' }, sample: { type: 'string' } },
});
const { model } = values;
const catalog = new ModelCatalog(new Map([[model, await locateModel(model)]]));
const { threshold } = (await catalog.open(model)).manifest;

async function judge(pairs: LabelledPair[], precision: Precision, full: boolean): Promise<(Verdict & Prediction)[]> {
  const { gateway, close } = openEmbedded(catalog, { precision });
  const verdicts: (Verdict & Prediction)[] = [];
  for await (const [{ label }, { verdict, failure }] of compareEach(
    gateway,
    pairs,
    (pair) => pair,
    CompareOptions.create({ model, full }),
  )) {
    if (!verdict) throw new Error(failure?.message);
    verdicts.push({ ...verdict, label });
  }
  await close();
  return verdicts;
}

for (const corpus of ['mrpc', 'qqp', 'paws']) {
  const pairs = await readCorpusPairs(corpus, 'test', values);
  const served = await judge(pairs, 'int8', false);
  const sample = pairs.slice(0, Number(values.sample ?? Infinity));
  const against = (other: (Verdict & Prediction)[]): object => ({
    rocAucLost: (rocAuc(other) ?? NaN) - (rocAuc(served.slice(0, other.length)) ?? NaN),
    verdictsChanged:
      other.filter(({ paraphrase }, index) => paraphrase !== served[index].paraphrase).length / other.length,
  });
  const stages: Record<string, number> = {};
  for (const { stage } of served) stages[stageName(stage)] = (stages[stageName(stage)] ?? 0) + 1 / served.length;
  printResult({
    corpus,
    ...scores(served, threshold),
    rocAucInterval: bootstrapIntervals(served, threshold).rocAuc,
    // Identical texts are never encoded.
    cosineRocAuc: rocAuc(served.map(({ label, signals }) => ({ label, probability: signals?.cosine ?? 1 }))),
    stages,
    sample: sample.length,
    exitsAgainstFull: against(await judge(sample, 'int8', true)),
    int8AgainstFp32: against(await judge(sample, 'fp32', false)),
  });
}
