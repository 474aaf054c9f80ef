import type { Command } from 'commander';
import { command, withJson } from './options';

export function addDataCommands(program: Command): void {
  const data = command(
    program,
    'data [corpora...]',
    'fetch public corpora as plain CSV files; with no name, list them',
    'data mrpc paws',
  ).option('--from <folder>', 'take them from this folder instead of downloading');
  withJson(data).action(async (names, flags) => (await import('../commands/data')).data(names, flags));
}
