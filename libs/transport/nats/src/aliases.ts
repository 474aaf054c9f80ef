import { isModelHash } from '@samesay/model';
import type { Alias } from '@samesay/proto';
import { SamesayError } from '@samesay/system';
import { LRUCache } from 'lru-cache';
import { isOutage, type Nats } from './nats';
import { Records } from './records';
import { isName, keyOf, memoryKey, NAME_RULE } from './stored';

const MAX_HISTORY = 100;
const MAX_REMEMBERED = 10_000;
/** How long a compare call waits for a server that is connected but silent. */
const ANSWER_TIMEOUT_MS = 1000;

export function checkAliasName(name: string): void {
  if (!isName(name)) throw new SamesayError('invalid-input', `"${name}" cannot be an alias. ${NAME_RULE}`);
}

function noSuchAlias(name: string): never {
  throw new SamesayError('not-found', `There is no alias "${name}". \`samesay models list\` shows the aliases.`);
}

/** The record under a removed model's hash points at nothing. Its key has a dot, so it is not listed. */
const REMOVED = '';
const keyFor = (name: string): string => (isModelHash(name) ? `${name}.removed` : keyOf(name));

export class Aliases {
  /** Absence is remembered too, since the name of a preset is looked up as an alias first. */
  private readonly lastKnown: LRUCache<string, { hash?: string }> = new LRUCache({ max: MAX_REMEMBERED });
  private isSilent: boolean = false;

  private constructor(
    private readonly nats: Nats,
    private readonly records: Records<Alias>,
  ) {}

  static async open(nats: Nats): Promise<Aliases> {
    const records = await Records.open<Alias>(nats, 'samesay-aliases');
    const aliases = new Aliases(nats, records);
    await records.visitEveryTenant((alias) => void aliases.remember(alias.name, alias));
    return aliases;
  }

  async list(): Promise<Alias[]> {
    return (await this.records.all()).sort((a, b) => (a.name < b.name ? -1 : 1));
  }

  /** The hash need not be in the registry: it may be a preset's. */
  async set(name: string, modelHash: string): Promise<Alias> {
    if (!isModelHash(modelHash)) {
      throw new SamesayError('invalid-input', `"${modelHash}" is not a model's hash. Give all 64 hex digits.`);
    }
    return this.change(name, (alias) => {
      if (alias?.modelHash === modelHash) return alias;
      return { name, modelHash, history: alias ? [alias.modelHash, ...alias.history].slice(0, MAX_HISTORY) : [] };
    });
  }

  /** Each call goes one step further back. */
  rollBack(name: string): Promise<Alias> {
    return this.change(name, (alias = noSuchAlias(name)) => {
      const [modelHash, ...history] = alias.history;
      if (modelHash) return { name, modelHash, history };
      throw new SamesayError('invalid-input', `The alias "${name}" has no earlier model. Set it to the one you want.`);
    });
  }

  async remove(name: string): Promise<void> {
    await this.change(name, (alias) => (alias ? undefined : noSuchAlias(name)));
  }

  /** So that no roll-back leads to a model that is gone. */
  async forget(name: string, hash: string): Promise<void> {
    await this.change(name, (alias) => alias && { ...alias, history: alias.history.filter((each) => each !== hash) });
  }

  async setRemoved(hash: string, isRemoved: boolean): Promise<void> {
    const record = isRemoved ? { name: hash, modelHash: REMOVED, history: [] } : undefined;
    this.remember(hash, await this.records.change(keyFor(hash), () => record));
  }

  /** While NATS is down, a model that was never seen to be removed is taken to be there. */
  async isRemoved(hash: string): Promise<boolean> {
    const found = await this.read(hash).catch((error: unknown) =>
      isOutage(error) ? undefined : Promise.reject(error),
    );
    return found === REMOVED;
  }

  /**
   * The hash that the alias points at now; undefined for any name that is no alias.
   * While NATS is down it gives the last known answer, and fails as unavailable only for a name never seen.
   */
  async resolve(name: string): Promise<string | undefined> {
    return isName(name) ? this.read(name) : undefined;
  }

  private async read(name: string): Promise<string | undefined> {
    const known = this.lastKnown.get(memoryKey(name));
    if (known && this.isSilent) return known.hash;
    const read = this.records.get(keyFor(name)).then((alias) => this.remember(name, alias)?.modelHash);
    if (!known) return read;

    return new Promise((resolve, reject) => {
      let isAnswered = false;
      const useKnown = (): void => resolve((this.lastKnown.get(memoryKey(name)) ?? known).hash);
      const giveUp = (): void => {
        if (isAnswered) return;
        this.noteSilence();
        useKnown();
      };
      // After a blocked event loop, timers run before the sockets are read. The extra turn lets the answer in first.
      const timer = setTimeout(() => setImmediate(giveUp), ANSWER_TIMEOUT_MS);
      void read
        .then(resolve, (error: unknown) => (isOutage(error) ? useKnown() : reject(error)))
        .finally(() => {
          isAnswered = true;
          clearTimeout(timer);
        });
    });
  }

  /** Spares later calls the wait, until the server answers a ping or the connection drops. */
  private noteSilence(): void {
    if (this.isSilent) return;
    this.isSilent = true;
    const end = (): void => void (this.isSilent = false);
    this.nats.connection.flush().then(end, end);
  }

  private async change<Next extends Alias | undefined>(name: string, edit: (alias?: Alias) => Next): Promise<Next> {
    checkAliasName(name);
    return this.remember(name, await this.records.change(keyOf(name), edit));
  }

  private remember<Known extends Alias | undefined>(name: string, alias: Known): Known {
    this.lastKnown.set(memoryKey(name), { hash: alias?.modelHash });
    return alias;
  }
}
