import { isUtf8 } from 'node:buffer';
import { parquetMetadataAsync, parquetSchema, type FileMetaData, type RowGroup, type SchemaTree } from 'hyparquet';
import { assembleColumn } from 'hyparquet/src/assemble.js';
import { isFlatColumn } from 'hyparquet/src/schema.js';
import { ARROW_SCHEMA_KEY, arrowFieldsOf } from './arrow-schema';
import { distinctNames } from './columns';
import { listed, shown } from './input-error';
import { ROW_SIZE, VALUE_SIZE } from './limits';
import { LeafReader, type Leaf } from './parquet-leaf';
import { typeOfNode } from './parquet-types';
import { cellOf, conversionOf, isBinary, PARSERS, readMapsAsEntries, textOf } from './parquet-values';
import { byteCount, readAt, type StoredFile } from './source';
import type { Contents, Form, ReadContext, Row } from './table';

const BATCH_ROWS = 256;
/** These say what columns mean, and still hold when others are added. Spark's would hide the new ones. */
const KEPT_METADATA: string[] = ['pandas', 'huggingface'];

/** Opens the leaf of this number, in a row group. */
type LeafOpener = (group: RowGroup, leaf: number) => LeafReader;

export async function readParquet(file: StoredFile, { name, notes, limits }: ReadContext): Promise<Contents> {
  const byteLength = byteCount(file);
  const metadata = await parquetMetadataAsync({
    byteLength,
    slice: async (start, end = byteLength) => (await readAt(file, start, end - start)).buffer,
  });
  const groups = metadata.row_groups;
  const root = parquetSchema(metadata);
  // Before its maps are rewritten.
  const declared = parquetSchema({ ...metadata, schema: structuredClone(metadata.schema) });
  root.children.forEach(readMapsAsEntries);
  const headings = root.children.map(({ element }) => element.name ?? '');
  const leaves = root.children.flatMap((column) => leavesUnder([root, column]));
  const total = checkedRowCount(metadata, leaves.length, byteLength);
  limits.checkGrid(total, headings.length);
  const values = groups.flatMap(({ columns }) => columns.map(({ meta_data }) => Number(meta_data?.num_values)));
  limits.checkSize(total * ROW_SIZE + values.reduce((sum, count) => sum + count, 0) * VALUE_SIZE);

  const open: LeafOpener = (group, at) => new LeafReader(file, group.columns[at].meta_data!, leaves[at], limits);
  const binary = new Set<string>();
  for (const [at, leaf] of leaves.entries()) {
    const elements = leaf.schemaPath.map(({ element }) => element);
    if (!isBinary(elements[elements.length - 1]) || elements.some(isVariant)) continue;
    if (await holdsText(groups, at, open)) leaf.conversion = textOf;
    else binary.add(shown(elements[1].name));
  }
  if (binary.size > 0) notes.push(`The bytes in these columns of ${name} are read as base64: ${listed([...binary])}.`);

  async function* batches(): AsyncGenerator<Row[]> {
    let line = 0;
    for (const group of groups) {
      const readers = leaves.map((_, at) => open(group, at));
      for (const count of batchSizes(group)) {
        const columns = await takeColumns(root, leaves, readers, count);
        yield Array.from({ length: count }, (_, row) => ({
          line: ++line,
          cells: columns.map((column) => cellOf(column[row])),
        }));
      }
    }
  }
  const form = formOf(declared, metadata, (at) => leaves[at].conversion === textOf);
  return { headings, columns: distinctNames(headings), form, total, batches };
}

/** `holdsText` takes a leaf's number. */
function formOf(root: SchemaTree, metadata: FileMetaData, holdsText: (leaf: number) => boolean): Form {
  const pairs = new Map(metadata.key_value_metadata?.map(({ key, value }) => [key, value ?? '']));
  const leaves = root.children.flatMap((column) => leavesUnder([root, column]));
  const texts = new Set(leaves.filter((_, at) => holdsText(at)).map(({ schemaPath }) => schemaPath.at(-1)));
  const arrowFields = arrowFieldsOf(pairs.get(ARROW_SCHEMA_KEY), root.children.length);
  const types = root.children.map((column, at) => {
    const type = typeOfNode(column, (leaf) => texts.has(leaf));
    // A variant or a geometry is written as JSON, and no longer as Arrow knew it.
    return { ...type, arrowField: type.kind === 'json' ? undefined : arrowFields[at] };
  });
  return { types, metadata: Object.fromEntries([...pairs].filter(([key]) => KEPT_METADATA.includes(key))) };
}

const isVariant = ({ logical_type }: SchemaTree['element']): boolean => logical_type?.type === 'VARIANT';

/** In the order of a row group's columns. */
function leavesUnder(schemaPath: SchemaTree[]): Leaf[] {
  const { element, children } = schemaPath[schemaPath.length - 1];
  if (children.length === 0) return [{ schemaPath, conversion: conversionOf(element) }];
  return children.flatMap((child) => leavesUnder([...schemaPath, child]));
}

function checkedRowCount({ row_groups: groups }: FileMetaData, leaves: number, fileBytes: number): number {
  const isSound = ({ num_rows, columns }: RowGroup): boolean =>
    num_rows >= 0 &&
    columns.length === leaves &&
    columns.every(({ meta_data: chunk }) => chunk && chunk.num_values >= 0 && chunk.total_compressed_size < fileBytes);
  if (!groups.every(isSound)) throw new Error('its row groups do not fit its schema');
  return groups.reduce((sum, { num_rows }) => sum + Number(num_rows), 0);
}

function* batchSizes({ num_rows }: RowGroup): Generator<number> {
  for (let left = Number(num_rows); left > 0; left -= BATCH_ROWS) yield Math.min(left, BATCH_ROWS);
}

/** Hive and Impala write text as plain bytes. */
async function holdsText(groups: RowGroup[], leaf: number, open: LeafOpener): Promise<boolean> {
  const isControl = (byte: number): boolean => byte < 0x20 && byte !== 0x09 && byte !== 0x0a && byte !== 0x0d;
  const isText = (raw: unknown): boolean => !(raw instanceof Uint8Array) || (isUtf8(raw) && !raw.some(isControl));
  for (const group of groups) {
    const reader = open(group, leaf);
    for (const count of batchSizes(group)) if (!(await reader.take(count)).values.every(isText)) return false;
  }
  return true;
}

/** The next rows' values, for each of the table's columns. */
async function takeColumns(
  root: SchemaTree,
  leaves: Leaf[],
  readers: LeafReader[],
  rows: number,
): Promise<unknown[][]> {
  const columns: unknown[][] = [];
  let at = 0;
  for (const column of root.children) {
    if (isFlatColumn([root, column])) {
      columns.push((await readers[at++].take(rows)).values);
      continue;
    }
    const parts: Parameters<typeof assembleColumn>[1] = new Map();
    for (; leaves[at]?.schemaPath[1] === column; at++) {
      const { values, definitionLevels, repetitionLevels } = await readers[at].take(rows);
      parts.set(leaves[at].schemaPath.at(-1)!.path.join('.'), {
        data: [values],
        skipped: 0,
        definitionLevels: Uint32Array.from(definitionLevels),
        repetitionLevels: Uint32Array.from(repetitionLevels),
      });
    }
    columns.push(assembleColumn(column, parts, PARSERS, 0, rows));
  }
  return columns;
}
