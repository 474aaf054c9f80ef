import { acceptPair } from '@samesay/compare';
import { decidedText, SENSES } from '@samesay/dedupe';
import { labelId, type LabelEdit, type LabelStore } from '@samesay/nats';
import type { Label, LabelServiceDefinition } from '@samesay/proto';
import type { Handlers } from '@samesay/rpc';
import { batchesOf, checkLimit, SamesayError } from '@samesay/system';

const LISTED_AT_ONCE = 1000;

const withDecidedTexts = (label: Label): Label => ({ ...label, a: decidedText(label.a), b: decidedText(label.b) });

function acceptLabel(given: Label): Label {
  const label = withDecidedTexts({ ...given, ...acceptPair(given) });
  const { same, keepsA, sense, sampleWeight = 1, aId, columns } = label;
  const refuse = (message: string): never => {
    throw new SamesayError('invalid-input', message);
  };
  if (keepsA && !same)
    refuse('A label keeps one of two rows that it calls different. Set `same`, or leave out `keepsA`.');
  if (sense && !SENSES.some((name) => name === sense))
    refuse(`A label's sense is unknown. Give ${SENSES.join(' or ')}.`);
  if (!(sampleWeight >= 0 && sampleWeight < Infinity)) refuse("A label's weight must be a number of 0 or more.");
  checkLimit('SAMESAY_MAX_ID_CHARACTERS', [...aId].length, 'Shorten it');
  const bytes = Buffer.byteLength(JSON.stringify(columns));
  checkLimit('SAMESAY_MAX_METADATA_BYTES', bytes, 'Name fewer columns', "Bytes in a label's columns");
  return { ...label, id: labelId(label) };
}

const keptBy = ({ keepsA, a }: Label): string | false => keepsA && a;
const agree = (x: Label, y: Label): boolean => x.same === y.same && keptBy(x) === keptBy(y);

function checkCount(labels: Label[]): void {
  checkLimit('SAMESAY_MAX_BATCH_ENTRIES', labels.length, 'Send smaller batches', 'Labels in one call');
}

export function createLabelHandlers(store: LabelStore): Handlers<LabelServiceDefinition> {
  return {
    async *listLabels({ afterRevision }) {
      const { changes, revision } = await store.current();
      const listed = [...changes.values()].filter(
        (change) => change.revision > afterRevision && (change.label ?? afterRevision > 0),
      );
      if (listed.length === 0) yield { labels: [], deletedIds: [], revision };
      const sizeOf = ({ label }: { label?: Label }): number => JSON.stringify(label ?? '').length;
      for await (const batch of batchesOf(listed, LISTED_AT_ONCE, sizeOf)) {
        const deletedIds = batch.filter(({ label }) => !label).map(({ id }) => id);
        yield { labels: batch.flatMap(({ label }) => label ?? []), deletedIds, revision };
      }
    },

    async setLabels({ labels: given, ifUnchanged }) {
      checkCount(given);
      const sent = given.map(acceptLabel);
      // Of two labels on one pair, the later counts.
      const latest = [...new Map(sent.map((label) => [label.id, label])).values()];
      const left = new Set<string>();
      const editOf =
        (label: Label) =>
        (stored?: Label): Label => {
          if (!ifUnchanged || !stored || stored.revision === label.revision) return label;
          left.add(label.id);
          return stored;
        };
      const edits = latest.map((label): LabelEdit => [label.id, editOf(label)]);
      const standing = new Map(((await store.change(edits)) as Label[]).map((label) => [label.id, label]));
      const standingFor = ({ id }: Label): Label => standing.get(id) as Label;
      const conflicts = latest.filter((label) => !agree(label, standingFor(label)));
      const writtenIds = latest.map(({ id }) => id).filter((id) => !left.has(id));
      return { labels: sent.map(standingFor), conflictIds: conflicts.map(({ id }) => id), writtenIds };
    },

    async deleteLabels({ labels, ifUnchanged }) {
      checkCount(labels);
      const { changes } = await store.current();
      const revisions = new Map(labels.map((label) => [label.id || labelId(withDecidedTexts(label)), label.revision]));
      const ids = [...revisions.keys()].filter((id) => changes.get(id)?.label);
      const left = await store.change(
        ids.map((id) => [id, (stored) => (ifUnchanged && stored?.revision !== revisions.get(id) ? stored : undefined)]),
      );
      return { deletedIds: ids.filter((_, at) => !left[at]), conflictIds: ids.filter((_, at) => left[at]) };
    },
  };
}
