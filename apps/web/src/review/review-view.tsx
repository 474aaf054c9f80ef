import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { count, counted } from '@samesay/evaluation';
import type { Dedupe } from '../duplicates/use-dedupe';
import { LabelProblems, UndoBar } from '../labels/label-notices';
import { labelsFile } from '../labels/labels-file';
import type { Labels } from '../labels/use-labels';
import { Heading, onOneClick, Problem } from '../parts/elements';
import { saveFile } from '../parts/files';
import { linkTo } from '../shell/address';
import type { Session } from '../shell/session';
import { LearningCard } from './learning-card';
import { PairQueue } from './pair-queue';

interface Props {
  session: Session;
  dedupe: Dedupe;
  labels: Labels;
  isShown: boolean;
}

export function ReviewView({ session, dedupe: { found, run }, labels, isShown }: Props): VNode {
  return (
    <>
      <Heading title="Review pairs">
        Your decisions change the groups at once, for everyone, and become labels that a model can learn from.
      </Heading>
      <Problem error={labels.error} />
      {found ? (
        <PairQueue key={found.job.id} found={found} labels={labels} isShown={isShown} />
      ) : (
        <>
          <p class="card">
            {run.isBusy ? 'The pairs will come when the job under ' : 'There is nothing to review until a job under '}
            <a href={linkTo('Duplicates')}>Duplicates</a> has ended.
          </p>
          <LabelProblems labels={labels} />
          <UndoBar labels={labels} />
        </>
      )}
      <div class="halves">
        <LabelList labels={labels} />
        <LearningCard session={session} labels={labels.all} found={found} />
      </div>
    </>
  );
}

const FIRST_SHOWN = 4;
const MORE_SHOWN = 50;

function LabelList({ labels: { all, change } }: { labels: Labels }): VNode {
  const [most, setMost] = useState(FIRST_SHOWN);
  const same = all.filter((label) => label.same).length;
  const removeAll = (): void => {
    if (confirm(`Remove all ${counted(all.length, 'label')}, your colleagues' too?`))
      void change({ description: 'All labels were removed.', remove: all });
  };
  return (
    <section class="card stack" aria-label="Labels">
      <div>
        <h2>{counted(all.length, 'label')}</h2>
        <p class="faint">
          {count(same)} same, {count(all.length - same)} different. They are kept on the server, and apply to every
          file.
        </p>
      </div>
      {all.length > 0 && (
        <>
          <div class="row">
            <button onClick={() => saveFile(labelsFile(all))}>Download labels</button>
            <button onClick={removeAll}>Remove all</button>
          </div>
          <ul class="plain labels">
            {all
              .slice(-most)
              .reverse()
              .map((label) => (
                <li key={label.id}>
                  <span class={`chip ${label.same ? 'good' : 'bad'}`}>
                    {label.keepsA ? 'keep first' : label.same ? 'same' : 'different'}
                  </span>
                  <span>
                    <bdi>{label.a}</bdi>
                    <bdi>{label.b}</bdi>
                  </span>
                  <button
                    class="link"
                    onClick={onOneClick(() => void change({ description: 'A label was removed.', remove: [label] }))}
                  >
                    Remove
                  </button>
                </li>
              ))}
          </ul>
        </>
      )}
      {all.length > most && (
        <button class="link" onClick={() => setMost(most + MORE_SHOWN)}>
          Show earlier ones
        </button>
      )}
    </section>
  );
}
