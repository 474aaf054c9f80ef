import { messageOf } from '@samesay/errors';
import { isBlank, type Cell } from './cell';
import { nameKey, namesKnown } from './column-names';
import { readGrid } from './grid';
import { MAX_TITLE_ROWS } from './header';
import { inputError, listed, shown } from './input-error';
import type { Contents, Opening, Row } from './table';
import { typedCell } from './typed-cell';

interface Sheet {
  title: string;
  rows: Row[];
}

export async function readXlsx(bytes: Buffer, opening: Opening): Promise<Contents> {
  const { default: readWorkbook } = await import('read-excel-file/node');
  const workbook = await readWorkbook(bytes, { trim: false }).catch((error: unknown) => {
    const remedy = 'Save it again as xlsx or CSV; if it is an archive, unpack it.';
    throw inputError(`${opening.name} is not a readable xlsx workbook (${messageOf(error)}). ${remedy}`, error);
  });
  const sheets = workbook.map(({ sheet, data }) => ({
    title: sheet,
    rows: data.map((values, index) => ({ line: index + 1, cells: values.map(sheetCell) })),
  }));
  const { rows } = chooseSheet(sheets, opening);
  return readGrid(() => [rows], opening, false);
}

/** Excel stores a control character, such as the CR of a pasted line end, as `_x000D_`. */
function sheetCell(value: unknown): Cell {
  if (typeof value !== 'string') return typedCell(value);
  return value.replace(/_x(00[01][\dA-F]|005F)_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

function chooseSheet(sheets: Sheet[], { name, options, notes }: Opening): Sheet {
  const titles = listed(sheets.map(({ title }) => shown(title)));
  const choice = options.sheet;
  if (choice !== undefined) {
    const chosen =
      sheets.find(({ title }) => title === choice) ??
      sheets.find(({ title }) => nameKey(title) === nameKey(choice)) ??
      sheets[Number(choice) - 1];
    if (chosen) return chosen;
    throw inputError(`${name} has no sheet ${shown(choice)}. --sheet takes a number or one of ${titles}.`);
  }
  const filled = sheets.filter(({ rows }) => rows.some(({ cells }) => !cells.every(isBlank)));
  if (filled.length <= 1) return filled[0] ?? { title: '', rows: [] };
  const named = filled.filter(({ rows }) =>
    rows.slice(0, MAX_TITLE_ROWS).some(({ cells }) => namesKnown(cells, options) >= 2),
  );
  if (named.length !== 1) throw inputError(`${name} has several sheets: ${titles}. Choose one with --sheet.`);
  notes.push(`Read the sheet ${shown(named[0].title)} of ${name}. For another, pass --sheet.`);
  return named[0];
}
