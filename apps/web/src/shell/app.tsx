import type { VNode } from 'preact';
import { apiKey, setApiKey } from '../gateway/api-key';
import { call } from '../gateway/calls';
import { useLoaded } from '../gateway/use-task';
import { Problem } from '../parts/notices';
import { Banner } from './banner';
import { KeyForm } from './key-form';
import { Workspace } from './workspace';

/** The views, once the gateway has answered and accepted the key. */
export function App(): VNode {
  const { value: info, error, isBusy, reload } = useLoaded((signal) => call('gateway', 'info', {}, signal), []);
  const changeKey = (key: string): void => {
    setApiKey(key);
    reload();
  };
  if (info) return <Workspace key={info.tenant} info={info} onForgetKey={() => changeKey('')} />;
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
