// The parts of a workbook that its sheets depend on, and the archive that holds them.
import { posix } from 'node:path';
import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import { Parser } from 'htmlparser2';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { MAX_DEPTH, type Limits } from './limits';
import { byteCount, bytesOf, type StoredFile } from './source';
import { decoded, withWholeLineEnds } from './text';
import { FIRST_OWN_FORMAT, numberKind, type NumberStyle } from './xlsx-numbers';

export interface Sheet {
  title: string;
  isHidden: boolean;
  /** Undefined for a sheet that has no cells, such as a chart. */
  part: string | undefined;
}

export interface Workbook {
  archive: XmlArchive;
  sheets: Sheet[];
  sharedStrings: string[];
  /** By the number of a cell's style. */
  numberStyles: NumberStyle[];
  startsIn1904: boolean;
}

interface Relationship {
  id: string | undefined;
  type: string;
  part: string;
}

/** Gathers the text of a string or a cell from its runs, without phonetic readings or a formula. */
export class CellText {
  private gathered: string = '';
  private isInText: boolean = false;
  private isInReading: boolean = false;

  mark(name: string, isOpening: boolean): void {
    if (name === 't' || name === 'v') this.isInText = isOpening;
    else if (name === 'rPh') this.isInReading = isOpening;
  }

  add(text: string): void {
    if (this.isInText && !this.isInReading) this.gathered += text;
  }

  /** Excel stores a control character, such as the CR of a pasted line end, as `_x000D_`. */
  take(): string {
    const text = this.gathered;
    this.gathered = '';
    return text.replace(/_x([\dA-Fa-f]{4})_/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
  }
}

export async function readWorkbook(archive: XmlArchive): Promise<Workbook> {
  const partOf = (relationships: Relationship[], wanted: string, usual: string): string =>
    relationships.find(({ type }) => type === wanted)?.part ?? usual;
  const main = partOf(await relationshipsOf(archive, ''), 'officeDocument', 'xl/workbook.xml');
  const related = await relationshipsOf(archive, main);
  const worksheets = new Map(related.filter(({ type }) => type === 'worksheet').map(({ id, part }) => [id, part]));
  const sheets: Sheet[] = [];
  let startsIn1904 = false;
  await archive.parse(main, {
    open(name, attributes) {
      if (name === 'workbookPr') startsIn1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
      if (name !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const isHidden = (attributes.state ?? 'visible') !== 'visible';
      sheets.push({ title: attributes.name ?? '', isHidden, part: worksheets.get(id) });
    },
  });
  const strings = partOf(related, 'sharedStrings', 'xl/sharedStrings.xml');
  const styles = partOf(related, 'styles', 'xl/styles.xml');
  return {
    archive,
    sheets,
    sharedStrings: archive.has(strings) ? await readSharedStrings(archive, strings) : [],
    numberStyles: archive.has(styles) ? await readNumberStyles(archive, styles) : [],
    startsIn1904,
  };
}

async function relationshipsOf(archive: XmlArchive, part: string): Promise<Relationship[]> {
  const { dir, base } = posix.parse(part);
  const list = posix.join(dir, '_rels', `${base}.rels`);
  const relationships: Relationship[] = [];
  if (!archive.has(list)) return relationships;
  await archive.parse(list, {
    open(name, { Id, Type = '', Target = '' }) {
      if (name !== 'Relationship') return;
      relationships.push({ id: Id, type: posix.basename(Type), part: posix.resolve('/', dir, Target).slice(1) });
    },
  });
  return relationships;
}

async function readSharedStrings(archive: XmlArchive, part: string): Promise<string[]> {
  const strings: string[] = [];
  const content = new CellText();
  await archive.parse(part, {
    open: (name) => content.mark(name, true),
    text: (text) => content.add(text),
    close(name) {
      content.mark(name, false);
      if (name === 'si') strings.push(content.take());
    },
  });
  return strings;
}

async function readNumberStyles(archive: XmlArchive, part: string): Promise<NumberStyle[]> {
  const codes = new Map<number, string | undefined>();
  const formats: number[] = [];
  let section = '';
  await archive.parse(part, {
    open(name, { numFmtId, formatCode }) {
      if (name === 'numFmts' || name === 'cellXfs') section = name;
      if (section === 'numFmts' && name === 'numFmt') codes.set(Number(numFmtId), formatCode);
      if (section === 'cellXfs' && name === 'xf') formats.push(Number(numFmtId));
    },
    close(name) {
      if (name === section) section = '';
    },
  });
  return formats.map((id) => ({
    kind: numberKind(id, codes.get(id)),
    format: codes.get(id) ?? (id < FIRST_OWN_FORMAT ? id : 0),
  }));
}

/** Names come without their namespace prefix. */
interface XmlHandler {
  open(name: string, attributes: Record<string, string | undefined>): void;
  text?(text: string): void;
  close?(name: string): void;
}

class ZipReader extends yauzl.RandomAccessReader {
  constructor(private readonly file: StoredFile) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(bytesOf(this.file, start, end), { objectMode: false });
  }
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** A zip file of XML parts, each read as a stream. The case of a part's name does not count. */
export class XmlArchive {
  private unpackedBytes: number = 0;

  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
    private readonly limits: Limits,
  ) {}

  static async open(file: StoredFile, limits: Limits): Promise<XmlArchive> {
    const options = { lazyEntries: true, autoClose: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new ZipReader(file), byteCount(file), options);
    const entries = new Map<string, Entry>();
    for await (const entry of zip.eachEntry()) entries.set(entry.fileName.toLowerCase(), entry);
    return new XmlArchive(zip, entries, limits);
  }

  has(part: string): boolean {
    return this.entries.has(part.toLowerCase());
  }

  async parse(part: string, handler: XmlHandler): Promise<void> {
    const steps = this.parseInSteps(part, handler);
    while (!(await steps.next()).done);
  }

  /** Pauses after each chunk, for the caller to take what the handler has gathered. */
  async *parseInSteps(part: string, handler: XmlHandler): AsyncGenerator<void, void> {
    let depth = 0;
    const parser = new Parser(
      {
        onopentag(name, attributes) {
          if (++depth > MAX_DEPTH) throw new Error('its XML nests too deep');
          handler.open(localName(name), attributes);
        },
        ontext: (text) => handler.text?.(text),
        onclosetag(name) {
          depth--;
          handler.close?.(localName(name));
        },
      },
      { xmlMode: true },
    );
    for await (const chunk of withWholeLineEnds(decoded(() => this.bytesOf(part), 'utf-8'))) {
      // XML reads a line end as a line feed. A carriage return that is meant is escaped.
      parser.write(chunk.replaceAll('\r\n', '\n'));
      yield;
    }
    if (depth > 0) throw new Error('its XML is incomplete');
  }

  private async *bytesOf(part: string): AsyncGenerator<Buffer> {
    const entry = this.entries.get(part.toLowerCase());
    if (!entry) throw new Error('a part of the workbook is missing');
    // The stream fails if it gives more than this.
    this.limits.checkSize(this.unpackedBytes + entry.uncompressedSize);
    let checksum = 0;
    for await (const chunk of await this.zip.openReadStreamPromise(entry)) {
      this.unpackedBytes += chunk.length;
      checksum = crc32(chunk, checksum);
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('a checksum is wrong');
  }
}
