import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { fraction } from '@samesay/evaluation';
import type { ExplainResponse, Verdict } from '@samesay/proto';
import type { Pair } from '@samesay/text';
import { call, enumWord, type Json } from '../gateway/calls';
import { useTask } from '../gateway/tasks';
import { onSubmitted, Heading, Problem } from '../parts/elements';
import { FLAGS } from '../parts/wording';
import { shortName, type Info, type Session } from '../shell/session';
import { useStored } from '../shell/storage';
import { Diff } from './diff';
import { Trees } from './trees';

const EXAMPLES: (Pair & { name: string })[] = [
  { name: 'Passive voice', a: 'The council closed the old bridge.', b: 'The old bridge was shut by the council.' },
  { name: 'Reworded', a: 'How do I reset my password?', b: 'What are the steps to reset my password?' },
  { name: 'Swapped roles', a: 'Ana paid Bo.', b: 'Bo paid Ana.' },
  { name: 'Another number', a: 'Pump 3 failed during the night.', b: 'Pump 4 broke down during the night.' },
  { name: 'Negation', a: 'The refund has reached my account.', b: 'The refund has not reached my account.' },
  { name: 'Unrelated', a: 'The ferry leaves at noon.', b: 'Knead the dough for ten minutes.' },
];

export function CompareView({ session: { tenant, model, info, registry } }: { session: Session }): VNode {
  const typed = useStored<Pair & { isAsked?: boolean }>(tenant, 'compare', { a: '', b: '' }, 'sessionStorage');
  const pair = typed.value;
  const [answer, setAnswer] = useState<Json<ExplainResponse> & { asked: Pair }>();
  const { run, isBusy, error } = useTask();

  function compare({ a, b }: Pair): void {
    typed.update((now) => ({ ...now, isAsked: now.a === a && now.b === b }));
    run(async (signal) => {
      const request = { pair: { a, b }, options: { model, allowFallback: true } };
      setAnswer({ ...(await call('gateway', 'explain', request, signal)), asked: { a, b } });
    });
  }

  useEffect(() => {
    // After a reload, and when the model changes.
    const asked = answer?.asked ?? (pair.isAsked ? pair : undefined);
    if (info && asked && (error || answer?.verdict?.modelHash !== info.modelHash)) compare(asked);
  }, [info?.modelHash]);
  useEffect(() => {
    // A colleague may have removed the model.
    if (error?.kind === 'not-found') registry.reload();
  }, [error]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey))
      (event.currentTarget as HTMLFormElement).requestSubmit();
  }

  const { verdict, explanation, asked } = (!error && answer) || {};
  const isEdited = asked && (asked.a !== pair.a || asked.b !== pair.b);
  return (
    <>
      <Heading title="Do they say the same?">samesay reads both texts together, and shows why it decided.</Heading>
      <form class="stack" onSubmit={onSubmitted(() => compare(pair))} onKeyDown={onKeyDown}>
        <div class="halves">
          {(['a', 'b'] as const).map((side) => (
            <label key={side} class="field">
              Text {side.toUpperCase()}
              <textarea
                rows={2}
                dir="auto"
                required
                value={pair[side]}
                placeholder={EXAMPLES[0][side]}
                onInput={({ currentTarget: { value } }) =>
                  typed.update((now) => ({ ...now, [side]: value, isAsked: false }))
                }
              />
            </label>
          ))}
        </div>
        <div class="row">
          <button class="primary" title="Ctrl+Enter">
            Compare
          </button>
          <span class="faint">or try</span>
          {EXAMPLES.map((example) => (
            <button
              key={example.name}
              type="button"
              class="pill"
              onClick={() => (typed.update(() => example), compare(example))}
            >
              {example.name}
            </button>
          ))}
        </div>
      </form>
      <Problem error={error} />
      <div class="stack answer" aria-busy={isBusy}>
        <div role="status">
          {verdict ? (
            <VerdictCard verdict={verdict} reason={explanation?.reason} info={info} />
          ) : (
            isBusy && <p class="faint">Comparing…</p>
          )}
        </div>
        {isEdited && !isBusy && <p class="notice warn">This answer is for the texts as they were. Compare again.</p>}
        {explanation && <Diff diff={explanation.diff} />}
        {verdict && explanation && (
          <details class="card">
            <summary>How the model read them: stage, trees and gates</summary>
            <div class="stack">
              <StageNote verdict={verdict} />
              <Trees explanation={explanation} />
            </div>
          </details>
        )}
      </div>
    </>
  );
}

const STAGES: Record<string, string> = {
  identical: 'the texts are equal',
  literals: 'by their values and symbols',
  vectors: 'from sentence vectors alone',
  encoder: 'by reading both texts together',
  syntax: 'by reading both texts with their trees',
  large: 'by asking a large language model',
};

function StageNote({ verdict }: { verdict: Json<Verdict> }): VNode {
  const stage = enumWord(verdict.stage, 'STAGE');
  return (
    <p>
      Stage <b>{stage}</b> of <b>{shortName(verdict.model)}</b>
      {STAGES[stage] && `: ${STAGES[stage]}`}
    </p>
  );
}

function Scale({ probability, threshold }: { probability: number; threshold?: number }): VNode {
  const along = (share: number): string => `${100 * share}%`;
  return (
    <svg class="scale" aria-hidden="true">
      <rect class="track" y={4} width="100%" height={10} rx={5} />
      <rect class="fill" y={4} width={along(probability)} height={10} rx={5} />
      {threshold !== undefined && (
        <>
          <line x1={along(threshold)} x2={along(threshold)} y1={0} y2={18} />
          <text x={along(Math.min(Math.max(threshold, 0.2), 0.8))} y={32}>
            threshold {threshold.toFixed(2)}
          </text>
        </>
      )}
    </svg>
  );
}

function VerdictCard({ verdict, reason, info }: { verdict: Json<Verdict>; reason?: string; info?: Info }): VNode {
  const { paraphrase, probability, modelHash } = verdict;
  return (
    <section class={`card verdict ${paraphrase ? 'same' : 'different'}`} aria-label="Verdict">
      <div>
        <h2>{paraphrase ? 'They say the same' : 'They differ'}</h2>
        <p class="reason text">{reason}</p>
      </div>
      <div>
        <p class="spread">
          <span class="faint">Probability of the same meaning</span> <b class="figure">{fraction(probability)}</b>
        </p>
        <Scale probability={probability} threshold={info?.modelHash === modelHash ? info.threshold : undefined} />
      </div>
      {verdict.flags
        .map((flag) => enumWord(flag, 'FLAG'))
        .filter((flag) => flag !== 'aligned-by-sentence')
        .map((flag) => (
          <p key={flag} class="notice warn">
            {FLAGS[flag] ?? flag}
          </p>
        ))}
    </section>
  );
}
