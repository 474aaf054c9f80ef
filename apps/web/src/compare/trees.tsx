import type { VNode } from 'preact';
import { treeLayout, type TreeLayout } from '@samesay/evaluation';
import type { Interval } from '@samesay/math';
import type { Explanation, GatedForest, Word } from '@samesay/proto';
import type { Pair } from '@samesay/text';
import { Facts, Scrolling } from '../parts/elements';

type Side = keyof Pair;

/** Of every arc, in both directions. A model with no syntax has none. */
function gateRange(trees: GatedForest[]): Interval | undefined {
  const gates = trees.flatMap(({ forest, gatesDown, gatesUp }) =>
    [gatesDown, gatesUp].flatMap((byWord) => byWord.filter((_, word) => (forest?.words[word].head ?? -1) >= 0)),
  );
  return gates.length > 0 ? [Math.min(...gates), Math.max(...gates)] : undefined;
}

// In pixels: the room for "A" and "B", a row of words with their labels, and the band that the alignments cross.
const MARGIN = 24;
const WORDS = 36;
const BAND = 44;

interface TreeProps {
  explanation: Explanation;
  side: Side;
  layout: TreeLayout;
  /** Where the arcs end. A's rise from there and B's hang, so that the two rows of words face each other. */
  y: number;
}

const wordsOf = (explanation: Explanation, side: Side): Word[] => explanation[side]?.forest?.words ?? [];

/** The commonest labels of Universal Dependencies, in everyday words. */
const ROLES: Record<string, string> = {
  root: 'the main word',
  nsubj: 'subject',
  'nsubj:pass': 'subject of a passive',
  obj: 'object',
  iobj: 'indirect object',
  obl: 'where, when, or by whom',
  nmod: 'a noun that describes another',
  'nmod:poss': 'owner',
  amod: 'adjective',
  advmod: 'adverb',
  nummod: 'number',
  compound: 'part of a name or term',
  det: 'article',
  case: 'preposition',
  aux: 'helping verb',
  cop: 'a form of "to be"',
  mark: 'opens a clause',
  advcl: 'a clause of time or cause',
  xcomp: 'completes a verb',
  ccomp: 'what is said or thought',
  conj: 'joined by "and" or "or"',
  cc: '"and" or "or"',
  punct: 'punctuation',
};

const roleOf = (label: string): string => ROLES[label] ?? ROLES[label.split(':')[0]] ?? label;

function arcLegend(range?: Interval): string {
  const gates = range?.map((gate) => gate.toFixed(2)).join(' to ');
  const weight = gates
    ? `. Its gate, from 0 to 1, is how much the model lets pass along it, and a heavier arc has a wider one (here ${gates})`
    : '';
  return `Each arc runs from a word to one that depends on it${weight}.`;
}

function Tree({ explanation, side, layout: { arcs, base, centres }, y }: TreeProps): VNode {
  const aligned = new Set(explanation.alignments.map((link) => link[side]));
  const kindOf = (index: number): string => (aligned.size === 0 || aligned.has(index) ? 'word' : 'word unaligned');
  const [wordY, labelY] = side === 'a' ? [y + 30, y + 13] : [y - 21, y - 6];
  return (
    <g>
      <text class="side" x={-MARGIN + 6} y={wordY}>
        {side.toUpperCase()}
      </text>
      <g transform={`translate(0 ${y}) scale(1 ${side === 'a' ? 1 : -1}) translate(0 ${-base})`}>
        {arcs.map(({ opacity, strokeWidth, line, tip, title }) => (
          <g class="arc" opacity={opacity}>
            <title>{title}</title>
            <path fill="none" stroke-width={strokeWidth} d={line} />
            <path stroke="none" d={tip} />
          </g>
        ))}
      </g>
      {wordsOf(explanation, side).map((word, index) => (
        <g>
          <title>{word.tag}</title>
          <text class={kindOf(index)} x={centres[index]} y={wordY}>
            {word.text}
          </text>
          <text x={centres[index]} y={labelY}>
            {word.label}
          </text>
        </g>
      ))}
    </g>
  );
}

/** Only the alignments that tell something: another word, or the same word in another role. */
function Rewordings({ explanation }: { explanation: Explanation }): VNode | null {
  const changed = explanation.alignments
    .map((link) => ({ a: wordsOf(explanation, 'a')[link.a], b: wordsOf(explanation, 'b')[link.b] }))
    .map(({ a, b }) => ({ a, b, isSpeltAlike: a.text.toLowerCase() === b.text.toLowerCase() }))
    .filter(({ a, b, isSpeltAlike }) => !isSpeltAlike || a.label !== b.label);
  if (changed.length === 0) return null;
  return (
    <ul class="row plain" aria-label="Aligned words that changed">
      {changed.map(({ a, b, isSpeltAlike }) => (
        <li class="chip">
          <bdi>{a.text}</bdi>{' '}
          {isSpeltAlike ? (
            <span class="faint">{`${roleOf(a.label)} → ${roleOf(b.label)}`}</span>
          ) : (
            <>
              ↔ <bdi>{b.text}</bdi>
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Trees({ explanation }: { explanation: Explanation }): VNode {
  if (!explanation.a?.forest || !explanation.b?.forest) return <p class="faint">These texts were not parsed.</p>;
  const range = gateRange([explanation.a, explanation.b]);
  // A model's gates may all lie near 0.5, and would be drawn alike on a scale from 0 to 1.
  const scale = range && range[0] < range[1] ? range : undefined;
  const [a, b] = [treeLayout(explanation.a, scale), treeLayout(explanation.b, scale)];
  const [top, bottom] = [a.base + WORDS, a.base + WORDS + BAND];
  const [width, height] = [MARGIN + Math.max(a.width, b.width), bottom + WORDS + b.base];
  const words = [...wordsOf(explanation, 'a'), ...wordsOf(explanation, 'b')];
  const labels = new Set(words.map(({ label }) => label).filter((label) => roleOf(label) !== label));
  const middle = top + BAND / 2;
  return (
    <section class="trees" aria-label="Trees">
      <Scrolling name="Drawing">
        <svg
          class="tree"
          width={width}
          height={height}
          viewBox={`${-MARGIN} 0 ${width} ${height}`}
          role="img"
          aria-label="The dependency trees of both texts, with their aligned words joined"
        >
          {explanation.alignments.map((link) => {
            const [from, to] = [a.centres[link.a], b.centres[link.b]];
            const kind = link.similarity < 1 ? 'alignment loose' : 'alignment';
            return (
              <path class={kind} d={`M${from} ${top}C${from} ${middle} ${to} ${middle} ${to} ${bottom}`}>
                <title>Similarity {link.similarity.toFixed(2)}</title>
              </path>
            );
          })}
          <Tree explanation={explanation} side="a" layout={a} y={a.base} />
          <Tree explanation={explanation} side="b" layout={b} y={bottom + WORDS} />
        </svg>
      </Scrolling>
      <div class="stack">
        <h2>Key</h2>
        <p class="faint">
          {a.arcs.length + b.arcs.length > 0 && arcLegend(range)} Lines join the aligned words, dashed where they are
          spelt differently. A word <i>in italics</i> has no partner.
        </p>
        <Facts facts={[...labels].map((label) => [label, roleOf(label)])} />
        <Rewordings explanation={explanation} />
      </div>
    </section>
  );
}
