// Several files, or a folder of shards, as one table.
import { readdirSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import type { ColumnType } from './column-type';
import { inputError, listed, shown } from './input-error';
import { byteCount, bytesOf } from './source';
import { formatOfName, type FilePart, type Row, type Table } from './table';

/** Hidden files, Spark's markers and Excel's locks. */
const PASSED_OVER: RegExp = /^(\.|_|~\$)/;

const isFolder = (path: string): boolean => statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;

/** In the order of their names, with part-2 before part-10. */
function tablesIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !PASSED_OVER.test(name))
    .sort((x, y) => x.name.localeCompare(y.name, 'en', { numeric: true }))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      return entry.isDirectory() ? tablesIn(path) : formatOfName(path) ? [path] : [];
    });
}

/** The paths, with the tables in each folder in its place. */
export function filesAmong(paths: readonly string[]): string[] {
  return paths.flatMap((path) => (isFolder(path) ? tablesIn(path) : [path]));
}

/** As `filesAmong`, for files that are to be read. */
export function inputFiles(paths: readonly string[]): string[] {
  if (paths.length > 1 && paths.includes('-')) throw inputError('Standard input cannot be one of several files.');
  for (const folder of paths.filter(isFolder)) {
    const formats = [...new Set(tablesIn(folder).map((path) => formatOfName(path) as string))];
    if (formats.length === 1) continue;
    const held =
      formats.length === 0 ? 'no file with the name of a table' : `files of several formats: ${listed(formats)}`;
    throw inputError(`The folder ${folder} holds ${held}. Name the files to read.`);
  }
  const files = filesAmong(paths);
  const seen = new Set<string>();
  for (const path of files.length > 1 ? files : []) {
    const { dev, ino = path } = statSync(path, { bigint: true, throwIfNoEntry: false }) ?? {};
    if (seen.has(`${dev} ${ino}`))
      throw inputError(`${path} is given twice, so each of its rows would be a duplicate.`);
    seen.add(`${dev} ${ino}`);
  }
  return files;
}

export function nameOfInput([first, ...others]: readonly string[]): string {
  return others.length === 0 ? first : `${first} and ${others.length} more`;
}

/** Makes a file in the folder of each part of an upload. */
export async function unpackParts(
  path: string,
  parts: FilePart[],
  folder: string,
): Promise<{ path: string; name: string }[]> {
  const total = parts.reduce((sum, { bytes }) => sum + bytes, 0);
  if (total !== byteCount({ path }) || !parts.every(({ bytes }) => Number.isInteger(bytes) && bytes >= 0))
    throw inputError(
      `The sizes in \`parts\` do not add up to the ${byteCount({ path })} bytes that came. Send them again.`,
    );
  const files = [];
  let start = 0;
  for (const { name, bytes } of parts) {
    const copy = join(folder, `part-${randomUUID()}`);
    await writeFile(copy, bytesOf({ path }, start, start + bytes), { mode: 0o600 });
    files.push({ path: copy, name });
    start += bytes;
  }
  return files;
}

/** Columns are matched by name. The result takes the first file's form. */
export function joinTables(name: string, tables: Table[]): Table {
  const headingOf = new Map<string, string | undefined>();
  for (const { columns, headings } of tables)
    for (const [at, column] of columns.entries()) headingOf.set(column, headingOf.get(column) ?? headings[at]);
  const named = [...headingOf.keys()].filter((column) => headingOf.get(column) !== undefined);
  const columns = [...new Set([...named, ...headingOf.keys()])];
  const places = tables.map((table) => columns.map((column) => table.columns.indexOf(column)));

  const partial = named.filter((_, column) => places.some((its) => its[column] < 0));
  const notes = tables.flatMap((table) => table.notes);
  if (partial.length > 0) notes.push(`Not every file of ${name} has the columns ${listed(partial.map(shown))}.`);
  const types = columns.map((_, column) =>
    sharedType(
      tables.flatMap(({ form }, at) => form?.types?.[places[at][column]] ?? []),
      !partial.includes(columns[column]),
    ),
  );

  const total = tables.reduce((sum, table) => sum + table.progress().total, 0);
  let done = 0;
  async function* rows(): AsyncGenerator<Row> {
    done = 0;
    for (const [at, table] of tables.entries()) {
      for await (const row of table.rows) {
        done++;
        yield { ...row, cells: places[at].map((place) => row.cells[place]), file: table.name };
      }
    }
  }
  return {
    name,
    format: tables[0].format,
    columns,
    headings: named.map((column) => headingOf.get(column) as string),
    form: { ...tables[0].form, types },
    files: tables.map((table) => table.name),
    notes,
    rows: { [Symbol.asyncIterator]: rows },
    progress: () => ({ done, total }),
  };
}

/** Where the files disagree, numbers take the type of their cells, and other values the first that is not for nulls. */
function sharedType(types: ColumnType[], isInEveryFile: boolean): ColumnType | undefined {
  const [first, ...others] = types.filter((type) => !('stored' in type && type.stored?.logical_type?.type === 'NULL'));
  if (!first) return undefined;
  const shape = (type: ColumnType): string => JSON.stringify({ ...type, arrowField: undefined, texts: undefined });
  const texts = types.flatMap((type) => ('texts' in type && type.texts) || []);
  const isAgreed = others.every((type) => shape(type) === shape(first));
  if (!isAgreed && !['date', 'time', 'timestamp', 'decimal'].includes(first.kind)) return undefined;
  return { ...first, ...(texts.length > 0 && { texts }), isRequired: first.isRequired && isAgreed && isInEveryFile };
}

/** For messages: "Line 3 of a.csv". */
export function placeOf(table: Pick<Table, 'name'>, { line, file = table.name }: Row): string {
  return `Line ${line} of ${file}`;
}
