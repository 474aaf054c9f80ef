// The large model, for the recipes. What it has said of a pair is kept, so that a stopped run loses none of it.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { floatsOf, sigmoid } from '@samesay/math';
import {
  KNOWN_BACKBONES,
  ModelCatalog,
  withoutExit,
  withoutSyntax,
  writeModel,
  type LargeSpec,
  type Manifest,
  type Model,
  type Stage,
} from '@samesay/model';
import { openEmbedded, type Embedded, type EmbeddedOptions } from '@samesay/sdk';
import { homePath } from '@samesay/system';
import type { LabelledPair, Pair } from '@samesay/text';
import type { TrainingPair } from '@samesay/training';
import { freeText, type Embed } from './free-text';

const FLAN_T5: LargeSpec = {
  backbone: KNOWN_BACKBONES.flanT5,
  question: 'Do these two texts mean the same thing?\nOPTIONS:\n- no\n- yes',
  // "yes" and "no".
  answers: { same: 4273, different: 150 },
};

/** With a last stage that has yet to be calibrated. */
export function withLargeStage(manifest: Manifest): Manifest {
  const earlier = withoutSyntax(manifest.stages);
  const last: Stage = { ...withoutExit(earlier[earlier.length - 1]), name: 'large', encoderWeight: 0 };
  return { ...manifest, name: 'en-large', large: FLAN_T5, stages: [...earlier, last] };
}

const keyOf = ({ a, b }: Pair): string =>
  createHash('sha256')
    .update(JSON.stringify([FLAN_T5, a, b]))
    .digest('hex');

export function openTeacher(catalog: ModelCatalog, options?: EmbeddedOptions): Embedded {
  const path = homePath('training', 'large-margins.tsv');
  mkdirSync(dirname(path), { recursive: true });
  const lines = existsSync(path) ? readFileSync(path, 'utf8').split('\n') : [];
  const known = new Map(lines.map((line) => line.split('\t')).map(([key, margin]) => [key, Number(margin)]));
  const embedded = openEmbedded(catalog, options);
  const { askLargeModel } = embedded.encoder;
  const marginOf = async (modelHash: string, pair: Pair): Promise<number> => {
    const key = keyOf(pair);
    const kept = known.get(key);
    if (kept !== undefined) return kept;
    const [margin] = (await askLargeModel({ modelHash, pairs: [pair] })).margins;
    known.set(key, margin);
    appendFileSync(path, `${key}\t${margin}\n`);
    return margin;
  };
  const remembering: typeof askLargeModel = async ({ modelHash, pairs }) => ({
    margins: await Promise.all(pairs.map((pair) => marginOf(modelHash, pair))),
  });
  // In place, since the cascade holds these handlers too.
  Object.assign(embedded.encoder, { askLargeModel: remembering });
  return embedded;
}

/** Free text, with the teacher's probabilities as targets. `student` only gives the teacher its folder and its vectors. */
export async function taughtPairs(
  student: Model,
  from: string,
  sentences: LabelledPair[],
  scratch: string,
): Promise<TrainingPair[]> {
  const { hash: modelHash, folder } = await writeModel(
    join(scratch, 'teacher'),
    withLargeStage(student.manifest),
    student.weightsPath,
  );
  const { encoder, close } = openTeacher(new ModelCatalog(new Map([[modelHash, folder]])));
  const embed: Embed = async (texts) => (await encoder.embed({ modelHash, texts })).vectors.map(floatsOf);
  const pairs = await freeText(from, sentences, embed);
  const { margins } = await encoder.askLargeModel({ modelHash, pairs }).finally(close);
  return pairs.map(({ a, b, doubt }, place) => {
    const target = sigmoid(margins[place] - doubt);
    return { a, b, label: target > 0.5 ? 1 : 0, target };
  });
}
