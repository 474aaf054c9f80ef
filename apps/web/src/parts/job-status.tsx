// A job's progress, and the scores of a model that one has made.
import type { VNode } from 'preact';
import { count, counted, FIGURE_NAMES, fraction } from '@samesay/evaluation';
import type { Figure } from '@samesay/math';
import { describeBound, type ModelReport, type TrainingReport } from '@samesay/training';
import { stateOf, type Job, type JobRun } from '../gateway/tasks';
import { Problem, Table } from './elements';
import { timeLeft, inPageWords } from './wording';

export function ProgressBar({ job }: { job?: Job }): VNode {
  const state = job && stateOf(job);
  const progress = state === 'running' ? job?.progress : undefined;
  const phase =
    progress?.phase ?? { queued: 'Waiting for a worker', succeeded: 'Fetching the result' }[state ?? ''] ?? 'Starting';
  return (
    <div class="progress">
      <div class="spread">
        <span role="status">{phase}…</span>
        <span class="faint">
          {progress?.total ? `${count(progress.done)} of ${count(progress.total)}` : ''}
          {progress?.secondsLeft ? `, ${timeLeft(progress.secondsLeft)}` : ''}
        </span>
      </div>
      {/* A bar with no value is the one that moves by itself. */}
      {progress?.total ? (
        <progress key="known" aria-label={phase} value={progress.done} max={progress.total} />
      ) : (
        <progress key="unknown" aria-label={phase} />
      )}
      {job?.retryReason && <p class="notice warn text">It will be tried again. {inPageWords(job.retryReason)}</p>}
    </div>
  );
}

/** A job under way, or why it gave nothing. */
export function JobProgress({ run: { job, isBusy, error, connectionProblem, cancel } }: { run: JobRun }): VNode {
  if (isBusy) {
    return (
      <div class="card stack">
        <div class="row">
          <ProgressBar job={job} />
          <button onClick={cancel}>Cancel</button>
        </div>
        {connectionProblem && (
          <p class="notice warn" role="alert">{`${inPageWords(connectionProblem)} Still trying.`}</p>
        )}
      </div>
    );
  }
  if (error || !job || stateOf(job) !== 'cancelled') return <Problem error={error} />;
  return (
    <p class="notice" role="status">
      The job was cancelled.
    </p>
  );
}

const FIGURES: Figure[] = ['accuracy', 'f1', 'precision', 'recall', 'rocAuc', 'calibrationError'];

function ScoreRow({ figure, report }: { figure: Figure; report: ModelReport | TrainingReport }): VNode {
  const [before, after] = [report.before[figure], report.after[figure]];
  const gain = ((after ?? NaN) - (before ?? NaN)) * (figure === 'calibrationError' ? -1 : 1);
  const verdict = gain > 0 ? 'better' : 'worse';
  return (
    <tr>
      <th scope="row">{FIGURE_NAMES[figure]}</th>
      <td>{before === null ? '–' : fraction(before)}</td>
      <td>{after === null ? '–' : fraction(after)}</td>
      {Math.abs(gain) >= 0.0005 ? <td class={verdict}>{verdict}</td> : <td class="faint">–</td>}
    </tr>
  );
}

export function ScoreTable({ report }: { report: ModelReport | TrainingReport }): VNode {
  const { validation } = report;
  return (
    <div class="stack">
      <Table kind="scores" head={['Score', 'Before', 'After', 'Change']}>
        {FIGURES.map((figure) => (
          <ScoreRow figure={figure} report={report} />
        ))}
      </Table>
      {validation && <p>{describeBound(validation.after, validation.minPrecision)}</p>}
      <p class="faint">
        {'devPairs' in report && `Trained on ${counted(report.trainPairs, 'pair')}. `}
        Measured on {counted(report.after.pairs, 'devPairs' in report ? 'other pair' : 'pair')},{' '}
        {'devPairs' in report
          ? 'which also set the calibration, so expect less of new ones.'
          : 'each judged by a fit that left it out.'}
      </p>
    </div>
  );
}
