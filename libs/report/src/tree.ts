import type { GatedForest } from './input';
import { markup, type Markup } from './markup';

// In pixels, for the monospace sizes of the style sheet.
const WORD_CHARACTER: number = 7.9;
const LABEL_CHARACTER: number = 6.1;
const WORD_GAP: number = 14;
const LEVEL: number = 18;

/** How strongly an arc with no gate is drawn. */
const UNGATED: number = 0.4;
const WIDE_CHARACTER: RegExp = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}]/gu;

interface Arc {
  head: number;
  word: number;
  /** From 1; an arc stands above every arc that it spans. */
  level: number;
}

/** Words in reading order, under arcs from each head that are heavier the more their gates let through. */
export function treeDrawing({ forest, gatesDown, gatesUp }: GatedForest, aligned: ReadonlySet<number>): Markup {
  const words = forest?.words ?? [];
  let width = 0;
  const centres = words.map(({ text, label }) => {
    const slot =
      WORD_GAP + Math.max(text.replace(WIDE_CHARACTER, '..').length * WORD_CHARACTER, label.length * LABEL_CHARACTER);
    width += slot;
    return width - slot / 2;
  });
  const arcs = stackArcs(words.map(({ head }) => head));
  const base = 4 + LEVEL * arcs.reduce((highest, { level }) => Math.max(highest, level), 0);

  const drawnArcs = arcs.map(({ head, word, level }) => {
    const [down, up] = [gatesDown.at(word), gatesUp.at(word)];
    const isGated = down !== undefined && up !== undefined;
    const gate = isGated ? (down + up) / 2 : UNGATED;
    const side = Math.sign(word - head);
    // Arcs leave a head side by side, the lowest outermost, so that they do not cross.
    const [from, to, top] = [centres[head] + side * (4 + 10 / level), centres[word], base - level * LEVEL];
    const tip = markup`${words[head].text} → ${words[word].text}${isGated && markup`: gate down ${down}, up ${up}`}`;
    return markup`<g opacity="${0.3 + 0.7 * gate}"><title>${tip}</title>
<path class="arc" stroke-width="${0.5 + 3 * gate}" d="M${from} ${base}V${top + 7}q0 -7 ${7 * side} -7H${to - 7 * side}q${7 * side} 0 ${7 * side} 7V${base - 6}"/>
<path class="tip" d="M${to} ${base}l-4 -7h8z"/></g>`;
  });
  const drawnWords = words.map(({ text, tag, label }, index) => {
    const kind = aligned.size === 0 || aligned.has(index) ? 'word' : 'word unaligned';
    return markup`<text class="${kind}" x="${centres[index]}" y="${base + 15}"><title>${tag}</title>${text}</text>
<text x="${centres[index]}" y="${base + 29}">${label}</text>`;
  });
  return markup`<svg class="tree" width="${width}" height="${base + 34}" role="img" aria-label="Dependency tree">${drawnArcs}${drawnWords}</svg>`;
}

function stackArcs(heads: readonly number[]): Arc[] {
  // For each gap between two words, the highest arc over it so far.
  const skyline = heads.map(() => 0);
  return heads
    .map((head, word) => ({ head, word }))
    .filter(({ head }) => head >= 0)
    .sort((one, other) => Math.abs(one.head - one.word) - Math.abs(other.head - other.word))
    .map(({ head, word }) => {
      const [left, right] = [Math.min(head, word), Math.max(head, word)];
      const level = 1 + Math.max(0, ...skyline.slice(left, right));
      skyline.fill(level, left, right);
      return { head, word, level };
    });
}
