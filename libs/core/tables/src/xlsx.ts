import { isBlank, type Cell } from './cell';
import { distinctNames, nameKey, namesKnown } from './columns';
import { firstRows, mapRows, readGrid, rowsAfter, widenRows } from './grid';
import { MAX_TITLE_ROWS } from './header';
import { inputError, listed, noRows, shown } from './input-error';
import { MAX_COLUMNS } from './limits';
import { readRows, writeRows, unnamedFile, type StoredFile } from './source';
import type { Contents, ReadContext, Row } from './table';
import { GENERAL, sheetNumber } from './xlsx-numbers';
import { SheetColumnSurvey } from './xlsx-types';
import { CellText, readWorkbook, XmlArchive, type Sheet, type Workbook } from './xlsx-workbook';

/** A sheet's empty columns are left out, so its cost follows from the cells that it has and not from where they are. */
export async function readXlsx(file: StoredFile, context: ReadContext): Promise<Contents> {
  const workbook = await readWorkbook(await XmlArchive.open(file, context.limits));
  const sheet = await chooseSheet(workbook, context);
  const lastLines = new Map<number, number>();
  async function* surveyed(): AsyncGenerator<Row[]> {
    let total = 0;
    for await (const rows of sheetRows(workbook, sheet)) {
      for (const { line, cells } of rows)
        for (const [column, cell] of cells) if (!isBlank(cell)) lastLines.set(column, line);
      total += rows.length;
      context.limits.checkGrid(total, lastLines.size);
      yield rows;
    }
  }
  // XML is too slow to parse for each pass.
  const parsed = unnamedFile();
  await writeRows(parsed, surveyed, context.limits);

  const filled = [...lastLines.keys()].sort((one, other) => one - other);
  const dense = widenRows(() => readRows(parsed), filled.length, spreadOver(filled));
  const grid = await readGrid(dense, context, false);
  // A column that only a title reaches is empty too.
  const isKept = (_: unknown, at: number): boolean => (lastLines.get(filled[at]) as number) >= grid.headerLine;
  const numbers = filled.filter(isKept);
  const headings = grid.headings.filter(isKept);
  const names = numbers.map((_, at) => headings[at] ?? '');
  const surveys = new Map(numbers.map((column) => [column, new SheetColumnSurvey()]));
  for await (const rows of rowsAfter(() => readRows(parsed), grid.headerLine)()) {
    for (const [column, cell, style] of (rows as SparseRow[]).flatMap(({ cells }) => cells))
      surveys.get(column)?.add(cell, style === undefined ? undefined : (workbook.numberStyles[style] ?? GENERAL));
  }
  return {
    headings,
    columns: distinctNames(names, numbers),
    numbers,
    form: { types: [...surveys.values()].map((survey) => survey.type()) },
    total: grid.total,
    batches: mapRows(grid.batches, (row) => ({ ...row, cells: row.cells.filter(isKept) })),
  };
}

function spreadOver(columns: number[]): (row: Row) => Row {
  const places = new Map(columns.map((column, place) => [column, place]));
  return (row) => {
    const cells = Array<Cell>(columns.length).fill(null);
    for (const [column, cell] of (row as SparseRow).cells) {
      const place = places.get(column);
      if (place !== undefined) cells[place] = cell;
    }
    return { line: row.line, cells };
  };
}

async function chooseSheet(workbook: Workbook, { name, options, notes }: ReadContext): Promise<Sheet> {
  const { sheets } = workbook;
  const titlesOf = (some: Sheet[]): string => listed(some.map(({ title }) => shown(title)));
  const choice = options.sheet;
  if (choice !== undefined) {
    const chosen =
      sheets.find(({ title }) => title === choice) ??
      sheets.find(({ title }) => nameKey(title) === nameKey(choice)) ??
      sheets[Number(choice) - 1];
    if (chosen) return chosen;
    throw inputError(`${name} has no sheet ${shown(choice)}. \`sheet\` takes a number or one of ${titlesOf(sheets)}.`);
  }
  const filled: (Sheet & { isNamed: boolean })[] = [];
  for (const sheet of sheets) {
    const top = (await firstRows(() => sheetRows(workbook, sheet), MAX_TITLE_ROWS)) as SparseRow[];
    const values = top.map(({ cells }) => cells.map(([, cell]) => cell));
    if (top.length > 0) filled.push({ ...sheet, isNamed: values.some((cells) => namesKnown(cells, options) >= 2) });
  }
  if (filled.length === 0) throw noRows(name);
  const visible = filled.filter(({ isHidden }) => !isHidden);
  const candidates = visible.length > 0 ? visible : filled;
  if (candidates.length === 1) return candidates[0];
  const named = candidates.filter(({ isNamed }) => isNamed);
  if (named.length !== 1)
    throw inputError(`${name} has several sheets: ${titlesOf(candidates)}. Choose one with \`sheet\`.`);
  notes.push(`Read the sheet ${shown(named[0].title)} of ${name}. For another, pass \`sheet\`.`);
  return named[0];
}

/** Only the cells that the file has, each with its column's number (A is 1) and, if it is a number or a date, its style. */
interface SparseRow extends Row {
  cells: [column: number, cell: Cell, style: number | undefined][];
}

/** The rows that hold something, as they are parsed. */
async function* sheetRows(workbook: Workbook, { part }: Sheet): AsyncGenerator<SparseRow[]> {
  if (part === undefined) return;
  const rows: SparseRow[] = [];
  const content = new CellText();
  let row: SparseRow = { line: 0, cells: [] };
  let cell = { column: 0, type: 'n', style: 0 };
  const steps = workbook.archive.parseInSteps(part, {
    // A row or a cell with no address follows the one before it.
    open(name, { r: address, t: type = 'n', s: style = '0' }) {
      content.mark(name, true);
      if (name === 'c') {
        cell = { column: address ? columnNumber(address) : cell.column + 1, type, style: Number(style) };
        if (cell.column < 1 || cell.column > MAX_COLUMNS) throw new Error('a cell lies outside its sheet');
      } else if (name === 'row') {
        row = { line: Number(address) || row.line + 1, cells: [] };
        cell.column = 0;
      }
    },
    text: (text) => content.add(text),
    close(name) {
      content.mark(name, false);
      if (name === 'c') {
        const value = valueOf(content.take(), cell, workbook);
        if (value !== null) row.cells.push([cell.column, value, cell.type === 'n' ? cell.style : undefined]);
      } else if (name === 'row' && row.cells.some(([, value]) => !isBlank(value))) rows.push(row);
    },
  });
  try {
    while (!(await steps.next()).done) yield rows.splice(0);
  } finally {
    await steps.return();
  }
}

function columnNumber(address: string): number {
  const [letters] = /^[A-Z]{0,4}/.exec(address) as RegExpExecArray;
  return [...letters].reduce((number, letter) => 26 * number + parseInt(letter, 36) - 9, 0);
}

function valueOf(text: string, { type, style }: { type: string; style: number }, workbook: Workbook): Cell {
  // A formula's error, such as #N/A, is no value.
  if (text === '' || type === 'e') return null;
  if (type === 'n') return sheetNumber(text, (workbook.numberStyles[style] ?? GENERAL).kind, workbook.startsIn1904);
  if (type === 'b') return text === '1' || text === 'true';
  if (type !== 's') return text;
  const shared = workbook.sharedStrings[Number(text)];
  if (shared === undefined) throw new Error("a cell's text is missing");
  return shared;
}
