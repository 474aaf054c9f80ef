export interface Counter<Label extends string = never> {
  /** Label values must come from a small fixed set, never from a user's text. */
  add(labels: Record<Label, string>, amount?: number): void;
}

export interface Tally {
  help: string;
  labelNames: readonly string[];
  series: Map<string, { labels: Record<string, string>; value: number }>;
}

/** Kept apart from prom-client, which reads them at each scrape, so that handlers can count without loading it. */
export const tallies: Map<string, Tally> = new Map();

/** A counter of this process, served as `samesay_NAME_total`. Asking for a name again gives the same counter. */
export function counter<const Label extends string = never>(
  name: string,
  help: string,
  labelNames: readonly Label[] = [],
): Counter<Label> {
  const fullName = `samesay_${name}_total`;
  const tally: Tally = tallies.get(fullName) ?? { help, labelNames, series: new Map() };
  tallies.set(fullName, tally);
  return {
    add(labels: Record<Label, string>, amount: number = 1): void {
      const key = labelNames.map((label) => labels[label]).join('\n');
      const entry = tally.series.get(key);
      if (entry) entry.value += amount;
      else tally.series.set(key, { labels, value: amount });
    },
  };
}
