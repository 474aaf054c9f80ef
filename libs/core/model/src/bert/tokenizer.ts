import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as native from 'tokenizers';
import { messageOf, SamesayError } from '@samesay/system';
import type { Span } from '@samesay/text';
import type { BertConfig } from './config';

/** A text's pieces, without special ones. */
export interface Pieces {
  ids: number[];
  spans: Span[];
}

/** What the backbone reads. */
export interface Sequence {
  ids: number[];
  segments: number[];
}

/** Where one text's pieces lie in a sequence and in the text. */
export interface PlacedPieces {
  firstRow: number;
  spans: Span[];
}

export interface PairSequence extends Sequence {
  a: PlacedPieces;
  b: PlacedPieces;
}

/** The special pieces around and between two texts. */
interface Frame {
  open: number[];
  between: number[];
  close: number[];
  secondSegment: number;
}

/** The parts of tokenizer.json that are changed on loading. */
interface TokenizerFile {
  added_tokens: { id: number; special: boolean }[];
  /** A unigram model's vocabulary is a list of pieces with their scores. */
  model: { vocab: [piece: string, score: number][] | Record<string, number> };
}

/** From the contents of a tokenizer.json. The library is loaded only now, since many commands never need it. */
export function nativeTokenizer(file: object): native.Tokenizer {
  return (createRequire(import.meta.url)('tokenizers') as typeof native).Tokenizer.fromString(JSON.stringify(file));
}

/** A "[SEP]" or "</s>" that a user typed is text. Only the frame may hold a control piece. */
function withoutControlPieces(file: TokenizerFile): TokenizerFile {
  const { added_tokens: added, model } = file;
  const controls = new Set(added.filter(({ special }) => special).map(({ id }) => id));
  // A unigram model would match them as it does any piece. None matches with a space in it, and each keeps its id.
  const vocab = Array.isArray(model.vocab)
    ? model.vocab.map(([piece, score], id): [string, number] => [controls.has(id) ? `${piece} ` : piece, score])
    : model.vocab;
  return { ...file, added_tokens: added.filter(({ special }) => !special), model: { ...model, vocab } };
}

async function findFrame(tokenizer: native.Tokenizer, config: Pick<BertConfig, 'segmentTypes'>): Promise<Frame> {
  const probe = await tokenizer.encode('a', 'a');
  const ids = probe.getIds();
  const special = probe.getSpecialTokensMask();
  const firstStart = special.indexOf(0);
  const firstEnd = special.indexOf(1, firstStart);
  const secondStart = special.indexOf(0, firstEnd);
  return {
    open: ids.slice(0, firstStart),
    between: ids.slice(firstEnd, secondStart),
    close: ids.slice(special.lastIndexOf(0) + 1),
    secondSegment: Math.min(probe.getTypeIds()[secondStart], Math.max(config.segmentTypes - 1, 0)),
  };
}

/** Hugging Face's own tokeniser, with offsets in UTF-16 units. It never truncates. */
export class Tokenizer {
  private constructor(
    private readonly tokenizer: native.Tokenizer,
    private readonly frame: Frame,
  ) {}

  static async load(path: string, config: Pick<BertConfig, 'segmentTypes'>): Promise<Tokenizer> {
    try {
      const file = withoutControlPieces(JSON.parse(readFileSync(path, 'utf8')) as TokenizerFile);
      const tokenizer = nativeTokenizer({ ...file, truncation: null, padding: null });
      return new Tokenizer(tokenizer, await findFrame(tokenizer, config));
    } catch (error) {
      const message = `The backbone's tokenizer.json cannot be read (${messageOf(error)}). Get a fresh copy.`;
      throw new SamesayError('invalid-input', message);
    }
  }

  /** Special pieces in a pair's sequence. */
  get pairOverhead(): number {
    return this.frame.open.length + this.frame.between.length + this.frame.close.length;
  }

  /** Special pieces in one text's sequence. */
  get singleOverhead(): number {
    return this.frame.open.length + this.frame.close.length;
  }

  async split(text: string): Promise<Pieces> {
    const encoding = await this.tokenizer.encode(text, null, { addSpecialTokens: false });
    // The library counts code points.
    const units = [0];
    for (const character of text) units.push(units[units.length - 1] + character.length);
    return {
      ids: encoding.getIds(),
      spans: encoding.getOffsets().map(([start, end]) => ({ start: units[start], end: units[end] })),
    };
  }

  /** Each text's ids alone, which is several times quicker than `split`. */
  async idsOf(texts: string[]): Promise<number[][]> {
    const encodings = await this.tokenizer.encodeBatch(texts, { addSpecialTokens: false });
    return encodings.map((encoding) => encoding.getIds());
  }

  single(pieceIds: number[]): Sequence {
    const ids = [...this.frame.open, ...pieceIds, ...this.frame.close];
    return { ids, segments: ids.map(() => 0) };
  }

  pair(a: Pieces, b: Pieces): PairSequence {
    const { open, between, close, secondSegment } = this.frame;
    const ids = [...open, ...a.ids, ...between, ...b.ids, ...close];
    const secondRow = open.length + a.ids.length + between.length;
    return {
      ids,
      segments: ids.map((_, row) => (row < secondRow ? 0 : secondSegment)),
      a: { firstRow: open.length, spans: a.spans },
      b: { firstRow: secondRow, spans: b.spans },
    };
  }
}

// No vocabulary has a hieroglyph or a sign of cuneiform, so they show which piece stands for the unknown.
const UNHEARD_OF: string[] = ['\u{13000}', '\u{12000}'];
const VISIBLE: RegExp = /[\p{L}\p{N}\p{S}\p{Co}\p{Cn}]+/gu;

/** The parts of a text that the tokeniser drops or reads as its unknown piece. A model cannot tell one from another. */
export async function unknownParts(tokenizer: Tokenizer, text: string): Promise<string[]> {
  const probes = await Promise.all(UNHEARD_OF.map((letter) => tokenizer.split(letter)));
  // A tokeniser of bytes spells the two apart, and knows everything.
  const unknownId = probes[0].ids.join() === probes[1].ids.join() ? probes[0].ids.at(-1) : undefined;
  const { ids, spans } = await tokenizer.split(text);
  const unread = text.split('');
  for (const [piece, { start, end }] of spans.entries()) if (ids[piece] !== unknownId) unread.fill(' ', start, end);
  return unread.join('').match(VISIBLE) ?? [];
}
