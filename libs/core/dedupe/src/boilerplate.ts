// What many rows share says nothing of any one: templates, footers, user-agent lines, the bottom of a stack trace.
import { hashOf } from './hash';

const PHRASE_WORDS = 5;
const LEAST_HOLDERS = 5;
const LEAST_SHARE = 0.02;
// Counts are kept by hash, so that their memory does not grow. Chance collisions stay far under the least share.
const SLOTS: number = 2 ** 20;

/** A slot for each run of words in a line, or one for the whole of a shorter line. */
function slotsOf(line: string): number[] {
  const hashes = line.toLowerCase().split(' ').map(hashOf);
  return Array.from({ length: Math.max(hashes.length - PHRASE_WORDS + 1, 1) }, (_, first) => {
    const hash = hashes.slice(first, first + PHRASE_WORDS).reduce((sum, own) => Math.imul(sum ^ own, 0x9e3779b1), 1);
    return (hash >>> 12) % SLOTS;
  });
}

const linesOf = (text: string): string[] => text.split('\n').flatMap((line) => line.trim() || []);

/** Counts the texts that hold each line and phrase. Add each distinct text once. */
export class Boilerplate {
  private readonly holders: Int32Array = new Int32Array(SLOTS);
  private size: number = 0;

  /** A `change` of -1 takes back a text that was added. */
  add(text: string, change: 1 | -1 = 1): void {
    for (const slot of new Set(linesOf(text).flatMap(slotsOf))) this.holders[slot] += change;
    this.size += change;
  }

  /** Whether at least this share of the texts hold all of the line. */
  covers(line: string, share: number = LEAST_SHARE): boolean {
    return slotsOf(line).every((slot) => this.isShared(slot, share));
  }

  /** The text without the whole lines that many hold. Its first stays, since that may be a common request. */
  withoutLines(text: string): string {
    if (!text.includes('\n')) return text;
    const lines = linesOf(text);
    const own = lines.filter((line, at) => at === 0 || !this.covers(line));
    return own.length < lines.length && own.some((line) => !this.covers(line)) ? own.join('\n') : text;
  }

  /** The text without what many hold. It may be empty. */
  strip(text: string): string {
    return linesOf(text)
      .flatMap((line) => {
        const isShared = slotsOf(line).map((slot) => this.isShared(slot, LEAST_SHARE));
        const isOwn = (word: number): boolean =>
          !isShared.slice(Math.max(word - PHRASE_WORDS + 1, 0), word + 1).includes(true);
        return (
          line
            .split(' ')
            .filter((_, word) => isOwn(word))
            .join(' ') || []
        );
      })
      .join('\n');
  }

  private isShared(slot: number, share: number): boolean {
    return this.holders[slot] >= Math.max(LEAST_HOLDERS, share * this.size);
  }
}
