import type { Command } from 'commander';

export function addAugmentationCommands(_program: Command): void {}

export function addAugmentationJobs(
  _submitting: (usage: string, description: string, example: string) => Command,
): void {}
