import { readLabelFile } from '@samesay/dedupe';
import { Label } from '@samesay/proto';
import { batchesOf } from '@samesay/system';
import { choice, configure, option, subcommands, type Command } from '../command';
import { allLabels, withLabels, writeLabels } from '../connections/labels';
import { badUsage, jsonOption, labelledFileOptions, natsOrServerOption, outputOptions } from '../options';
import { columns, counted, oneLine, whole } from '../terminal/format';
import { print } from '../terminal/output';
import { note } from '../terminal/progress';

const BATCH_LABELS = 250;
const SHOWN_CHARACTERS = 50;
const SHOWN_ID_DIGITS = 12;

const senseOption = choice('--same <sense>', 'leave out those that were decided for another sense', [
  'meaning',
  'request',
]);

export function define(command: Command): void {
  configure(command, 'export --server 127.0.0.1:7450 --out labels.csv');
  const add = subcommands(command, [natsOrServerOption]);

  add('list', 'list the labels, oldest first', '', [senseOption, jsonOption]).action(async (flags) => {
    const labels = await withLabels(flags, (client) => allLabels(client, flags.same));
    print(flags, { labels }, () => describeLabels(labels));
  });

  add('export', 'write the labels as a file for import, --labels, calibrate, train or eval', '--out labels.csv', [
    senseOption,
    outputOptions,
  ]).action(async (flags) => {
    const labels = await withLabels(flags, (client) => allLabels(client, flags.same));
    await writeLabels(labels, flags);
    note(`Exported ${counted(labels.length, 'label')}.`);
  });

  add('import <file>', 'add the labelled pairs of a file; - is standard input', 'labels.csv', [
    option('--replace', 'where a stored label says otherwise, let the file win'),
    labelledFileOptions,
    jsonOption,
  ]).action(async (file, flags) => {
    const { decisions, notes } = await readLabelFile(file, flags);
    notes.forEach(note);
    const conflicts = await withLabels(flags, async (client) => {
      let count = 0;
      for await (const batch of batchesOf(decisions, BATCH_LABELS, ({ a, b }) => a.length + b.length)) {
        const labels = batch.map((decision) => Label.create(decision));
        count += (await client.setLabels({ labels, ifUnchanged: !flags.replace })).conflictIds.length;
      }
      return count;
    });
    const imported = decisions.length - conflicts;
    const left = ` Left out ${whole(conflicts)}, since a stored label says otherwise. --replace lets the file win.`;
    print(flags, { imported, conflicts }, () => `Imported ${counted(imported, 'label')}.${conflicts > 0 ? left : ''}`);
  });

  add('remove <ids...>', 'remove labels, by the ids that list shows', '3f9a0c51d2e7', [jsonOption]).action(
    async (ids, flags) => {
      const { deletedIds } = await withLabels(flags, async (client) => {
        const all = await allLabels(client);
        return client.deleteLabels({ labels: ids.map((id) => labelWithId(all, id)), ifUnchanged: false });
      });
      print(flags, { deletedIds }, () => `Removed ${counted(deletedIds.length, 'label')}.`);
    },
  );
}

function labelWithId(labels: Label[], start: string): Label {
  const found = labels.filter(({ id }) => start.length >= SHOWN_ID_DIGITS && id.startsWith(start));
  if (found.length === 1) return Label.create({ id: found[0].id });
  throw badUsage(`No label has the id ${JSON.stringify(start)}. "samesay labels list" shows them.`);
}

function describeLabels(labels: Label[]): string {
  if (labels.length === 0) return 'There are no labels. Decide pairs in the web page, or use "samesay labels import".';
  const clipped = (text: string): string => {
    const characters = [...oneLine(text)];
    return characters.slice(0, SHOWN_CHARACTERS).join('') + (characters.length > SHOWN_CHARACTERS ? '…' : '');
  };
  const rows = labels.map(({ id, same, keepsA, a, b }) => [
    id.slice(0, SHOWN_ID_DIGITS),
    keepsA ? 'same, keep A' : same ? 'same' : 'different',
    clipped(a),
    clipped(b),
  ]);
  return columns([['id', 'label', 'A', 'B'], ...rows]);
}
