// One sheet, streamed. Every text is written as a string, which no spreadsheet runs, so none needs an apostrophe.
import { Zip, ZipDeflate } from 'fflate';
import { cellText, guardFormula, type Cell } from './cell';
import type { ColumnType, LeafType } from './column-type';
import { nanosecondsOf } from './exact-values';
import { inputError, shown } from './input-error';
import { MAX_COLUMNS } from './limits';
import type { Layout, RowEncoder } from './writer';
import { FIRST_OWN_FORMAT, sheetSerial } from './xlsx-numbers';

const MAX_ROWS = 1_048_576;
const MAX_CELL_CHARACTERS = 32_767;
/** Of a part of a zip file. */
const MAX_SHEET_BYTES: number = 2 ** 32 - 2 ** 26;
/** Excel shows and saves 15 digits. */
const LONG_INTEGER = 1e15;
const CHUNK_CHARACTERS: number = 2 ** 18;
const TEXT_FORMAT = 49;
/** In characters. A date that does not fit its column is shown as ####. */
const COLUMN_WIDTH = 20;

const TIME_FORMATS: Partial<Record<ColumnType['kind'], string>> = {
  date: 'yyyy-mm-dd',
  timestamp: 'yyyy-mm-dd hh:mm:ss',
  time: 'hh:mm:ss',
  duration: '[h]:mm:ss',
};

const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN: string = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATED: string = `${SCHEMAS}/officeDocument/2006/relationships`;

function relationships(targets: Record<string, string>): string {
  const each = Object.entries(targets).map(
    ([type, target]) => `<Relationship Id="${type}" Type="${RELATED}/${type}" Target="${target}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

function contentType(part: string, type: string): string {
  return `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`;
}

const FIXED_PARTS: Record<string, string> = {
  '[Content_Types].xml':
    `<Types xmlns="${SCHEMAS}/package/2006/content-types">` +
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>' +
    '<Default Extension="xml" ContentType="application/xml"/>' +
    `${contentType('workbook', 'sheet.main')}${contentType('worksheets/sheet1', 'worksheet')}${contentType('styles', 'styles')}</Types>`,
  '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
  'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATED}"><sheets><sheet name="Sheet1" sheetId="1" r:id="worksheet"/></sheets></workbook>`,
  'xl/_rels/workbook.xml.rels': relationships({ worksheet: 'worksheets/sheet1.xml', styles: 'styles.xml' }),
};

/** What XML cannot hold is written as Excel does, `_x0001_`, and so is the start of a text that looks like that. */
function escaped(text: string): string {
  return text
    .replace(
      /_(?=x[\dA-Fa-f]{4}_)|[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu,
      (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`,
    )
    .replace(/[&<>"\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function lettersOf(column: number): string {
  return (column < 26 ? '' : lettersOf(Math.floor(column / 26) - 1)) + String.fromCharCode(65 + (column % 26));
}

/** Numbers the formats that the cells use. */
class Styles {
  private readonly formats: (string | number)[] = [0];

  attribute(format: string | number | undefined): string {
    if (!format) return '';
    if (!this.formats.includes(format)) this.formats.push(format);
    return ` s="${this.formats.indexOf(format)}"`;
  }

  xml(): string {
    const ids = this.formats.map((format, style) => (typeof format === 'number' ? format : FIRST_OWN_FORMAT + style));
    const own = this.formats.flatMap((format, style) =>
      typeof format === 'string' ? [`<numFmt numFmtId="${ids[style]}" formatCode="${escaped(format)}"/>`] : [],
    );
    const cellStyles = ids.map(
      (id) => `<xf numFmtId="${id}" fontId="0" fillId="0" borderId="0" xfId="0" applyNumberFormat="1"/>`,
    );
    return (
      `<styleSheet ${MAIN}>${own.length > 0 ? `<numFmts count="${own.length}">${own.join('')}</numFmts>` : ''}` +
      '<fonts count="1"><font><sz val="11"/><name val="Calibri"/></font></fonts>' +
      '<fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>' +
      '<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>' +
      '<cellStyleXfs count="1"><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>' +
      `<cellXfs count="${ids.length}">${cellStyles.join('')}</cellXfs>` +
      '<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>'
    );
  }
}

/** Gives a cell's XML after its address. A value that a sheet cannot hold exactly becomes text. */
function cellWriter(type: ColumnType | undefined, styles: Styles): (cell: NonNullable<Cell>) => string {
  const { numberFormat, texts } = (type ?? {}) as Partial<LeafType>;
  const timeFormat = type && TIME_FORMATS[type.kind];
  const lookAlikes = new Set(texts);
  const serialOf = (text: string): number | undefined => {
    const nanoseconds = text.endsWith('Z') || lookAlikes.has(text) ? undefined : nanosecondsOf(text);
    return nanoseconds === undefined ? undefined : sheetSerial(nanoseconds, text.includes('-'));
  };
  return (cell) => {
    if (typeof cell === 'boolean') return ` t="b"><v>${Number(cell)}</v>`;
    const isLong = typeof cell === 'bigint' || (Number.isSafeInteger(cell) && Math.abs(cell as number) >= LONG_INTEGER);
    // A long number that came from a sheet was one there.
    if (isLong ? numberFormat !== undefined : Number.isFinite(cell))
      return `${styles.attribute(timeFormat ? undefined : numberFormat)}><v>${cell}</v>`;
    const text = cellText(cell);
    const serial = timeFormat ? serialOf(text) : undefined;
    if (serial !== undefined) {
      const isDated = type?.kind === 'date' || type?.kind === 'timestamp';
      const other = TIME_FORMATS[isDated ? 'time' : 'timestamp'];
      return `${styles.attribute(text.includes('-') === isDated ? numberFormat || timeFormat : other)}><v>${serial}</v>`;
    }
    // With the format Text, it does not become a formula when its cell is edited either.
    const style = styles.attribute(guardFormula(text) === text ? undefined : TEXT_FORMAT);
    return `${style} t="inlineStr"><is><t xml:space="preserve">${escaped(text)}</t></is>`;
  };
}

function tooLarge(what: string, size: number, limit: number): Error {
  const [has, most] = [size, limit].map((count) => count.toLocaleString('en-US'));
  return inputError(`${what}: ${has}, and a workbook holds ${most}. Give \`format\` another, such as csv or parquet.`);
}

export function xlsxEncoder({ columns, types }: Layout, write: (bytes: Uint8Array) => Promise<void>): RowEncoder {
  if (columns.length > MAX_COLUMNS) throw tooLarge('Columns in the result', columns.length, MAX_COLUMNS);
  const packed: Uint8Array[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    packed.push(bytes);
  });
  const startPart = (name: string): ZipDeflate => {
    const part = new ZipDeflate(name, { level: 3 });
    zip.add(part);
    return part;
  };
  const addPart = (name: string, xml: string): void => startPart(name).push(Buffer.from(DECLARATION + xml), true);
  const flush = (): Promise<void> => write(Buffer.concat(packed.splice(0)));
  for (const [name, xml] of Object.entries(FIXED_PARTS)) addPart(name, xml);

  const sheet = startPart('xl/worksheets/sheet1.xml');
  const styles = new Styles();
  const writers = types.map((type) => cellWriter(type, styles));
  const letters = columns.map((_, column) => lettersOf(column));
  let [line, bytes] = [0, 0];
  const rowXml = (cells: readonly Cell[], writerOf: (column: number) => (typeof writers)[number]): string => {
    if (++line > MAX_ROWS) throw tooLarge('Rows in the result, at the least', line, MAX_ROWS);
    const each = cells.map((cell, column) => {
      const { length } = cellText(cell);
      if (length > MAX_CELL_CHARACTERS)
        throw tooLarge(`Characters in ${shown(columns[column])} of row ${line - 1}`, length, MAX_CELL_CHARACTERS);
      return length === 0 ? '' : `<c r="${letters[column]}${line}"${writerOf(column)(cell as NonNullable<Cell>)}</c>`;
    });
    return `<row r="${line}">${each.join('')}</row>`;
  };
  let pending =
    `${DECLARATION}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">` +
    '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>' +
    `<cols><col min="1" max="${columns.length}" width="${COLUMN_WIDTH}" customWidth="1"/></cols><sheetData>` +
    rowXml(columns, () => cellWriter(undefined, styles));
  return {
    async add(cells) {
      pending += rowXml(cells, (column) => writers[column]);
      if (pending.length < CHUNK_CHARACTERS) return;
      const chunk = Buffer.from(pending);
      pending = '';
      bytes += chunk.length;
      if (bytes > MAX_SHEET_BYTES) throw tooLarge('Bytes in the result, at the least', bytes, MAX_SHEET_BYTES);
      sheet.push(chunk);
      await flush();
    },
    async end() {
      sheet.push(Buffer.from(`${pending}</sheetData></worksheet>`), true);
      addPart('xl/styles.xml', styles.xml());
      zip.end();
      await flush();
    },
  };
}
