// From labelled pairs to the plan of a run: its language, its parser, and the trees of its texts.
import pLimit from 'p-limit';
import { isEnglish, KNOWN_BACKBONES, obtainBackbone, readConfig, Tokenizer } from '@samesay/model';
import { SamesayError } from '@samesay/system';
import { isMostlyForeign, type Forest, type Pair } from '@samesay/text';
import {
  backboneOf,
  checkLabels,
  pruningFor,
  syntaxFor,
  type Example,
  type Plan,
  type Settings,
  type Split,
  type Start,
  type TrainingPair,
} from '@samesay/training';
import type { TrainerDependencies } from './inputs';

const SYNTAX_SETTINGS = ['layers', 'rgcnWidth', 'bases'] as const;
const BRING_TREES = 'give `conllu` FILE or `udpipe` URL (on a server that has one of them, `parser` conllu)';

/** Unless the user names it, the base model's. Pairs that are not English make that undetermined, as for a bare backbone. */
export async function chooseLanguage(
  start: Start,
  { language }: Pick<Settings, 'language'>,
  pairs: Pair[],
  onNote: (note: string) => void,
): Promise<string> {
  if (language) return language;
  const isForeign = await isMostlyForeign(pairs);
  if ('backbone' in start) {
    const { multilingual, multilingualNli } = KNOWN_BACKBONES;
    if ([multilingual.name, multilingualNli.name].includes(start.backbone.name)) return 'mul';
    return isForeign ? 'und' : 'en';
  }
  const inherited = start.model.manifest.language;
  if (!isForeign || !isEnglish(inherited)) return inherited;
  onNote('Warning: the base model is for English, and most pairs are not. Start from `model` multilingual.');
  return 'und';
}

/** Nothing for a model that is to have no LSSE head. CoreNLP parses English alone. */
function chooseParser(start: Start, settings: Settings, language: string): Settings['parser'] {
  if (settings.without?.includes('tokens')) return undefined;
  const base = 'model' in start ? start.model.manifest.pair : undefined;
  const parser = settings.parser ?? base?.parser ?? (base?.syntax || isEnglish(language) ? 'corenlp' : undefined);
  const shaped = SYNTAX_SETTINGS.find((name) => settings[name] !== undefined);
  if (!parser && (shaped || settings.without?.length)) {
    const asking = settings.preset === 'paper' ? '`preset` paper' : `\`${shaped ?? 'without'}\``;
    throw new SamesayError(
      'invalid-input',
      `${asking} shapes the LSSE head, which needs trees, and CoreNLP parses only English. Give \`language\` en, or ${BRING_TREES}.`,
    );
  }
  return parser;
}

export const LEAST_TRAINING_PAIRS = 30;
const PARSES_AT_ONCE = 32;
const NO_FOREST: Forest = { words: [], skippedSentences: 0 };

async function parse(texts: string[], conllu: boolean, { parser, signal }: TrainerDependencies): Promise<Forest[]> {
  try {
    return (await parser.parse({ texts, maxSentenceWords: 0, conllu }, { signal })).forests;
  } catch (cause) {
    if (signal?.aborted || !(cause instanceof SamesayError) || cause.kind !== 'unavailable') throw cause;
    const remedy = 'To train with no parser, give `backbone` and `without` tokens.';
    throw new SamesayError('unavailable', `${cause.message} ${remedy}`, { cause });
  }
}

/** A few texts without trees do no harm. Most of them mean that the CoNLL-U is of other texts. */
function checkTrees(examples: Example[], { onNote }: TrainerDependencies): void {
  const forests = examples.flatMap((example) => example.forests);
  const missing = forests.filter(({ words }) => words.every(({ label }) => label === '')).length;
  if (2 * missing > forests.length) {
    throw new SamesayError(
      'invalid-input',
      `The CoNLL-U has no trees for ${missing} of ${forests.length} texts. Parse both texts of every pair, the dev file's too, or add \`udpipe\`.`,
    );
  }
  if (missing > 0) onNote(`Texts that the CoNLL-U has no trees for, which train with no arcs: ${missing}.`);
}

/** Obtains the backbone, sets aside the pairs that it cannot read in one pass, and parses the rest. */
export async function planTraining(
  split: Split<TrainingPair>,
  start: Start,
  asked: Settings,
  dependencies: TrainerDependencies,
): Promise<Plan> {
  const language = await chooseLanguage(start, asked, split.train, dependencies.onNote);
  const parser = chooseParser(start, asked, language);
  if (!parser && !asked.without?.includes('tokens'))
    dependencies.onNote(`The model will read no syntax, since CoreNLP parses only English. For that, ${BRING_TREES}.`);
  const backbone = await obtainBackbone(backboneOf(start));
  const config = readConfig(backbone.config);
  const tokenizer = await Tokenizer.load(backbone.tokenizer, config);
  const model = 'model' in start ? start.model : undefined;
  const network = model?.manifest.pair;
  const base = network && {
    weightsPath: model.weightsPath,
    weightsSha256: network.weightsSha256,
    syntax: network.syntax,
  };
  const pruning = pruningFor(asked, network?.focus);
  if (pruning && config.layers < 2) {
    throw new SamesayError(
      'invalid-input',
      'Token pruning needs a backbone of two layers or more, and this has one. Leave out `wideLayers`.',
    );
  }
  const syntax = parser && syntaxFor(asked, config, base?.syntax);
  // English and CoreNLP go unsaid where they follow from the start, so that older checkpoints still resume.
  const settings = { ...asked, ...(language !== 'en' && { language }), ...(parser === 'conllu' && { parser }) };

  const total = split.train.length + split.dev.length;
  let done = 0;
  const prepare = async ({ a, b, label, target }: TrainingPair): Promise<Example[]> => {
    dependencies.signal?.throwIfAborted();
    const fits = tokenizer.pair(await tokenizer.split(a), await tokenizer.split(b)).ids.length <= config.maxPieces;
    const forests = fits && syntax ? await parse([a, b], parser === 'conllu', dependencies) : [NO_FOREST, NO_FOREST];
    dependencies.onProgress({ phase: syntax ? 'Parsing' : 'Tokenising', done: ++done, total });
    return fits ? [{ a, b, label, target, forests: [forests[0], forests[1]] }] : [];
  };
  const limit = pLimit(PARSES_AT_ONCE);
  const prepareAll = async (pairs: TrainingPair[]): Promise<Example[]> =>
    (await limit.map(pairs, prepare).finally(() => limit.clearQueue())).flat();
  const [train, dev] = [await prepareAll(split.train), await prepareAll(split.dev)];
  if (parser === 'conllu') checkTrees([...train, ...dev], dependencies);

  const tooLong = total - train.length - dev.length;
  if (tooLong > 0) {
    dependencies.onNote(
      `Pairs over the backbone's ${config.maxPieces} pieces, which do not train the weights: ${tooLong}.`,
    );
    checkLabels(
      [...train, ...dev],
      `Without its pairs of over ${config.maxPieces} pieces, the data`,
      LEAST_TRAINING_PAIRS,
    );
  }
  return { backbone, base, focus: pruning, syntax, settings, train, dev };
}
