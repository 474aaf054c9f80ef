import { addScaled, unitLength } from '@samesay/math';
import { pace } from '@samesay/system';
import { indexTerms } from '@samesay/text';
import { Boilerplate } from '../boilerplate';
import type { Embed } from './details';
import { fieldsOf, type Fields } from './fields';
import { clausesOf } from './reading';
import { TermIndex, type TermVector } from './term-index';

/** A text as the sense `request` sees it among others. Where it has no body, its title stands in. */
export interface Report extends Fields {
  text: string;
  titleVector: Float32Array;
  bodyVector: Float32Array;
  /** Of the two together, with equal weight. */
  vector: Float32Array;
  titleWords: TermVector;
  words: TermVector;
  titleLength: number;
  /** Of a text with no body. */
  clauses: number;
}

/** The other rows of a file or a collection: they show what is boilerplate, and which words are rare. */
export class ReportCorpus {
  readonly terms: TermIndex = new TermIndex();
  private readonly boilerplate: Boilerplate = new Boilerplate();
  private readonly copies: Map<string, number> = new Map();

  add(key: number, text: string): void {
    this.terms.add(key, text);
    const copies = this.copies.get(text) ?? 0;
    this.copies.set(text, copies + 1);
    if (copies === 0) this.boilerplate.add(text);
  }

  remove(key: number, text: string): void {
    this.terms.remove(key, text);
    const copies = this.copies.get(text) as number;
    if (copies > 1) return void this.copies.set(text, copies - 1);
    this.copies.delete(text);
    this.boilerplate.add(text, -1);
  }

  async describe(texts: string[], embed: Embed, signal?: AbortSignal): Promise<Report[]> {
    const worded: Omit<Report, 'titleVector' | 'bodyVector' | 'vector'>[] = [];
    for (const text of texts) {
      const { title, body } = fieldsOf(text, this.boilerplate);
      const titleWords = this.terms.weigh(title);
      const words = body ? this.terms.weigh(`${title}\n${title}\n${body}`) : titleWords;
      const [titleLength, clauses] = [indexTerms(title).length, body ? 0 : clausesOf(title).length];
      await pace(worded.push({ text, title, body, titleWords, words, titleLength, clauses }), signal);
    }
    const vectors = await embed(worded.flatMap(({ title, body }) => [title, body || title]));
    return worded.map((report, at) => {
      const [titleVector, bodyVector] = [vectors[2 * at], vectors[2 * at + 1]];
      if (!report.body) return { ...report, titleVector, bodyVector, vector: titleVector };
      const sum = titleVector.slice();
      addScaled(sum, bodyVector, 1);
      return { ...report, titleVector, bodyVector, vector: unitLength(sum) };
    });
  }
}
