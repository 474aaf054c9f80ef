import {
  findModel,
  keepModel,
  listKeptModels,
  parseManifest,
  removeKeptModel,
  type Manifest,
  type Model,
  type Stage,
} from '@samesay/model';
import { pullModelToFolder, pushModelFolder } from '@samesay/nats';
import { ModelServiceDefinition, type Alias } from '@samesay/proto';
import type { Handlers } from '@samesay/rpc';
import { setting } from '@samesay/system';
import { configure, option, subcommands, type Command } from '../command';
import { withGateway, withService } from '../connections/gateway';
import { jsonOption, serverOption, type CommonFlags } from '../options';
import { columns, counted, figure, megabytes, whole } from '../terminal/format';
import { print } from '../terminal/output';
import { showBytes } from '../terminal/progress';

export function define(command: Command): void {
  configure(command, 'push ./support-model --alias support');
  const addHere = subcommands(command, [jsonOption]);
  const addEither = subcommands(command, [jsonOption, serverOption()]);
  const addOnServer = subcommands(command, [jsonOption, serverOption('the gateway (default: 127.0.0.1:7450)')]);

  addEither('list', "list this machine's named models, or a server's aliases and models", '').action((flags) =>
    flags.server ? listOnServer(flags) : listHere(flags),
  );

  addEither('show <model>', "show a model's backbones, stages, data and scores", 'en').action(async (name, flags) => {
    const { hash, manifest } = await (flags.server ? servedModel(flags, name) : findModel(name));
    print(flags, { modelHash: hash, ...manifest }, () => describeModel(hash, manifest));
  });

  addHere(
    'add <folder> <name>',
    'keep a copy of a model on this machine under a name',
    './support-model support',
  ).action(async (folder, name, flags) => {
    print(flags, await keepModel(folder, name), () => `Added ${name}. Use it with --model ${name}`);
  });

  addEither('remove <model>', "remove a named model, or a server's alias or model", 'support').action(
    async (model, flags) => {
      const removed = await (flags.server
        ? withRegistry(flags, (registry) => registry.removeModel({ model }))
        : removeKeptModel(model));
      const lost = (removed?.earlierAliases ?? []).map((alias) => ` ${alias} can no longer roll back to it.`);
      print(flags, { removed: model }, () => `Removed ${model}.${lost.join('')}`);
    },
  );

  addOnServer('push <model>', 'upload a model to a server', './support-model --alias support', [
    option('--alias <name>', 'point this alias at it'),
  ]).action(async (model, flags) => {
    const { folder } = await findModel(model);
    const progress = showBytes('Uploading the model');
    const pushed = await withRegistry(flags, (registry) => pushModelFolder(registry, folder, flags.alias, progress));
    print(flags, pushed, () => `Pushed ${pushed.modelHash}${pushed.alias ? ` as ${pushed.alias.name}` : ''}.`);
  });

  addOnServer('pull <model>', 'download a model from a server', 'support --out ./support-model', [
    option('--out <folder>', 'where the model goes').makeOptionMandatory(),
  ]).action(async (model, flags) => {
    const progress = showBytes('Downloading the model');
    const modelHash = await withRegistry(flags, (registry) => pullModelToFolder(registry, model, flags.out, progress));
    print(flags, { modelHash, folder: flags.out }, () => `Wrote ${modelHash} to ${flags.out}.`);
  });

  addOnServer(
    'alias <alias> <model>',
    'point an alias at a preset, a hash, or what another alias names',
    'support en',
  ).action(async (alias, model, flags) => {
    printAlias(flags, await withRegistry(flags, (registry) => registry.setAlias({ alias, model })));
  });

  addOnServer('rollback <alias>', 'move an alias back to the model that it named before', 'support').action(
    async (alias, flags) => {
      printAlias(flags, await withRegistry(flags, (registry) => registry.rollBackAlias({ alias })));
    },
  );
}

function withRegistry<T>(
  { server }: CommonFlags,
  work: (registry: Handlers<ModelServiceDefinition>) => Promise<T>,
): Promise<T> {
  return withService(ModelServiceDefinition, server ?? setting('SAMESAY_GATEWAY_ADDRESS'), work);
}

async function servedModel(flags: CommonFlags, model: string): Promise<Pick<Model, 'hash' | 'manifest'>> {
  const info = await withGateway(flags, [], (gateway) => gateway.info({ model }));
  return { hash: info.modelHash, manifest: parseManifest(info.manifestJson, model) };
}

async function listHere(flags: CommonFlags): Promise<void> {
  const models = await listKeptModels();
  const rows = models.map(({ name, modelHash, folder }) => [name, modelHash?.slice(0, 12) ?? 'unreadable', folder]);
  print(flags, models, () => columns([['name', 'hash', 'folder'], ...rows]));
}

async function listOnServer(flags: CommonFlags): Promise<void> {
  const listing = await withRegistry(flags, (registry) => registry.listModels({}));
  const aliases = listing.aliases.map(({ name, modelHash, history }) => [name, modelHash, String(history.length)]);
  const earlierOf = (hash: string): string =>
    listing.aliases.flatMap(({ name, history }) => (history.includes(hash) ? name : [])).join(', ');
  const models = listing.models.map(({ modelHash, sizeBytes }) => [
    modelHash,
    megabytes(sizeBytes),
    earlierOf(modelHash),
  ]);
  const text = `${columns([['alias', 'hash', 'earlier versions'], ...aliases])}\n\n${columns([['stored model', 'size', 'earlier version of'], ...models])}`;
  print(flags, listing, () => text);
}

function printAlias(flags: CommonFlags, { alias }: { alias?: Alias }): void {
  print(flags, alias, () => `${alias?.name} now names ${alias?.modelHash}.`);
}

function describeStage({ name, exitBelow, exitAbove }: Stage): string {
  const exits = [exitBelow > 0 && `below ${figure(exitBelow)}`, exitAbove < 1 && `above ${figure(exitAbove)}`];
  return exits.some(Boolean) ? `${name}, exits ${exits.filter(Boolean).join(' or ')}` : name;
}

function describeHead(pair: Manifest['pair']): string {
  if (!pair?.syntax) return pair ? '[CLS] alone' : 'none: the calibrated cosine';
  const { layers, width, bases } = pair.syntax;
  const relations = bases ? `${bases} shared bases` : 'full matrices';
  const trees = pair.parser ? 'trees from CoNLL-U' : "CoreNLP's trees";
  return `LSSE, ${counted(layers, 'R-GCN layer')} of width ${width}, ${relations}, on ${trees}`;
}

function describeModel(hash: string, manifest: Manifest): string {
  const { name, language, threshold, precision, pair, sentenceEncoder, stages, training } = manifest;
  const data = training.data.map(
    ({ name, pairs, use, terms }) => `${name}: ${whole(pairs)} pairs for ${use}; terms: ${terms}`,
  );
  const scores = Object.entries(manifest.scores).map(
    ([name, { accuracy, f1, rocAuc }]) =>
      `${name}: accuracy ${figure(accuracy)}, F1 ${figure(f1)}, ROC-AUC ${figure(rocAuc)}`,
  );
  const listed = (heading: string, lines: string[]): string[][] =>
    lines.map((line, index) => [index === 0 ? heading : '', line]);
  return columns([
    ['name', name],
    ['hash', hash],
    ['language', language],
    ['threshold', figure(threshold)],
    ['backbone', `${(pair?.backbone ?? sentenceEncoder).name} (${precision})`],
    ['sentences', sentenceEncoder.name],
    ['head', describeHead(pair)],
    ...listed('stages', stages.map(describeStage)),
    ...listed('data', data),
    ...listed('scores', scores),
    ['command', training.command],
  ]);
}
