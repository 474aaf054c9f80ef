import { AsyncLocalStorage } from 'node:async_hooks';

/** On whose behalf some work is done. It follows the work through awaits, and through calls to other services. */
export interface Caller {
  tenant: string;
  /** Work that nobody waits for, such as a job's. It yields to other calls. */
  isBulk: boolean;
}

export const DEFAULT_TENANT: string = 'default';

const ANYONE: Caller = { tenant: DEFAULT_TENANT, isBulk: false };
const callers: AsyncLocalStorage<Caller> = new AsyncLocalStorage();

export function currentCaller(): Caller {
  return callers.getStore() ?? ANYONE;
}

export function actingFor<Result>(caller: Caller, work: () => Result): Result {
  return callers.run(caller, work);
}
