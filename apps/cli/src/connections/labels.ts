import { LABEL_COLUMNS, labelCells } from '@samesay/dedupe';
import { createLabelHandlers } from '@samesay/gateway-service';
import { connectNats, LabelStore } from '@samesay/nats';
import { LabelServiceDefinition, type Label } from '@samesay/proto';
import type { Handlers } from '@samesay/rpc';
import { createTableWriter, outputFormat } from '@samesay/tables';
import { closingAfter } from '../interruption';
import type { CommonFlags } from '../options';
import { withService } from './gateway';

type Labels = Handlers<LabelServiceDefinition>;

/** Runs the work on the gateway at --server, or else on this machine's own NATS. */
export async function withLabels<T>({ server }: CommonFlags, work: (labels: Labels) => Promise<T>): Promise<T> {
  if (server) return withService(LabelServiceDefinition, server, work);
  const nats = await connectNats();
  return closingAfter(
    async () => work(createLabelHandlers(await LabelStore.open(nats))),
    () => nats.stop(),
  );
}

/** Oldest first. With a sense, without those that were decided for another. */
export async function allLabels(client: Labels, sense?: string): Promise<Label[]> {
  const all: Label[] = [];
  for await (const { labels } of client.listLabels({ afterRevision: 0 })) all.push(...labels);
  return all.filter((label) => !sense || !label.sense || label.sense === sense);
}

export async function writeLabels(labels: Label[], { out, format }: { out?: string; format?: string }): Promise<void> {
  const output = { out, format: outputFormat({ out, format, input: { format: 'csv' } }) };
  const writer = await createTableWriter({ ...output, columns: LABEL_COLUMNS, inputs: [] });
  try {
    for (const label of labels) await writer.write(labelCells(label));
    await writer.commit();
  } finally {
    await writer.abort();
  }
}
