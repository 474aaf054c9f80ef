// Refitting and cross-validation read the same texts many times, in other company each time.
import { createHash } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ShardReader } from '@samesay/dedupe';
import type { Manifest } from '@samesay/model';
import { homePath } from '@samesay/system';

const digestOf = (value: unknown): string => createHash('sha1').update(JSON.stringify(value)).digest('base64url');

/** Answers by the digest of their question, kept in one file. */
function savedAnswers(
  name: string,
): (asked: unknown[], answer: (places: number[]) => Promise<string[]>) => Promise<string[]> {
  mkdirSync(homePath('training'), { recursive: true });
  const path = join(homePath('training'), `request-${name}.tsv`);
  const lines = existsSync(path) ? readFileSync(path, 'latin1').split('\n') : [];
  const known = new Map(lines.map((line) => line.split('\t') as [string, string]));
  return async (asked, answer) => {
    const keys = asked.map(digestOf);
    const fresh = [...keys.keys()].filter((place) => !known.has(keys[place]));
    const answers = fresh.length > 0 ? await answer(fresh) : [];
    fresh.forEach((place, at) => known.set(keys[place], answers[at]));
    if (fresh.length > 0) appendFileSync(path, fresh.map((place, at) => `${keys[place]}\t${answers[at]}\n`).join(''));
    return keys.map((key) => known.get(key) as string);
  };
}

/** Keeps each vector while the sentence encoder stays, and each reading while the pair model does. */
export function cachedReader(reader: ShardReader, manifest: Manifest): ShardReader {
  const { sentenceEncoder, precision, pair, stages, literals, stretches, textRules } = manifest;
  const vectors = savedAnswers(`vectors-${digestOf([sentenceEncoder, precision])}`);
  const readings = savedAnswers(`readings-${digestOf([pair, stages, literals, stretches, textRules, precision])}`);
  return {
    ...reader,
    async embed(texts, modelHash, call) {
      const found = await vectors(texts, async (places) => {
        const bytes = Buffer.from(
          await reader.embed(
            places.map((place) => texts[place]),
            modelHash,
            call,
          ),
        );
        const width = bytes.length / places.length;
        return places.map((_, at) => bytes.toString('base64', at * width, (at + 1) * width));
      });
      return Buffer.concat(found.map((vector) => Buffer.from(vector, 'base64')));
    },
    async verify(pairs, scoring, call) {
      const asked = pairs.map(({ a, b }) => [a, b, scoring.sense]);
      const found = await readings(asked, async (places) =>
        (
          await reader.verify(
            places.map((place) => pairs[place]),
            scoring,
            call,
          )
        ).map((one) => JSON.stringify(one)),
      );
      return found.map((one) => JSON.parse(one) as Awaited<ReturnType<ShardReader['verify']>>[number]);
    },
  };
}
