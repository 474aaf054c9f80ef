import { execFile, spawn } from 'node:child_process';
import { rmSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Socket } from 'node:net';
import { basename, resolve } from 'node:path';
import { promisify } from 'node:util';
import which from 'which';
import { SamesayError } from './errors';

export interface RunOptions {
  cwd?: string;
  /** Added to this process's environment. */
  env?: NodeJS.ProcessEnv;
}

const TAIL_CHARACTERS = 1500;

/** Runs a program with no shell and returns its stdout. A failure carries the end of both of its outputs. */
export async function run(command: string, args: string[], options: RunOptions = {}): Promise<string> {
  const { execa } = await import('execa');
  const { failed, exitCode, signal, stdout, all, originalMessage } = await execa(command, args, {
    ...options,
    stdin: 'ignore',
    all: true,
    stripFinalNewline: false,
    reject: false,
  });
  if (!failed) return stdout;
  if (exitCode === undefined && !signal) {
    throw new SamesayError('unavailable', `Cannot run ${command}: ${originalMessage}. Install it, or put it on PATH.`);
  }
  const ending = signal ? `was stopped by ${signal}` : `exited with code ${exitCode}`;
  throw new SamesayError('unavailable', `${basename(command)} ${ending}:\n${all.slice(-TAIL_CHARACTERS).trim()}`);
}

/** As `run`, for the checks at a command's start, which cannot wait for execa to load. */
export async function outputOf(command: string, ...args: string[]): Promise<string> {
  const { stdout } = await promisify(execFile)(command, args);
  return stdout;
}

/** `word` is on the process's command line, and tells it from a stranger that has come by the same pid. */
export async function isRunning(pid: number, word: string): Promise<boolean> {
  const commandLine =
    process.platform === 'linux'
      ? readFile(`/proc/${pid}/cmdline`, 'utf8')
      : outputOf('ps', '-ww', '-o', 'args=', '-p', `${pid}`);
  return (await commandLine.catch(() => '')).includes(word);
}

/** The executable of this name on PATH, or at this path. */
export function findOnPath(name: string): string | undefined {
  // A bare name comes of an empty entry in PATH, and would be a file of the current folder.
  const found = which.sync(name, { all: true, nothrow: true })?.find((path) => path.includes('/'));
  return found && resolve(found);
}

/**
 * Runs a command once this process or thread has ended, even by SIGKILL: a shell waits on a pipe, which the kernel
 * then closes. The returned function calls it off.
 */
export function runAfterExit(command: string, args: string[]): () => void {
  // Detached, so that a signal to this process's group spares it.
  const shell = spawn('/bin/sh', ['-c', 'read -r line || exec "$@"', 'samesay', command, ...args], {
    cwd: '/',
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // Tidying up is not worth failing the work for.
  shell.on('error', () => undefined).unref();
  (shell.stdin as Socket | undefined)?.unref();
  return () => void (shell.pid && shell.kill('SIGKILL'));
}

/** They share one listener, since Node prints a warning at the eleventh. */
const removals: Set<() => void> = new Set();
const removeAll = (): void => removals.forEach((remove) => remove());

/** Removes a file or folder when this process ends, however it does. The returned function removes it now. */
export function removeAtExit(path: string): () => void {
  const callOff = runAfterExit('/bin/rm', ['-rf', resolve(path)]);
  const remove = (): void => {
    removals.delete(remove);
    if (removals.size === 0) process.off('exit', removeAll);
    rmSync(path, { recursive: true, force: true });
    callOff();
  };
  if (removals.size === 0) process.on('exit', removeAll);
  removals.add(remove);
  return remove;
}
