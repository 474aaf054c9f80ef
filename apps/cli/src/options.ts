// Options that several commands share.
import { resolve } from 'node:path';
import { InvalidArgumentError, type Option } from '@commander-js/extra-typings';
import type { ResultOutput } from '@samesay/dedupe';
import type { CompareOptions } from '@samesay/proto';
import { SamesayError } from '@samesay/system';
import { formatOfName, OUTPUT_FORMATS, type TableOptions } from '@samesay/tables';
import { choice, option, under, type FlagsOf } from './command';

export function number(text: string): number {
  if (text.trim() === '' || !Number.isFinite(Number(text))) throw new InvalidArgumentError('Give a number.');
  return Number(text);
}

export function share(text: string): number {
  const value = number(text);
  if (value < 0 || value > 1) throw new InvalidArgumentError('Give a number from 0 to 1.');
  return value;
}

export function count(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

export function positive(text: string): number {
  const value = count(text);
  if (value < 1 || value > 1e9) throw new InvalidArgumentError('Give a number from 1 to 1000000000.');
  return value;
}

export function collect(text: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), text];
}

export function serverOption(description = 'use this gateway instead of this machine'): Option<'--server <host:port>'> {
  return option('--server <host:port>', description).env('SAMESAY_SERVER');
}

export const natsOrServerOption = serverOption("use this gateway instead of this machine's NATS");
export const jsonOption = option('--json', 'print JSON');
export const modelOption = option(
  '--model <name|folder>',
  "(default: en, multilingual for other languages, or the server's)",
);
export const thresholdOption = option(
  '--threshold <p>',
  "the least probability that counts as a paraphrase (default: the model's)",
  share,
);

export const stageOptions = [
  option('--allow-fallback', "if a server's parser is down, accept a flagged answer made without syntax"),
  under('For research:', [
    option('--full', 'run every stage on every pair, even when an early one is sure'),
    option('--thorough', 'average both orders of each pair, at twice the cost'),
  ]),
] as const;

export const parserOptions = under('For research:', [
  option('--conllu <file>', "take a model's trees from this CoNLL-U file, if it was not trained on CoreNLP's"),
  option('--udpipe <url>', 'or from this UDPipe server, which is sent the texts that the file lacks'),
  option('--udpipe-model <name>', "the UDPipe server's model, such as portuguese (default: the server's)"),
]);

/** For the process that runs the models. */
export const machineOptions = [
  choice('--device <kind>', 'where the encoder runs (default: cpu)', ['cpu', 'cuda']),
  under('For research:', [
    choice('--precision <kind>', "the encoder's arithmetic (default: the model's own, int8 for en)", ['int8', 'fp32']),
  ]),
  parserOptions,
] as const;

export const fileFormatOptions = under('Reading the file:', [
  option(
    '--input-format <format>',
    'csv, tsv, jsonl, json, lines, xlsx or parquet (default: detected)',
    // The reader checks it.
    (text) => text as TableOptions['inputFormat'],
  ),
  option('--delimiter <character>', 'between the columns (default: detected)'),
  option('--encoding <name>', 'such as utf-8 or windows-1252 (default: detected)'),
  option('--sheet <name>', 'the sheet of a workbook'),
  option('--header-row <line>', 'the line that names the columns', count),
  option('--no-header', 'the file has no header'),
]);

export const pairColumnOptions = under('Reading the file:', [
  option('--a <column>', 'column of the first text, by name or number'),
  option('--b <column>', 'column of the second text'),
]);

export const labelledFileOptions = under('Reading the file:', [
  pairColumnOptions,
  option('--label <column>', 'column of the label: 1/0, yes/no or true/false'),
  fileFormatOptions,
]);

export const textColumnOption = under('Reading the file:', [
  option('--column <column>', 'the text: a name, a number or a path like messages.0.content; repeatable', collect),
]);

export const outOption = option('--out <file>', 'write here instead of to standard output');
export const outputOptions = [
  outOption,
  choice('--format <format>', 'of the output (default: by its name, else as the input)', [...OUTPUT_FORMATS]),
] as const;

/** Where the rows go. The removed ones take the format of their own name. */
export function resultOutput(
  { out, format, removed }: { out?: string; format?: string; removed?: string },
  inputs: string[],
): ResultOutput {
  const second = removed && { out: removed, format: formatOfName(removed) ?? format ?? formatOfName(out ?? '') };
  return { out, format, inputs, removed: second || undefined };
}

/** For a command that writes rows and a summary, here or through a job on a server. */
export const rowCommandOptions = [
  outputOptions,
  option('--json', 'print the summary as JSON; the rows then need --out'),
  serverOption(),
  machineOptions,
] as const;

/** What counts as a duplicate. */
export const duplicateOptions = [
  choice(
    '--same <sense>',
    'meaning (default) is strict; request is for tickets; passage (match only) finds a text within another',
    ['meaning', 'request', 'passage'],
  ),
  option('--threshold <p>', 'the least probability, or with --fast the least cosine, of a duplicate', share),
  option('--fast', 'judge by sentence vectors and literals, and use the full model only on near copies'),
  modelOption,
  stageOptions,
] as const;

export interface CommonFlags {
  json?: boolean;
  server?: string;
}

export type MachineFlags = FlagsOf<typeof machineOptions>;
export type VerdictFlags = CommonFlags & Partial<Omit<CompareOptions, 'model'>>;

/** On this machine the fallback is always allowed: a user without Java still gets an answer, with a warning. */
export function compareOptions(
  model: string,
  { threshold, full = false, thorough = false, allowFallback, server }: VerdictFlags,
): CompareOptions {
  return { model, threshold, full, thorough, allowFallback: allowFallback ?? !server };
}

/** These flags become settings of the process, which the services that it starts inherit. */
export function applyParserFlags({ conllu, udpipe, udpipeModel, server }: MachineFlags & CommonFlags): void {
  if (server && (conllu || udpipe || udpipeModel))
    throw badUsage('A server chooses its own --conllu and --udpipe. Give them to "samesay serve".');
  if (conllu) process.env.SAMESAY_CONLLU_FILE = resolve(conllu);
  if (udpipe) process.env.SAMESAY_UDPIPE_URL = udpipe;
  if (udpipeModel) process.env.SAMESAY_UDPIPE_MODEL = udpipeModel;
}

export function checkSummaryOutput({ json, out, removed }: { json?: boolean; out?: string; removed?: string }): void {
  if (json && (out === undefined || out === '-' || removed === '-'))
    throw badUsage('--json prints the summary where the rows would go. Give --out for them.');
}

export function badUsage(message: string): SamesayError {
  return new SamesayError('invalid-input', message);
}
