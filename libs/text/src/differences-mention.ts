/** A number or date in a text. */
export interface Mention {
  kind: 'number' | 'date';
  start: number;
  text: string;
  /** Equal for all spellings of one value. */
  value: string;
  /** A currency, percent, or half of the day. Where one text leaves it out, it is no difference. */
  unit?: string;
  /** Often not a number at all, as "one" is in "this one". */
  doubtful?: boolean;
}

export type Groups = Record<string, string | undefined>;

export interface MentionRule {
  pattern: RegExp;
  read(groups: Groups, text: string): Omit<Mention, 'start' | 'text'> | undefined;
}

/** A pattern that neither starts nor ends inside a word. */
export function wholeWords(source: string): RegExp {
  return new RegExp(`(?<![\\p{L}\\p{N}])(?:${source})(?![\\p{L}\\p{N}])`, 'giu');
}

/** Applies the rules in turn. What one rule reads is blanked out of `rest`, so that nothing is read twice. */
export function readMentions(text: string, rules: MentionRule[]): { mentions: Mention[]; rest: string } {
  const mentions: Mention[] = [];
  let rest = text;
  for (const { pattern, read } of rules) {
    let blanked = '';
    for (const match of rest.matchAll(pattern)) {
      const reading = read(match.groups ?? {}, match[0]);
      if (!reading) continue;
      mentions.push({ ...reading, start: match.index, text: match[0] });
      blanked += rest.slice(blanked.length, match.index) + '\0'.repeat(match[0].length);
    }
    rest = blanked + rest.slice(blanked.length);
  }
  return { mentions: mentions.sort((x, y) => x.start - y.start), rest };
}
