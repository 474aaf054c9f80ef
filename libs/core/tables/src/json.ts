import { Tokenizer, TokenParser, type ParsedElementInfo } from '@streamparser/json';
import { messageOf, SamesayError } from '@samesay/system';
import { cellText, isObject, type Cell } from './cell';
import { distinctNames } from './columns';
import { numberCell } from './exact-values';
import { firstRows, mapRows, readGrid, rowsAfter, widenRows } from './grid';
import { inputError, listed, shown } from './input-error';
import { MAX_COLUMNS, MAX_DEPTH, startOf, TOO_DEEP, TOO_WIDE, VALUE_SIZE, type Limits } from './limits';
import type { Batches, Contents, ReadContext, Row } from './table';
import { lineRows, type Text } from './text';

// Until its columns are known, a row's one cell is its whole JSON value.

export function readJsonLines(text: Text, context: ReadContext): Promise<Contents> {
  return tabulate(
    mapRows(
      rowsAfter(() => lineRows(text), 0),
      (row) => parseLine(row, context.limits),
    ),
    context,
  );
}

/** A list of rows, an object that holds one such list, or objects one after another. */
export async function readJson(text: Text, context: ReadContext): Promise<Contents> {
  try {
    const isList = text.head.trimStart().startsWith('[');
    const listKey = isList ? undefined : await findListKey(text, context);
    const path = isList ? '$.*' : listKey === undefined ? '$' : '$.*.*';
    return await tabulate(async function* () {
      let line = 0;
      for await (const batch of jsonValues(text, path)) {
        yield batch
          .filter(({ stack }) => listKey === undefined || stack[1].key === listKey)
          .map(({ value }) => context.limits.fit({ line: ++line, cells: [value as Cell] }));
      }
    }, context);
  } catch (error) {
    if (error instanceof SamesayError) throw error;
    const remedy = 'Repair it, or pass `inputFormat` jsonl if it has a row on each line.';
    throw inputError(`${context.name} is not valid JSON (${messageOf(error)}). ${remedy}`, error);
  }
}

function parseLine(row: Row, limits: Limits): Row {
  if (row.problem) return row;
  const { line, cells } = row;
  const json = cellText(cells[0]).trim();
  if (json.length > MAX_DEPTH) {
    const { size, depth } = measureJson(json);
    if (depth > MAX_DEPTH) return { line, cells, problem: TOO_DEEP };
    if (size > limits.rowBytes) return { line, cells: [startOf(json)], problem: limits.rowProblem(size) };
  }
  try {
    return { line, cells: [parseJson(json)] };
  } catch {
    return { line, cells, problem: 'The line is not valid JSON.' };
  }
}

async function findListKey(text: Text, { name, options }: ReadContext): Promise<string | undefined> {
  // An object that starts on a line of its own after another has closed is one row of many.
  if (/^\}\s*^\{/m.test(text.head)) return undefined;
  const keys = new Set<string>();
  for await (const batch of jsonValues(text, '$.*.*')) {
    for (const { key, value, stack } of batch) {
      if (typeof key === 'number' && typeof value === 'object') keys.add(String(stack[1].key));
    }
  }
  if (options.sheet === undefined ? keys.size <= 1 : keys.has(options.sheet)) return options.sheet ?? [...keys][0];
  throw inputError(
    `${name} holds these lists of rows: ${listed([...keys].map(shown)) || 'none'}. Name one with \`sheet\`.`,
  );
}

async function tabulate(all: Batches, context: ReadContext): Promise<Contents> {
  const values = mapRows(rowsAfter(all, 0), flagWidth);
  const sample = (await firstRows(values)).filter(({ problem }) => !problem).map(({ cells }) => cells[0]);
  if (Array.isArray(sample[0])) {
    const spread = (row: Row): Row =>
      Array.isArray(row.cells[0]) && !row.problem ? { ...row, cells: row.cells[0] } : row;
    return readGrid(mapRows(values, spread), context, true);
  }
  // A list of objects is no column, but a chat or the like in the file's one row.
  const isColumn = (cell: Cell): boolean => isObject(cell) || (Array.isArray(cell) && !cell.some(isObject));
  if (sample.length === 1 && isObject(sample[0]) && Object.values(sample[0]).every(isColumn)) {
    throw inputError(`${context.name} holds no list of rows. Save it as one; in pandas, with orient="records".`);
  }
  const areTexts = sample.length > 0 && !sample.some(isObject);
  return readObjects(
    mapRows(values, (row) => {
      if (row.problem || isObject(row.cells[0])) return row;
      return areTexts
        ? { ...row, cells: [{ text: row.cells[0] }] }
        : { ...row, problem: 'The row is not a JSON object.' };
    }),
    context.limits,
  );
}

function flagWidth(row: Row): Row {
  const [value] = row.cells;
  const width = Array.isArray(value) ? value.length : isObject(value) ? Object.keys(value).length : 1;
  return width > MAX_COLUMNS ? { ...row, problem: TOO_WIDE } : row;
}

/** Every key of any row is a column. What could not be read goes into a last one. */
async function readObjects(objects: Batches, limits: Limits): Promise<Contents> {
  const keys = new Set<string>();
  let [total, hasProblems] = [0, false];
  for await (const rows of objects()) {
    total += rows.length;
    for (const { cells, problem } of rows) {
      if (problem) hasProblems = true;
      else for (const key of Object.keys(cells[0] ?? {})) keys.add(key);
    }
    limits.checkGrid(total, keys.size);
  }
  const headings = [...keys];
  const spread = (row: Row): Row => {
    const [value] = row.cells;
    const cells = headings.map((key) => (isObject(value) && Object.hasOwn(value, key) ? value[key] : undefined));
    return { ...row, cells: hasProblems ? [...cells, row.problem ? value : undefined] : cells };
  };
  const columns = distinctNames(hasProblems ? [...headings, 'unparsed'] : headings);
  return { headings, columns, total, batches: widenRows(objects, columns.length, spread) };
}

class ExactTokenizer extends Tokenizer {
  protected override parseNumber(digits: string): number {
    // The parser only passes the value on, so it need not be a number.
    return numberCell(digits) as number;
  }
}

/** A string, which is passed over, or something outside one that JSON forbids and writers produce all the same. */
const STRING_OR_FAULT: RegExp = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|,(?=\s*(?:[}\]]|$))/g;

/** Also takes a comma with nothing after it, and NaN, which is how Python writes a missing value. */
export function parseJson(text: string): Cell {
  try {
    return parseExactly(text);
  } catch {
    return parseExactly(text.replace(STRING_OR_FAULT, (found) => ({ NaN: 'null', ',': '' })[found] ?? found));
  }
}

/** The size and depth that a text would have once parsed, told without building it. */
function measureJson(text: string): { size: number; depth: number } {
  let [values, depth, deepest, isInString] = [1, 0, 0, false];
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += Number(character === '\\');
    else if (character === ',') values++;
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') [values, deepest] = [values + 1, Math.max(deepest, ++depth)];
  }
  return { size: text.length + values * VALUE_SIZE, depth: deepest };
}

function parseExactly(text: string): Cell {
  let value = JSON.parse(text) as Cell;
  if (/(^|[:,[])\s*-?\d{16}/.test(text)) tokenizerFor('$', (found) => (value = found.value as Cell)).write(`${text}\n`);
  return value;
}

/** The values at a path such as `$.*`, in batches, from one JSON document or several in a row. Nothing else is kept. */
async function* jsonValues({ chunks, limits }: Text, path: string): AsyncGenerator<ParsedElementInfo[]> {
  const batch: ParsedElementInfo[] = [];
  // Of the value that is being built.
  let size = 0;
  const tokenizer = tokenizerFor(
    path,
    (found) => {
      batch.push({ ...found, stack: [...found.stack] });
      size = 0;
    },
    // About two tokens make a value.
    () => (size += VALUE_SIZE / 2),
  );
  for await (const chunk of chunks()) {
    size += chunk.length;
    tokenizer.write(chunk);
    limits.checkRow(size);
    yield batch.splice(0);
  }
  tokenizer.end();
  yield batch;
}

function tokenizerFor(path: string, onValue: (found: ParsedElementInfo) => void, onToken?: () => void): Tokenizer {
  const tokenizer = new ExactTokenizer();
  const parser = new TokenParser({ paths: [path], keepStack: false, separator: '' });
  tokenizer.onToken = (token) => {
    onToken?.();
    parser.write(token);
  };
  tokenizer.onEnd = () => parser.end();
  parser.onValue = onValue;
  return tokenizer;
}
