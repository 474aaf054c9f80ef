import type { Command } from 'commander';

export function addPropagationCommands(_program: Command): void {}

export function addPropagationJobs(
  _submitting: (usage: string, description: string, example: string) => Command,
): void {}
