import { LRUCache } from 'lru-cache';
import { ownText, ReportCorpus, type Embed as EmbedInOrder } from '@samesay/dedupe';
import { pace } from '@samesay/system';
import { normalise } from '@samesay/text';
import type { Embed } from './sentence-vectors';

const REMEMBERED_BYTES = 32_000_000;

/**
 * What the sense `request` knows of a collection's entries, by their revisions. It is all derived from their texts, from
 * the first such search on, so nothing is stored for it and an older collection has it too.
 */
export class EntryReports {
  private readonly corpus: ReportCorpus = new ReportCorpus();
  private readonly added: Map<number, string> = new Map();
  private readonly waiting: Map<number, string> = new Map();
  private readonly vectors: LRUCache<string, Float32Array> = new LRUCache({
    maxSize: REMEMBERED_BYTES,
    sizeCalculation: (vector, text) => vector.byteLength + 2 * text.length,
  });

  add(revision: number, text: string): void {
    this.waiting.set(revision, text);
  }

  remove(revision: number): void {
    const text = this.added.get(revision);
    if (text !== undefined) this.corpus.remove(revision, text);
    for (const map of [this.added, this.waiting]) map.delete(revision);
  }

  async current(): Promise<ReportCorpus> {
    for (const [revision, given] of this.waiting) {
      const text = ownText(normalise(given));
      this.waiting.delete(revision);
      this.added.set(revision, text);
      this.corpus.add(revision, text);
      await pace(this.added.size);
    }
    return this.corpus;
  }

  /** Titles and bodies are encoded when a search first needs them. `stored` are vectors that are at hand. */
  embedding(embed: Embed, stored: [text: string, vector: Float32Array][]): EmbedInOrder {
    return async (texts) => {
      const known = new Map<string, Float32Array | undefined>(stored);
      for (const text of texts) known.set(text, known.get(text) ?? this.vectors.get(text));
      for (const [text, vector] of await embed(texts.filter((one) => !known.get(one)))) {
        known.set(text, vector);
        this.vectors.set(text, vector);
      }
      return texts.map((text) => known.get(text) as Float32Array);
    };
  }
}
