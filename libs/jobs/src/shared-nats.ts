import { RequestError } from '@nats-io/transport-node';
import { homePath, withLock } from '@samesay/provision';
import { connectNats, type Nats } from './nats';

const PRESENCE_SUBJECT: string = 'samesay.commands';

/** So that no command arrives between another's finding that it is alone and its stopping the server. */
const inTurn = <Result>(work: () => Promise<Result>): Promise<Result> => withLock(homePath('nats-commands'), work);

/** A listener that is too busy to answer is still there. */
function isAlone({ connection }: Nats): Promise<boolean> {
  return connection.request(PRESENCE_SUBJECT).then(
    () => false,
    (error: unknown) => error instanceof RequestError && error.isNoResponders(),
  );
}

/** For commands that may run side by side. The one that started the local server leaves it running for any other. */
export function shareNats(): Promise<{ nats: Nats; leave(): Promise<void> }> {
  return inTurn(async () => {
    const nats = await connectNats();
    const presence = nats.connection.subscribe(PRESENCE_SUBJECT, {
      callback: (error, question) => void (error ?? question.respond()),
    });
    await nats.ask(() => nats.connection.flush());
    const leave = async (): Promise<void> => {
      presence.unsubscribe();
      await (nats.startedServer && (await isAlone(nats)) ? nats.stop() : nats.close());
    };
    return { nats, leave: () => inTurn(leave) };
  });
}
