import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '@samesay/evaluation';
import type { ModelReport } from '@samesay/training';
import type { Found } from '../duplicates/use-dedupe';
import { useJob } from '../gateway/tasks';
import { labelsFile } from '../labels/labels-file';
import type { Label } from '../labels/use-labels';
import { NameForm } from '../models/name-form';
import { onSubmitted } from '../parts/elements';
import { JobProgress, ScoreTable } from '../parts/job-status';
import { linkTo } from '../shell/address';
import { shortName, type Session } from '../shell/session';

const LEAST = { pairs: 20, ofEachAnswer: 5 };
const MERGES_A_WRONG_ONE: number[] = [10, 20, 50, 100];

/** What is still to be decided before a model can learn from these, if anything is. */
function shortfallOf(labels: Label[]): string | undefined {
  const same = labels.filter((label) => label.same).length;
  if (labels.length >= LEAST.pairs && Math.min(same, labels.length - same) >= LEAST.ofEachAnswer) return undefined;
  return `It takes ${LEAST.pairs} reviewed pairs, with ${LEAST.ofEachAnswer} of each answer. So far there are ${same} same and ${labels.length - same} different.`;
}

interface Made {
  hash: string;
  report: ModelReport;
}

function Outcome({
  made: { hash, report },
  base,
  session,
  onDismiss,
}: {
  made: Made;
  base: string;
  session: Session;
  onDismiss(): void;
}): VNode {
  const { info, chooseModel } = session;
  const { validation, before, after } = report;
  const isBetter = validation?.isRecommended ?? (after.accuracy ?? 0) > (before.accuracy ?? 0);
  return (
    <>
      <p class={isBetter ? 'notice good' : 'notice'} role="status">
        {isBetter
          ? `The new model is better than ${base} on your labels.`
          : `Your labels do not show the new model to be better than ${base}.`}
        {!isBetter &&
          !validation?.minPrecision &&
          (after.accuracy ?? 0) > (before.accuracy ?? 0) &&
          ' The gains below could be chance.'}
      </p>
      <ScoreTable report={report} />
      {info?.modelHash === hash ? (
        <>
          <p>
            The new model is in use in this browser. <a href={linkTo('Duplicates')}>Find duplicates with it</a>, or name
            it for other clients.
          </p>
          <NameForm hash={hash} session={session} />
        </>
      ) : (
        <div class="row">
          {!isBetter && (
            <button class="primary" onClick={onDismiss}>
              Keep {base}
            </button>
          )}
          <button class={isBetter ? 'primary' : 'link'} onClick={() => chooseModel(hash)}>
            {isBetter ? 'Use the new model' : 'Use the new one anyway'}
          </button>
        </div>
      )}
    </>
  );
}

export function LearningCard({ session, labels, found }: { session: Session; labels: Label[]; found?: Found }): VNode {
  const { model, defaultModel, registry } = session;
  const current = shortName(model || defaultModel);
  const [base, setBase] = useState(current);
  const [made, setMade] = useState<Made>();
  const run = useJob(async ({ summaryJson, modelHash }) => {
    setMade({ hash: modelHash, report: JSON.parse(summaryJson) });
    registry.reload();
  });

  const sense = found?.report.sense ?? 'meaning';
  const ofSense = labels.filter((label) => (label.sense || sense) === sense && label.a !== label.b);
  const sampled = ofSense.filter(({ sampleWeight }) => sampleWeight !== 0);
  const shortfall = shortfallOf(sampled);

  function start(fields: FormData): void {
    const [kind, merges] = [String(fields.get('kind')), Number(fields.get('goal'))];
    const isCalibration = kind === 'calibrate';
    const settings = {
      conflicts: 'drop',
      minPrecision: merges ? 1 - 1 / merges : undefined,
      same: isCalibration && sense === 'request' ? sense : undefined,
    };
    const table = { fileName: 'Reviewed pairs', inputFormat: 'csv' };
    setMade(undefined);
    setBase(current);
    run.start(
      { [kind]: { table, baseModel: model, settingsJson: JSON.stringify(settings) } },
      labelsFile(isCalibration ? sampled : ofSense),
    );
  }

  return (
    <section class="card stack" aria-label="Learn">
      <div>
        <h2>Teach a model</h2>
        <p class="faint">
          Calibrating fits <b>{current}</b> to {counted(sampled.length, 'reviewed pair')} in seconds, and tests the fit
          on pairs that it left out. Training also learns from corrections, takes minutes, and pays from a few hundred.
        </p>
      </div>
      <form class="row" onSubmit={onSubmitted(start)}>
        <select name="goal" aria-label="Goal">
          <option value="">The fewest mistakes</option>
          {MERGES_A_WRONG_ONE.map((merges) => (
            <option value={merges}>At most 1 wrong merge in {merges}</option>
          ))}
        </select>
        <span class="row">
          <button
            class={made ? '' : 'primary'}
            name="kind"
            value="calibrate"
            disabled={run.isBusy || Boolean(shortfall)}
          >
            Calibrate
          </button>
          <button name="kind" value="train" disabled={run.isBusy || Boolean(shortfallOf(ofSense))}>
            Train
          </button>
        </span>
      </form>
      {shortfall && <p class="faint">{shortfall}</p>}
      {found?.report.fast && (
        <p class="notice">
          Fast groups rest mostly on sentence vectors, which learn nothing here. Move their threshold instead.
        </p>
      )}
      <JobProgress run={run} />
      {made && <Outcome made={made} base={base} session={session} onDismiss={() => setMade(undefined)} />}
    </section>
  );
}
