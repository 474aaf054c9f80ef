import { mkdir, mkdtemp, rm } from 'node:fs/promises';
import { basename } from 'node:path';
import { calibrateModel, readLabels } from '@samesay/handlers-trainer';
import { locateModel, readModel, type ThresholdGoal } from '@samesay/models';
import { homePath } from '@samesay/provision';
import { modelName, withGateway } from '../connections/gateway';
import type { CommonFlags, TableFlags } from '../flags';
import { print } from '../terminal/output';
import { note, showCount } from '../terminal/progress';
import { describeModelReport } from '../terminal/scores';

type Flags = CommonFlags & TableFlags & ThresholdGoal & { model?: string; out?: string; conflicts?: 'refuse' | 'drop' };

export async function calibrate(file: string, flags: Flags): Promise<void> {
  const labels = await readLabels(file, flags, note);
  const name = modelName(flags.model, flags);
  await mkdir(homePath('downloads'), { recursive: true });
  const copy = await mkdtemp(homePath('downloads', 'model-'));

  const { out, report } = await withGateway(flags, [name], async (gateway) => {
    const info = await gateway.info({ model: name });
    if (flags.server) await (await import('./registry-models')).download(info.modelHash, copy, flags);
    const model = await readModel(flags.server ? copy : await locateModel(name));
    const request = {
      model,
      labels,
      conflicts: flags.conflicts ?? 'refuse',
      goal: flags,
      out: flags.out ?? `${basename(info.model)}-calibrated`,
    };
    return {
      out: request.out,
      report: await calibrateModel(request, gateway, { onProgress: showCount, onNote: note }),
    };
  }).finally(() => rm(copy, { recursive: true, force: true }));
  print(
    flags.json,
    { folder: out, ...report },
    () => `${describeModelReport(report)}\nWrote ${out}. Use it with --model ${out}`,
  );
}
