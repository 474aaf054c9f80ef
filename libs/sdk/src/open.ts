import { disableTelemetry, foldersFor } from '@samesay/model';
import { SamesayError } from '@samesay/system';
import { check } from './arguments';
import { collectionMethods } from './collection';
import { duplicateMethods } from './duplicates';
import { labelMethods } from './labels';
import { pairMethods } from './pairs';
import type { OpenOptions, Samesay } from './samesay';
import { Session } from './session';
import { ThreadBackend } from './thread-backend';

async function openSession(options: OpenOptions): Promise<Session> {
  const { server, apiKey, ca, onProgress } = options;
  if (server) {
    const { remoteBackend } = await import('./remote-backend');
    return new Session(remoteBackend(server, options), options.model ?? '', false);
  }
  // Else an unset variable for the address would quietly download the models and run them here.
  if (apiKey || ca)
    throw new SamesayError('invalid-input', 'apiKey and ca are for a server. Give its address as the option server.');
  // Here, since it is simplest on the main thread.
  await disableTelemetry();
  const model = options.model ?? '';
  return new Session(new ThreadBackend(await foldersFor([model]), onProgress), model, true);
}

export async function open(options: OpenOptions = {}): Promise<Samesay> {
  check('open', { options });
  const session = await openSession(options);
  await session.backend.ask('info', { model: session.model }).catch(async (error: unknown) => {
    await session.close();
    throw error;
  });
  return {
    ...pairMethods(session),
    ...duplicateMethods(session),
    ...labelMethods(session),
    ...collectionMethods(session),
    close: () => session.close(),
  };
}
