import { messageOf } from '@samesay/errors';
import { distinctNames } from './column-names';
import { inputError } from './input-error';
import type { Contents, Opening } from './table';
import { typedCell } from './typed-cell';

/** Holds the compressed file, and decodes one row group at a time. */
export async function readParquet(bytes: Buffer, { name }: Opening): Promise<Contents> {
  const [parquet, { compressors }] = await Promise.all([import('hyparquet'), import('hyparquet-compressors')]);
  const refuse = (error: unknown): never => {
    throw inputError(`${name} is not a readable Parquet file (${messageOf(error)}). Export it again.`, error);
  };
  const file = {
    byteLength: bytes.length,
    slice: (start: number, end?: number): ArrayBuffer => new Uint8Array(bytes.subarray(start, end)).buffer,
  };
  const metadata = await parquet.parquetMetadataAsync(file).catch(refuse);
  const headings = parquet.parquetSchema(metadata).children.map(({ element }) => element.name);
  return {
    headings,
    columns: distinctNames(headings),
    total: Number(metadata.num_rows),
    async *batches() {
      let rowStart = 0;
      for (const group of metadata.row_groups) {
        const rowEnd = rowStart + Number(group.num_rows);
        const objects = await parquet
          .parquetReadObjects({ file, metadata, compressors, rowStart, rowEnd })
          .catch(refuse);
        yield objects.map((object, index) => ({
          line: rowStart + index + 1,
          cells: headings.map((heading) => typedCell(object[heading])),
        }));
        rowStart = rowEnd;
      }
    },
  };
}
