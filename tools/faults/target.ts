import type { ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** A process that this tool has started. No other is ever signalled. */
export interface Target {
  name: string;
  /** Sends SIGKILL, and resolves once a new process has taken its place. */
  killAndRestart(downMs: number): Promise<void>;
}

/** Starts a process, and gives a promise that it is ready. */
type Launch = () => { child: ChildProcess; ready: Promise<unknown> };

const START_ATTEMPTS: number = 20;
const PAUSE_MS: number = 300;

const running: Set<ChildProcess> = new Set();
process.on('exit', () => running.forEach((child) => child.kill('SIGKILL')));
for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => process.exit(1));

/** A child that is restarted as a cluster would restart it, also when it ends at its start for want of NATS. */
export class ChildTarget implements Target {
  /** Ends that this tool did not cause, of a process that had been ready. */
  crashes: number = 0;
  private child?: ChildProcess;
  private starting?: Promise<void>;
  private isStopped: boolean = false;

  constructor(
    readonly name: string,
    private readonly launch: Launch,
  ) {}

  start(): Promise<void> {
    return (this.starting = this.launchUntilReady());
  }

  async killAndRestart(downMs: number): Promise<void> {
    await this.starting;
    await this.kill();
    await sleep(downMs);
    await this.start();
  }

  stop(): Promise<void> {
    this.isStopped = true;
    return this.kill();
  }

  private async kill(): Promise<void> {
    const { child } = this;
    this.child = undefined;
    if (child && running.has(child) && child.kill('SIGKILL')) await once(child, 'exit');
  }

  private afterEndOf(child: ChildProcess): void {
    if (this.child !== child) return;
    this.crashes++;
    this.start().catch(() => undefined);
  }

  private async launchUntilReady(): Promise<void> {
    for (let attempt = 0; attempt < START_ATTEMPTS; attempt++, await sleep(PAUSE_MS)) {
      if (this.isStopped) return;
      const { child, ready } = this.launch();
      running.add((this.child = child));
      const ended = once(child, 'exit').then(() => void running.delete(child));
      if (!(await Promise.race([ready.then(() => true), ended]))) continue;
      void ended.then(() => this.afterEndOf(child));
      return;
    }
    throw new Error(`The ${this.name} ended at each of ${START_ATTEMPTS} starts. See its log.`);
  }
}
