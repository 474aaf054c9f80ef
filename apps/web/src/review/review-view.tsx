import type { VNode } from 'preact';
import type { Dedupe } from '../duplicates/use-dedupe';
import { Heading } from '../parts/notices';
import type { Session } from '../shell/session';
import type { Stored } from '../shell/use-stored';
import { linkTo } from '../shell/use-view';
import { LabelList } from './label-list';
import type { Label } from './labels';
import { LearningCard } from './learning-card';
import { PairQueue } from './pair-queue';

interface Props {
  session: Session;
  dedupe: Dedupe;
  labels: Stored<Label[]>;
  isShown: boolean;
}

export function ReviewView({ session, dedupe: { found, run }, labels, isShown }: Props): VNode {
  return (
    <>
      <Heading title="Review the close calls">
        Your decisions change the groups at once, and become labels that a model can learn from.
      </Heading>
      {labels.problem && (
        <p class="notice bad" role="alert">
          {labels.problem} Download your labels before you leave this page.
        </p>
      )}
      {found && isShown && <PairQueue key={found.jobId} found={found} labels={labels} />}
      {!found && (
        <p class="card">
          {run.isBusy ? 'The pairs will come when the job under ' : 'There is nothing to review until a job under '}
          <a href={linkTo('Duplicates')}>Duplicates</a> has ended.
        </p>
      )}
      <div class="halves">
        <LabelList labels={labels} />
        <LearningCard session={session} labels={labels.value} found={found} />
      </div>
    </>
  );
}
