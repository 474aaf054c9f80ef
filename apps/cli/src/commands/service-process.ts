import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { SamesayError } from '@samesay/errors';
import { packagePath } from '@samesay/provision';
import type { ServiceAddresses, ServiceName } from '@samesay/service';
import { note } from '../terminal/progress';

const RESTART_MS: Record<'first' | 'longest', number> = { first: 250, longest: 10_000 };
const BAD_SETTING: number = 2;

const portOf = (address: string | undefined): string => address?.split(':').at(-1) ?? '0';

/** One service as a child process, started again on the same ports if it dies. */
export class ServiceProcess {
  private child?: ChildProcess;
  private stopping: boolean = false;

  constructor(
    readonly name: ServiceName,
    private settings: NodeJS.ProcessEnv,
  ) {}

  get pid(): number | undefined {
    return this.child?.pid;
  }

  start(): Promise<ServiceAddresses> {
    const env = { ...process.env, ...this.settings };
    // Detached, so that Ctrl-C reaches only the parent, which stops the services in order.
    const child = (this.child = fork(packagePath('dist', `${this.name}.js`), {
      env,
      execArgv: [],
      detached: true,
      stdio: ['ignore', 2, 2, 'ipc'],
    }));
    return new Promise((resolve, reject) => {
      child.once('error', reject);
      child.once('exit', (code) =>
        reject(
          new SamesayError(
            code === BAD_SETTING ? 'invalid-input' : 'unavailable',
            `The ${this.name} did not start. Its reason is above.`,
          ),
        ),
      );
      child.once('message', (addresses: ServiceAddresses) => {
        this.settings = {
          ...this.settings,
          SAMESAY_PORT: portOf(addresses.address),
          SAMESAY_METRICS_PORT: portOf(addresses.metricsAddress),
        };
        child.once('exit', () => void this.restart());
        resolve(addresses);
      });
    });
  }

  async stop(): Promise<void> {
    this.stopping = true;
    const { child } = this;
    if (child?.exitCode === null && child.signalCode === null && child.kill('SIGTERM')) await once(child, 'exit');
  }

  private async restart(): Promise<void> {
    for (let pause = RESTART_MS.first; !this.stopping; pause = Math.min(2 * pause, RESTART_MS.longest)) {
      note(`The ${this.name} stopped. Starting it again.`);
      await sleep(pause, undefined, { ref: false });
      if (this.stopping || (await this.start().catch(() => undefined))) return;
    }
  }
}
