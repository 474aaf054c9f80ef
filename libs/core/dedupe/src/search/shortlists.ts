export interface Neighbour {
  key: number;
  cosine: number;
}

/** Each query's nearest so far, in two flat arrays, since there may be millions. The order of the offers does not count. */
export class Shortlists {
  private readonly keys: Int32Array;
  private readonly cosines: Float32Array;

  constructor(
    queries: number,
    readonly count: number,
  ) {
    this.keys = new Int32Array(queries * count).fill(-1);
    this.cosines = new Float32Array(queries * count).fill(-Infinity);
  }

  /** Whether it is among the query's nearest. */
  offer(query: number, key: number, cosine: number): boolean {
    const { keys, cosines, count } = this;
    const [first, end] = [query * count, (query + 1) * count];
    let place = end;
    for (; place > first; place--) {
      if (cosine < cosines[place - 1] || (cosine === cosines[place - 1] && key > keys[place - 1])) break;
      if (place === end) continue;
      keys[place] = keys[place - 1];
      cosines[place] = cosines[place - 1];
    }
    if (place === end) return false;
    keys[place] = key;
    cosines[place] = cosine;
    return true;
  }

  /** The nearest first. */
  of(query: number): Neighbour[] {
    const found: Neighbour[] = [];
    for (let place = query * this.count; found.length < this.count && this.keys[place] >= 0; place++)
      found.push({ key: this.keys[place], cosine: this.cosines[place] });
    return found;
  }
}
