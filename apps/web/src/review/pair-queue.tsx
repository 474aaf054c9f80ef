import type { VNode } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { count, counted, reviewOrder } from '@samesay/evaluation';
import { labelOn, nameOf, obstacleTo } from '../duplicates/corrections';
import { RowText } from '../duplicates/row-card';
import type { Found } from '../duplicates/use-dedupe';
import { LabelProblems } from '../labels/label-notices';
import type { Labels } from '../labels/use-labels';
import { onOneClick } from '../parts/elements';
import { shownScore } from '../parts/wording';
import { linkTo, useWindowEvent } from '../shell/address';

interface Drawn {
  a: number;
  b: number;
  probability: number;
  sampleWeight: number;
}

interface Action {
  name: string;
  key: string;
  kind?: string;
  act?(): void;
}

/** In another order for each reviewer, so that two seldom meet the same pair. */
function drawPairs({ result: { links, finder }, report }: Found): Drawn[] {
  const pairs = links
    .filter(({ a, b }) => finder.ownText(a) !== finder.ownText(b))
    .map(({ a, b, level }) => ({ a, b, probability: level }));
  return reviewOrder(pairs, report.threshold, Math.random);
}

function undecided(pairs: Drawn[], { decided }: Found): Drawn[] {
  const partners = new Map<number, number[][]>();
  for (const { a, b } of decided) for (const row of a) partners.set(row, [...(partners.get(row) ?? []), b]);
  const isDecided = (a: number, b: number): boolean => partners.get(a)?.some((rows) => rows.includes(b)) ?? false;
  return pairs.filter(({ a, b }) => !isDecided(a, b) && !isDecided(b, a));
}

export function PairQueue({ found, labels, isShown }: { found: Found; labels: Labels; isShown: boolean }): VNode {
  const { result, report, duplicates, groups } = found;
  const order = useMemo(() => drawPairs(found), [result]);
  const open = useMemo(() => undecided(order, found), [order, found.decided]);
  /** Skipped here, or decided and not yet heard back of. */
  const passed = useRef(new Set<Drawn>()).current;
  /** The pair on show stays even if a colleague decides it, or the next key would fall on one that nobody has read. */
  const shown = useRef<Drawn>(undefined);
  const [, redraw] = useState({});
  const waiting = open.filter((one) => !passed.has(one));
  const pair = (shown.current = (isShown && shown.current) || waiting.at(0));

  function pass(drawn: Drawn, same?: boolean): void {
    const show = (next?: Drawn): void => {
      shown.current = next;
      redraw({});
    };
    const names = `${nameOf(found, drawn.a)} and ${nameOf(found, drawn.b)}`;
    const label = { ...labelOn(found, drawn.a, drawn.b, same ?? false), sampleWeight: drawn.sampleWeight, revision: 0 };
    const obstacle = same && obstacleTo(found, drawn.a, drawn.b);
    const answer = obstacle ? `the same, but stay apart, since ${obstacle}` : same ? 'the same' : 'different';
    passed.add(drawn);
    show(undefined);
    void labels
      .change({
        description: same === undefined ? `${names} were skipped.` : `${names} are ${answer}.`,
        set: same === undefined ? [] : [label],
        onUndo: () => (passed.delete(drawn), show(drawn)),
      })
      .then(() => same !== undefined && passed.delete(drawn));
  }
  const actions: Action[] = [
    { name: 'Same', key: 'Y', kind: 'good', act: pair && (() => pass(pair, true)) },
    { name: 'Different', key: 'N', kind: 'bad', act: pair && (() => pass(pair, false)) },
    { name: 'Skip', key: 'S', act: pair && (() => pass(pair)) },
    { name: 'Undo', key: 'U', act: labels.latest || passed.size > 0 ? labels.undo : undefined },
  ];
  useWindowEvent('keydown', (event) => {
    const isTyping = (event.target as Element).matches('input, select, textarea');
    if (!isShown || isTyping || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    actions.find(({ key }) => key === event.key.toUpperCase())?.act?.();
  });

  const isGrouped =
    pair && groups.some((members) => [pair.a, pair.b].every((own) => members.some(({ row }) => row === own)));
  return (
    <section class="card stack" aria-label="Pair to review">
      <div class="spread">
        <h2>{pair ? `Do these ${report.sense === 'request' ? 'ask for' : 'say'} the same?` : 'No pair is left'}</h2>
        <span class="faint">
          {pair
            ? `${counted(waiting.length, 'pair')} left, drawn from sure ones and close calls`
            : 'For more, find the duplicates in another file. Your labels add up.'}
        </span>
      </div>
      {/* Above the texts, so that the buttons stay under the pointer whatever their length. */}
      <div class="row decisions">
        {actions.map(({ name, key, kind, act }) => (
          <button key={key} class={kind} aria-keyshortcuts={key} aria-disabled={!act} onClick={act && onOneClick(act)}>
            {name} <kbd aria-hidden="true">{key}</kbd>
          </button>
        ))}
        <small class="text">{labels.latest}</small>
      </div>
      <div class="halves" aria-live="polite" aria-atomic="true">
        {pair &&
          [pair.a, pair.b].map((row, side, both) => (
            <div key={row} class="candidate">
              <bdi class="text id">{nameOf(found, row)}</bdi>
              <RowText fields={result.rows[row].fields} others={result.rows[both[1 - side]].fields} />
            </div>
          ))}
      </div>
      <LabelProblems labels={labels} />
      <p class="spread faint">
        <span>
          {pair &&
            `Scored ${shownScore(pair.probability)}, and now ${isGrouped ? 'in one group' : 'apart'}. Words that differ are marked.`}
        </span>
        <a href={linkTo('Duplicates')}>
          {count(report.rows - duplicates)} of {counted(report.rows, 'row')} kept
        </a>
      </p>
    </section>
  );
}
