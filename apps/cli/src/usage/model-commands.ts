import type { Command } from 'commander';
import type * as localWork from '../commands/local-models';
import type * as registryWork from '../commands/registry-models';
import { command, withJson, withServer } from './options';

const local = (): Promise<typeof localWork> => import('../commands/local-models');
const registry = (): Promise<typeof registryWork> => import('../commands/registry-models');

export function addModelCommands(program: Command): void {
  const models = command(
    program,
    'models',
    'manage the models of this machine or of a server',
    'models push ./support-model --alias support',
  );
  const define = (usage: string, description: string, example: string): Command =>
    withJson(command(models, usage, description, `models ${example}`));
  const onServer = (usage: string, description: string, example: string): Command =>
    withServer(define(usage, description, example), 'the gateway (default: 127.0.0.1:7450)');

  withServer(define('list', "list this machine's named models, or a server's aliases and models", 'list')).action(
    async (flags) => (await (flags.server ? registry() : local())).list(flags),
  );
  withServer(define('show <model>', "show a model's backbones, stages, data and scores", 'show en')).action(
    async (model, flags) => (await (flags.server ? registry() : local())).show(model, flags),
  );
  define(
    'add <folder> <name>',
    'keep a copy of a model on this machine under a name',
    'add ./support-model support',
  ).action(async (folder, name, flags) => (await local()).add(folder, name, flags));
  withServer(define('remove <model>', "remove a named model, or a server's alias or model", 'remove support')).action(
    async (model, flags) => (await (flags.server ? registry() : local())).remove(model, flags),
  );

  onServer('push <model>', 'upload a model to a server', 'push ./support-model --alias support')
    .option('--alias <name>', 'point this alias at it')
    .action(async (model, flags) => (await registry()).push(model, flags));
  onServer('pull <model>', 'download a model from a server', 'pull support --out ./support-model')
    .requiredOption('--out <folder>', 'where the model goes')
    .action(async (model, flags) => (await registry()).pull(model, flags));
  onServer(
    'alias <alias> <model>',
    'point an alias at a preset, a hash, or what another alias names',
    'alias support en',
  ).action(async (alias, model, flags) => (await registry()).moveAlias(alias, model, flags));
  onServer('rollback <alias>', 'move an alias back to the model that it named before', 'rollback support').action(
    async (alias, flags) => (await registry()).rollBack(alias, flags),
  );
}
