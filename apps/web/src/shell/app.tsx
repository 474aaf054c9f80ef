import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { CompareView } from '../compare/compare-view';
import { DuplicatesView } from '../duplicates/duplicates-view';
import { useDedupe } from '../duplicates/use-dedupe';
import { apiKey, setApiKey, call, refusals } from '../gateway/calls';
import { useLoaded } from '../gateway/tasks';
import { JobsView } from '../jobs/jobs-view';
import { BrowserLabels } from '../labels/label-notices';
import { useLabels } from '../labels/use-labels';
import { ModelsView } from '../models/models-view';
import { onSubmitted, Problem } from '../parts/elements';
import { ReviewView } from '../review/review-view';
import { linkTo, useView, VIEWS } from './address';
import { shortName, useSession, type Info, type Session } from './session';
import { clearTabStorage } from './storage';

/** The views, once the gateway has answered and accepted the key. */
export function App(): VNode {
  const { value: info, error, isBusy, reload } = useLoaded((signal) => call('gateway', 'info', {}, signal), []);
  const changeKey = (key: string): void => {
    setApiKey(key);
    reload();
  };
  useEffect(() => {
    // The key may have been revoked, or the gateway started again with keys.
    if (info) refusals.addEventListener('unauthenticated', reload, { once: true });
    return () => refusals.removeEventListener('unauthenticated', reload);
  }, [info]);
  if (info) return <Workspace key={info.tenant} info={info} onForgetKey={() => (clearTabStorage(), changeKey(''))} />;
  const needsKey = error && (error.kind === 'unauthenticated' || error.kind === 'permission-denied');
  return (
    <>
      <Banner />
      <main class="slim">
        <h1>{needsKey ? 'This gateway needs an API key' : error ? 'The gateway is not ready' : 'Connecting…'}</h1>
        {needsKey && <KeyForm onKey={changeKey} />}
        {!isBusy && (!needsKey || apiKey()) && <Problem error={error} onRetry={needsKey ? undefined : reload} />}
      </main>
    </>
  );
}

function Banner({ children }: { children?: ComponentChildren }): VNode {
  return (
    <header class="banner">
      <span class="brand">
        <img src="icon.svg" alt="" width={26} height={26} />
        samesay
      </span>
      {children}
    </header>
  );
}

function KeyForm({ onKey }: { onKey(key: string): void }): VNode {
  return (
    <form class="card stack" onSubmit={onSubmitted((fields) => onKey(String(fields.get('key')).trim()))}>
      <label class="field">
        API key
        <input name="key" type="password" required pattern="\s*[!-~]+\s*" autocomplete="off" autofocus />
      </label>
      <p class="faint">
        Whoever runs the gateway makes keys with <code>samesay keys</code>. Yours is kept until this tab closes.
      </p>
      <div>
        <button class="primary">Connect</button>
      </div>
    </form>
  );
}

function ModelChoice({
  session: { model, defaultModel, modelNames, registry, chooseModel },
}: {
  session: Session;
}): VNode {
  const others = modelNames.filter((name) => name !== defaultModel);
  const names = new Set(['', ...others, ...(registry.value?.aliases ?? []).map(({ name }) => name), model]);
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

function Workspace({ info, onForgetKey }: { info: Info; onForgetKey(): void }): VNode {
  const view = useView();
  const session = useSession(info);
  const labels = useLabels();
  const dedupe = useDedupe(session, labels);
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
      <main class="stack">
        <Problem error={session.modelError} />
        <BrowserLabels tenant={session.tenant} labels={labels} />
        <div class="stack" hidden={view !== 'Compare'}>
          <CompareView session={session} />
        </div>
        <div class="stack" hidden={view !== 'Duplicates'}>
          <DuplicatesView session={session} dedupe={dedupe} labels={labels} />
        </div>
        <div class="stack" hidden={view !== 'Review'}>
          <ReviewView session={session} dedupe={dedupe} labels={labels} isShown={view === 'Review'} />
        </div>
        <div class="stack" hidden={view !== 'Jobs' && view !== 'Models'}>
          {view === 'Jobs' && <JobsView />}
          {view === 'Models' && <ModelsView session={session} />}
        </div>
      </main>
    </>
  );
}
