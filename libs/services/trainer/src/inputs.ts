// What a run is given: labels, a way to report, and the services that it needs.
import type { Engine } from '@samesay/compare';
import type { ModelCatalog } from '@samesay/model';
import type { ParserServiceDefinition } from '@samesay/proto';
import type { Handlers } from '@samesay/rpc';
import { readLabelledPairs, type TableOptions } from '@samesay/tables';
import { checkLabels, distinctPairs, type SourcedPair } from '@samesay/training';

type Parser = Handlers<ParserServiceDefinition>;

export interface Reporter {
  onProgress(progress: { phase: string; done: number; total: number; secondsLeft?: number }): void;
  /** One line for the user. It holds none of their text. */
  onNote(note: string): void;
  signal?: AbortSignal;
}

export interface TrainerDependencies extends Reporter {
  parser: Parser;
  /** Opens, in this process, the cascade that will serve the catalog's models. */
  openComparer(catalog: ModelCatalog, options: { parser: Parser }): Engine & { close(): Promise<void> };
}

/** Labelled pairs, and what to call them in messages and in the model. */
export interface Labels {
  name: string;
  pairs: SourcedPair[];
}

export const USERS_TERMS = 'as its owner sets';

export async function readLabels(path: string, options: TableOptions, onNote: Reporter['onNote']): Promise<Labels> {
  const name = options.name ?? (path === '-' ? 'standard input' : path);
  const { pairs, skipped, notes } = await readLabelledPairs(path, options);
  notes.forEach(onNote);
  if (skipped.length > 0)
    onNote(`Rows skipped in ${name}: ${skipped.length}. The first is line ${skipped[0].line}: ${skipped[0].reason}`);
  return { name, pairs };
}

/** Training learns from corrections too, but not from one that only tells two copies of a text apart. */
export function unweighted({ name, pairs }: Labels): Labels {
  const learnable = pairs.filter(({ a, b, weight }) => a !== b || weight !== 0);
  return { name, pairs: learnable.map((pair) => ({ ...pair, weight: undefined })) };
}

export function usablePairs(
  { name, pairs }: Labels,
  conflicts: 'refuse' | 'drop',
  least: number,
  onNote: Reporter['onNote'],
): SourcedPair[] {
  const distinct = distinctPairs(pairs, name, conflicts);
  if (distinct.dropped > 0) onNote(`Pairs of ${name} left out for conflicting labels: ${distinct.dropped}.`);
  checkLabels(distinct.pairs, name, least);
  return distinct.pairs;
}
