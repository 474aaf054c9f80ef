// Sentence vectors hardly see a number, so among look-alikes they cannot tell which row has the same one.

// A literal that more texts share tells little, and would cost their number squared.
const RARE = 32;
const LITERAL: RegExp = /\d+(?:,\d{3}(?!\d))*|(?<![\w.-])[\w.-]{1,64}[@_/][\w./-]{0,64}\w/g;

/** Each literal, and all of them together, since each alone may be common: pump 3 in hall 7. */
function keysOf(text: string): string[] {
  const found = (text.match(LITERAL) ?? []).flatMap((literal) => [literal, ...(literal.match(/\d{3,}/g) ?? [])]);
  const keys = [...new Set(found.map((literal) => literal.toLowerCase().replaceAll(',', '')))].sort();
  return keys.length > 1 ? [...keys, keys.join(' ')] : keys;
}

/** Texts, by whole-number keys, under the numbers, addresses and paths that they hold. */
export class LiteralIndex {
  private readonly holders: Map<string, Set<number>> = new Map();

  add(key: number, text: string): void {
    for (const literal of keysOf(text)) this.holders.set(literal, (this.holders.get(literal) ?? new Set()).add(key));
  }

  remove(key: number, text: string): void {
    for (const literal of keysOf(text)) {
      const holders = this.holders.get(literal);
      if (holders?.delete(key) && holders.size === 0) this.holders.delete(literal);
    }
  }

  /** Up to `count` of the texts that share rare literals with this one: the rarest first, and then the nearest. */
  search(
    text: string,
    count: number,
    floor: number,
    cosineOf: (key: number) => number,
  ): { key: number; cosine: number }[] {
    const rarities = new Map<number, number>();
    for (const holders of keysOf(text).flatMap((literal) => this.holders.get(literal) ?? [])) {
      if (holders.size <= RARE)
        for (const key of holders) rarities.set(key, (rarities.get(key) ?? 0) + 1 / holders.size);
    }
    return Array.from(rarities, ([key, rarity]) => ({ key, rarity, cosine: cosineOf(key) }))
      .filter(({ cosine }) => cosine >= floor)
      .sort((x, y) => y.rarity - x.rarity || y.cosine - x.cosine || x.key - y.key)
      .slice(0, count)
      .map(({ key, cosine }) => ({ key, cosine }));
  }
}
