import { readFileSync } from 'node:fs';
import { mean, scores, sigmoid } from '@samesay/math';
import {
  DIFF_EMBEDDINGS,
  Tokenizer,
  withPruning,
  HEAD,
  isHeadWeight,
  type BertConfig,
  type PruningSpec,
} from '@samesay/model';
import { SamesayError } from '@samesay/system';
import { isCanonical } from '@samesay/text';
import { seededDropout } from './dropout';
import type { MatmulPrecision } from './kernels';
import { crossEntropy, margins, type Architecture, type PairInput } from './lsse-network';
import type { Gradients, Parameters } from './parameters';
import type { Evaluation, Example, Plan } from './plan';
import { rateShare, scheduleBatches, splitIntoPasses, type Draw } from './schedule';
import type { Settings } from './settings';
import { usesGpu } from './tensorflow';

interface Tokenised {
  label: 0 | 1;
  target: number;
  given: PairInput;
  swapped: PairInput;
}

async function tokenise(tokenizer: Tokenizer, examples: Example[], pruning?: PruningSpec): Promise<Tokenised[]> {
  const tokenised: Tokenised[] = [];
  for (const { a, b, label, target = label, forests } of examples) {
    const [first, second] = await Promise.all([tokenizer.split(a), tokenizer.split(b)]);
    tokenised.push({
      label,
      target,
      given: { sequence: withPruning({ a, b }, tokenizer.pair(first, second), pruning), forests },
      swapped: {
        sequence: withPruning({ a: b, b: a }, tokenizer.pair(second, first), pruning),
        forests: [forests[1], forests[0]],
      },
    });
  }
  return tokenised;
}

function choosePrecision({ matmul }: Settings): MatmulPrecision {
  // oneDNN aborts the process on a bf16 product that the CPU cannot do.
  const supported =
    process.platform === 'linux' && !usesGpu() && readFileSync('/proc/cpuinfo', 'utf8').includes('avx512_bf16');
  if (matmul === 'bf16' && !supported) {
    throw new SamesayError(
      'invalid-input',
      '`matmul` bf16 needs a Linux CPU with avx512_bf16, and no GPU. Use `matmul` fp32.',
    );
  }
  return supported && matmul !== 'fp32' ? 'bf16' : 'fp32';
}

function diverged(step: number, settings: Settings): SamesayError {
  return new SamesayError(
    'invalid-input',
    `The loss went to NaN at step ${step}. Lower \`learningRate\` (now ${settings.learningRate}) ` +
      `or \`headLearningRate\` (now ${settings.headLearningRate}). No model was written.`,
  );
}

const lengthOf = ({ given }: Tokenised): number => given.sequence.ids.length;

/** Takes the steps of a plan, and measures the network on its dev pairs. */
export class Learner {
  readonly batches: Draw[][];
  readonly precision: MatmulPrecision;
  private readonly classWeights: number[];

  private constructor(
    private readonly settings: Settings,
    private readonly architecture: Architecture,
    private readonly parameters: Parameters,
    private readonly train: Tokenised[],
    private readonly dev: Tokenised[],
  ) {
    this.batches = scheduleBatches(train.map(lengthOf), settings);
    this.precision = choosePrecision(settings);
    const balanced = (label: number): number =>
      train.length / (2 * train.filter((example) => example.label === label).length);
    this.classWeights = settings.classWeights === 'balanced' ? [balanced(0), balanced(1)] : [1, 1];
  }

  static async create(plan: Plan, config: BertConfig, parameters: Parameters): Promise<Learner> {
    const tokenizer = await Tokenizer.load(plan.backbone.tokenizer, config);
    const { focus: pruning, syntax } = plan;
    const paper = plan.settings.preset === 'paper';
    const asServed = plan.dev.map((example): Example => {
      const { a, b, label, forests } = example;
      return paper || isCanonical(example) ? example : { a: b, b: a, label, forests: [forests[1], forests[0]] };
    });
    const dev = (await tokenise(tokenizer, asServed, pruning)).sort((x, y) => lengthOf(x) - lengthOf(y));
    const architecture = { config, pruning, syntax, exits: !paper && syntax?.sentential !== false };
    return new Learner(plan.settings, architecture, parameters, await tokenise(tokenizer, plan.train, pruning), dev);
  }

  /** Takes step number `step` (from 1) and returns its loss. */
  step(step: number): number {
    const { settings, precision } = this;
    const batch = this.batches[step - 1];
    const dropout = seededDropout(settings.dropout, (Math.imul(settings.seed, 1_000_003) + step) | 0);
    const gradients: Gradients = new Map();
    let loss = 0;
    for (const draws of splitIntoPasses(batch, ({ index }) => lengthOf(this.train[index]))) {
      const inputs = draws.map(({ index, swapped }) => this.train[index][swapped ? 'swapped' : 'given']);
      const targets = draws.map(({ index }) => this.train[index].target);
      const pairWeights = draws.map(({ index }) => this.classWeights[this.train[index].label] / batch.length);
      loss += this.parameters.differentiate(
        (weights) =>
          crossEntropy(margins(this.architecture, inputs, { weights, dropout, precision }), targets, pairWeights),
        gradients,
      );
    }
    const share = rateShare(step, this.batches.length, settings.warmup);
    const isNew = (name: string): boolean =>
      isHeadWeight(name) && !name.startsWith(HEAD.pooler) && name !== DIFF_EMBEDDINGS;
    const rateOf = (name: string): number => share * (isNew(name) ? settings.headLearningRate : settings.learningRate);
    const norm = this.parameters.update(gradients, step, rateOf);
    if (!Number.isFinite(loss + norm)) throw diverged(step, settings);
    return loss;
  }

  evaluate(step: number): Evaluation {
    const devMargins = splitIntoPasses(this.dev, lengthOf).flatMap((examples) => {
      const inputs = examples.map(({ given }) => given);
      const heads = this.parameters.evaluate((weights) =>
        margins(this.architecture, inputs, { weights, dropout: (input) => input, precision: this.precision }).map(
          (head) => [...head.dataSync()],
        ),
      );
      return heads[heads.length - 1];
    });
    if (devMargins.some(Number.isNaN)) throw diverged(step, this.settings);
    const predictions = this.dev.map(({ label }, index) => ({ label, probability: sigmoid(devMargins[index]) }));
    const losses = predictions.map(
      ({ label, probability }) => -Math.log(Math.max(label ? probability : 1 - probability, 1e-12)),
    );
    return { step, scores: scores(predictions, 0.5), loss: mean(losses) };
  }
}
