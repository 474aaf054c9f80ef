import type { VNode } from 'preact';
import { CompareView } from '../compare/compare-view';
import { DuplicatesView } from '../duplicates/duplicates-view';
import { useDedupe } from '../duplicates/use-dedupe';
import { apiKey } from '../gateway/api-key';
import { JobsView } from '../jobs/jobs-view';
import { ModelsView } from '../models/models-view';
import type { Label } from '../review/labels';
import { ReviewView } from '../review/review-view';
import { Banner } from './banner';
import { shortName, useSession, type Info, type Session } from './session';
import { useStored } from './use-stored';
import { VIEWS, linkTo, useView } from './use-view';

function ModelChoice({ session: { model, defaultModel, registry, chooseModel } }: { session: Session }): VNode {
  const names = new Set(['', ...(registry.value?.aliases ?? []).map(({ name }) => name), model]);
  return (
    <label class="inline">
      Model
      <select value={model} onChange={({ currentTarget }) => chooseModel(currentTarget.value)}>
        {[...names].map((name) => (
          <option key={name} value={name}>
            {shortName(name) || `${shortName(defaultModel)} (default)`}
          </option>
        ))}
      </select>
    </label>
  );
}

export function Workspace({ info, onForgetKey }: { info: Info; onForgetKey(): void }): VNode {
  const view = useView();
  const session = useSession(info);
  const labels = useStored<Label[]>(session.tenant, 'labels', []);
  const dedupe = useDedupe(session, labels.value);
  return (
    <>
      <Banner>
        <nav aria-label="Views">
          {VIEWS.map((name) => (
            <a key={name} href={linkTo(name)} aria-current={name === view ? 'page' : undefined}>
              {name}
            </a>
          ))}
        </nav>
        <div class="row">
          <ModelChoice session={session} />
          {apiKey() && <button onClick={onForgetKey}>Forget key</button>}
        </div>
      </Banner>
      {/* The first three stay while hidden, so that their texts, files and running jobs do. */}
      <main>
        <div class="stack" hidden={view !== 'Compare'}>
          <CompareView session={session} />
        </div>
        <div class="stack" hidden={view !== 'Duplicates'}>
          <DuplicatesView session={session} dedupe={dedupe} />
        </div>
        <div class="stack" hidden={view !== 'Review'}>
          <ReviewView session={session} dedupe={dedupe} labels={labels} isShown={view === 'Review'} />
        </div>
        <div class="stack" hidden={view !== 'Jobs' && view !== 'Models'}>
          {view === 'Jobs' && <JobsView onOpen={dedupe.open} />}
          {view === 'Models' && <ModelsView session={session} />}
        </div>
      </main>
    </>
  );
}
