import type { Command } from 'commander';
import { addMatchingCommands } from './matching-commands';
import {
  collect,
  command,
  withHardware,
  withJson,
  withModel,
  withOutput,
  withServer,
  withTable,
  withVerdictOptions,
} from './options';

const judging = (target: Command): Command => withHardware(withServer(withVerdictOptions(target)));

export function addPairCommands(program: Command): void {
  const compare = command(
    program,
    'compare <a> <b>',
    'tell whether two texts say the same thing',
    'compare "Ana paid Bo." "Bo paid Ana." --explain',
  );
  judging(
    withModel(withJson(compare.option('--explain', 'show the trees, the aligned words and the differences'))),
  ).action(async (a, b, flags) => (await import('../commands/compare')).compare({ a, b }, flags));

  const score = command(
    program,
    'score <file>',
    'judge every pair in a file; - is standard input',
    'score pairs.csv --out scored.csv',
  );
  withTable(judging(withModel(withOutput(score))), false).action(async (file, flags) =>
    (await import('../commands/score')).score(file, flags),
  );

  addMatchingCommands(program);

  const evaluate = command(
    program,
    'eval <file>',
    'measure a model against labelled pairs',
    'eval labelled.csv --model en --model ./mine --report report.html',
  )
    .option('--model <name|folder>', 'the model (default: en); give two to compare them', collect)
    .option('--report <file.html>', 'write plots, intervals and the worst errors with their explanations')
    .option('--predictions <file>', "write each pair with each model's answer")
    .option('--vectors <file.jsonl>', "write each pair's sentence vectors, [CLS] vector and distance vector");
  withTable(judging(withJson(evaluate)), true).action(async (file, flags) =>
    (await import('../commands/evaluate')).evaluate(file, flags),
  );
}
