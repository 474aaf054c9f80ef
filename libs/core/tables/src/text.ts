import { isAscii, isUtf8 } from 'node:buffer';
import { inputError, shown } from './input-error';
import { KEPT_CHARACTERS, ROW_SIZE, startOf, type Limits } from './limits';
import { firstBytes, type Source } from './source';
import type { ReadContext, Row } from './table';

export interface Text {
  /** Starts a pass over the decoded file. */
  chunks(): AsyncIterable<string>;
  /** The start of the file, from which its form is told. */
  head: string;
  /** Whether a cell holds bytes of another encoding. Absent if none can. */
  isMisread?: (text: string) => boolean;
  /** Whether it is UTF-8 with no byte-order mark. */
  isPlainUtf8: boolean;
  limits: Limits;
}

/** Whole lines, or with a `problem` the start of one line that is too long. */
interface Lines {
  lines: string;
  problem?: string;
}

export const LINE_END: RegExp = /\r\n|\n|\r/;

const HEAD_CHARACTERS: number = 256 * 1024;
const SAMPLE_BYTES = 2048;
// These two are matched on bytes, read as Latin-1.
const BYTE_ORDER_MARK: RegExp = /^(\xef\xbb\xbf|\xff\xfe(\0\0)?|(\0\0)?\xfe\xff)/;
const LONG_ASCII_RUN: RegExp = /([^\x80-\xff]{40})[^\x80-\xff]+([^\x80-\xff]{40})/g;

export async function openText(source: Source, { name, options, notes, limits }: ReadContext): Promise<Text> {
  const [chardet, iconv] = await Promise.all([import('chardet'), import('iconv-lite')]);
  const mark = BYTE_ORDER_MARK.exec((await firstBytes(source, 4)).toString('latin1'))?.[0];
  const chosen = mark ? undefined : options.encoding;
  const encoding = chosen ?? String(chardet.detect(Buffer.from(mark ?? (await sampleOf(source)), 'latin1')));
  if (!iconv.encodingExists(encoding)) {
    throw inputError(
      `\`encoding\` ${shown(encoding)} is unknown. Use a name such as utf-8, windows-1251 or shift_jis.`,
    );
  }
  const chunks = (): AsyncIterable<string> => decoded(source, encoding);
  let head = '';
  for await (const chunk of chunks()) if ((head += chunk).length >= HEAD_CHARACTERS) break;

  const isGuess = chosen === undefined && !/^(UTF|ASCII)/.test(encoding);
  if (chosen === undefined && head.split('\0').length - 1 > (isGuess ? 0 : head.length / 5)) {
    throw inputError(`${name} does not look like text. If it is, pass its \`encoding\`, such as utf-16le.`);
  }
  if (isGuess) notes.push(`${name} is not UTF-8, so it was read as ${encoding}. If that is wrong, pass \`encoding\`.`);
  // In a file of two encodings, the rows of the one that lost are malformed.
  const hasBadBytes = encoding !== 'ASCII' && !(await isValid(source, encoding));
  const isMisread = (text: string): boolean =>
    (hasBadBytes && text.includes('\uFFFD')) ||
    (isGuess && /\P{ASCII}/u.test(text) && isUtf8(iconv.encode(text, encoding)));
  const isPlainUtf8 = !mark && /^(utf-?8|ascii)$/i.test(encoding);
  return { chunks, head, isMisread: hasBadBytes || isGuess ? isMisread : undefined, isPlainUtf8, limits };
}

/** What chardet reads, as it takes half a second a megabyte: the first bytes beyond ASCII, however late they come. */
async function sampleOf(source: Source): Promise<string> {
  let sample = '';
  for await (const chunk of source()) {
    if (!isAscii(chunk)) sample += chunk.toString('latin1').replace(LONG_ASCII_RUN, '$1$2');
    if (sample.length >= SAMPLE_BYTES) break;
  }
  // It needs four characters to be sure of UTF-8.
  return sample.repeat(4).slice(0, SAMPLE_BYTES);
}

export async function* decoded(source: Source, encoding: string, fatal: boolean = false): AsyncGenerator<string> {
  const decoder = (await import('iconv-lite')).getDecoder(encoding, { fatal });
  for await (const chunk of source()) yield decoder.write(chunk);
  yield decoder.end() ?? '';
}

async function isValid(source: Source, encoding: string): Promise<boolean> {
  try {
    const pass = decoded(source, encoding, true);
    while (!(await pass.next()).done);
    return true;
  } catch (error) {
    if (error instanceof TypeError) return false;
    throw error;
  }
}

/** A final CR waits for the LF that may follow it. */
export async function* withWholeLineEnds(chunks: AsyncIterable<string>): AsyncGenerator<string> {
  let held = '';
  for await (const chunk of chunks) {
    const joined = held + chunk;
    held = joined.endsWith('\r') ? '\r' : '';
    yield held ? joined.slice(0, -1) : joined;
  }
  yield held;
}

/** Chunks that end where a line does. */
export async function* wholeLines({ chunks, limits }: Text): AsyncGenerator<Lines> {
  // The line that is not yet whole, and its length, which goes on counting once it is too long to hold.
  let [held, length] = ['', 0];
  const cut = (): Lines => ({ lines: startOf(held), problem: limits.rowProblem(length) });
  for await (const chunk of withWholeLineEnds(chunks())) {
    const first = LINE_END.exec(chunk);
    length += first?.index ?? chunk.length;
    if (!first) {
      held = length > limits.rowBytes ? held.slice(0, KEPT_CHARACTERS) : held + chunk;
      continue;
    }
    const end = Math.max(chunk.lastIndexOf('\n'), chunk.lastIndexOf('\r')) + 1;
    if (length > limits.rowBytes) yield* [cut(), { lines: chunk.slice(first.index + first[0].length, end) }];
    else yield { lines: held + chunk.slice(0, end) };
    [held, length] = [chunk.slice(end), chunk.length - end];
  }
  // Old Windows tools end a file with Ctrl-Z.
  yield length > limits.rowBytes ? cut() : { lines: held.endsWith('\x1a') ? held.slice(0, -1) : held };
}

/** Each line as a row of one cell. */
export async function* lineRows(text: Text): AsyncGenerator<Row[]> {
  let line = 0;
  for await (const { lines, problem } of wholeLines(text)) {
    const contents = lines.split(LINE_END);
    if (contents.at(-1) === '') contents.pop();
    yield contents.map((content) => ({ line: ++line, cells: [content], ...(problem && { problem }) }));
    text.limits.checkSize(line * ROW_SIZE);
  }
}
