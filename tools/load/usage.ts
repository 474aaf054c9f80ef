// What processes use, from Linux's /proc.
import { readFileSync } from 'node:fs';
import { descendantsOf, readProc } from '../benchmarks/bench';

const MS_PER_TICK: number = 10;

const sumOverTree = (pid: number, read: (pid: number) => number): number =>
  [pid, ...descendantsOf(pid)].reduce((sum, each) => sum + read(each), 0);

/** With the processes that it started, those that have ended too. */
export function cpuMs(pid: number): number {
  return sumOverTree(pid, (each) => {
    // User and system time, then the same for children that it has waited for.
    const ticks = readProc(`${each}/stat`).split(') ').at(-1)?.split(' ').slice(11, 15) ?? [];
    return MS_PER_TICK * ticks.reduce((sum, field) => sum + Number(field), 0);
  });
}

export function residentMiB(pid: number): number {
  return sumOverTree(pid, (each) => Number(/VmRSS:\s*(\d+)/.exec(readProc(`${each}/status`))?.[1] ?? 0) / 1024);
}

/** Prefixes for a command. The services share one core and k6 has another, so that neither takes from the other. */
export function corePrefixes(): Record<'services' | 'k6', string[]> {
  const cores = /Cpus_allowed_list:(.*)/.exec(readFileSync('/proc/self/status', 'utf8'))?.[1].match(/\d+/g) ?? [];
  return { services: ['taskset', '-c', `${cores[0]}`], k6: ['taskset', '-c', `${cores.at(-1)}`] };
}
