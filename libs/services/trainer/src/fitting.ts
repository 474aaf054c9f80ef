import { join } from 'node:path';
import {
  DEFAULT_RULES,
  ENGLISH_SENTENCE_ENCODER,
  MODEL_FORMAT,
  MULTILINGUAL_SENTENCE_ENCODER,
  NO_EVIDENCE,
  isEnglish,
  plainStage,
  writeModel,
  type Manifest,
  type Model,
} from '@samesay/model';
import { sha256File } from '@samesay/system';
import { TEXT_RULES } from '@samesay/text';
import { runFit, backboneOf, type FitEvent, type FitResult, type Plan, type Start } from '@samesay/training';
import type { Reporter } from './inputs';

const figure = (value: number | null): string => value?.toFixed(3) ?? 'undefined';

function reportEvent(event: FitEvent, reporter: Reporter): void {
  if (event.kind === 'step') {
    reporter.onProgress({ phase: 'Training', done: event.step, total: event.steps, secondsLeft: event.secondsLeft });
  } else if (event.kind === 'started') {
    const beginning = event.step > 0 ? `Resuming after step ${event.step} of` : 'Training for';
    reporter.onNote(`${beginning} ${event.steps} steps (${event.device}).`);
  } else {
    const { step, loss, scores } = event;
    reporter.onNote(
      `Step ${step}: dev loss ${figure(loss)}, accuracy ${figure(scores.accuracy)}, ROC-AUC ${figure(scores.rocAuc)}.`,
    );
  }
}

export function fitWeights(plan: Plan, folder: string, reporter: Reporter): Promise<FitResult> {
  return runFit(plan, join(folder, 'fit'), (event) => reportEvent(event, reporter), reporter.signal);
}

/** A model of the fitted weights that can be served, though its calibration is only a first guess. */
export async function draftModel(plan: Plan, start: Start, { weightsPath }: FitResult, folder: string): Promise<Model> {
  const base = 'model' in start ? start.model.manifest : undefined;
  const paper = plan.settings.preset === 'paper';
  const { language = 'en', parser } = plan.settings;
  const names = [
    ...(paper ? [] : ['vectors' as const]),
    'encoder' as const,
    ...(plan.syntax ? ['syntax' as const] : []),
  ];
  const manifest: Manifest = {
    format: MODEL_FORMAT,
    textRules: TEXT_RULES,
    name: 'draft',
    language,
    threshold: 0.5,
    precision: paper ? 'fp32' : 'int8',
    sentenceEncoder:
      base?.sentenceEncoder ?? (isEnglish(language) ? ENGLISH_SENTENCE_ENCODER : MULTILINGUAL_SENTENCE_ENCODER),
    pair: {
      backbone: backboneOf(start),
      weightsSha256: await sha256File(weightsPath),
      order: paper ? 'given' : base?.pair?.order === 'both' ? 'both' : 'canonical',
      focus: plan.focus,
      syntax: plan.syntax,
      parser: plan.syntax && parser === 'conllu' ? parser : undefined,
    },
    stages: names.map((name) => {
      const plain = { ...plainStage(name), ...(!paper && name !== 'vectors' && { evidence: NO_EVIDENCE }) };
      return (paper ? undefined : base?.stages.find((stage) => stage.name === name)) ?? plain;
    }),
    literals: paper ? undefined : (base?.literals ?? DEFAULT_RULES.literals),
    stretches: base?.stretches ?? DEFAULT_RULES.stretches,
    links: base?.links ?? DEFAULT_RULES.links,
    request: base?.request,
    training: {
      data: base?.training.data.filter(({ use }) => use === 'weights') ?? [],
      settings: plan.settings,
      command: '',
    },
    scores: {},
  };
  return writeModel(join(folder, 'draft'), manifest, weightsPath);
}
