import { randomUUID } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { dedupeTable, directReader, findInTable, matchTable, openTextTable, planMatching } from '@samesay/dedupe';
import { ModelCatalog, presetFolders } from '@samesay/model';
import { DedupeJob, MatchJob, MatchingOptions, TextTableOptions } from '@samesay/proto';
import { openEmbedded } from '@samesay/sdk';
import { temporaryHome } from './home';
import { afterAll } from 'vitest';

export const rowsOf = (...texts: string[]) => texts.map((text) => ({ text }));

/** The default model, without its parser, on rows given as objects. `options` holds those of every message at once. */
export async function openMatching() {
  const scratch = await temporaryHome(['en']);
  const embedded = openEmbedded(new ModelCatalog(await presetFolders()));
  afterAll(embedded.close);
  const direct = directReader(embedded);

  async function tableOf(rows: object[] | string, options) {
    const path = join(scratch, randomUUID());
    await writeFile(path, typeof rows === 'string' ? rows : rows.map((row) => `${JSON.stringify(row)}\n`).join(''));
    return openTextTable(path, {}, TextTableOptions.create(options));
  }

  async function runOf({ threshold, model, reader, ...options }) {
    const given = MatchingOptions.create({ ...options, compare: { threshold, model, skipSyntax: true } });
    return {
      plan: await planMatching(given, embedded.pin),
      reader: { ...direct, ...reader },
      pin: embedded.pin,
      onProgress() {},
    };
  }

  async function written(write) {
    const out = join(scratch, `${randomUUID()}.jsonl`);
    const summary = await write({ out, inputs: [] });
    const lines = (await readFile(out, 'utf8')).split('\n').filter(Boolean);
    return { summary, rows: lines.map((line) => JSON.parse(line)) };
  }

  return {
    scratch,
    embedded,
    direct,
    dedupe: (rows: object[] | string, options = {}) =>
      written(async (output) =>
        dedupeTable(
          await tableOf(rows, options),
          DedupeJob.create(options),
          { ...output, removed: options.removed },
          await runOf(options),
        ),
      ),
    preview: async (rows: object[], options = {}) =>
      dedupeTable(await tableOf(rows, options), DedupeJob.create(options), { inputs: [] }, await runOf(options)),
    match: (rows: object[], against: object[], options = {}) =>
      written(async (output) => {
        const run = await runOf(options);
        const find = findInTable(await tableOf(against, options), run);
        return matchTable(await tableOf(rows, options), find, MatchJob.create(options), output, run);
      }),
  };
}
