// What "not a duplicate", "keep this one" and "merge" mean as labels.
import { counted } from '@samesay/evaluation';
import { cellText } from '@samesay/tables';
import type { Change, NewLabel } from '../labels/use-labels';
import type { Found } from './use-dedupe';

type Context = Pick<Found, 'result' | 'decided'> & { report: Pick<Found['report'], 'sense'> };

export const nameOf = ({ result }: Pick<Found, 'result'>, row: number): string => cellText(result.rows[row].id);

export function labelOn({ result: { finder }, report }: Context, a: number, b: number, same: boolean): NewLabel {
  return { a: finder.ownText(a), b: finder.ownText(b), same, columns: finder.compared, sense: report.sense };
}

/** People correct only what the model got wrong, so these labels are no fair sample for a calibration. */
const correction = (...of: Parameters<typeof labelOn>): NewLabel => ({ ...labelOn(...of), sampleWeight: 0 });

/** `group` starts with its kept row. The row leaves with its exact copies, unless they are what it is to leave. */
export function notADuplicate(found: Context, group: number[], row: number): Change {
  const textOf = (member: number): string => found.result.finder.ownText(member);
  const others = group.filter((member) => member !== row);
  const leavesAlone = row === group[0] ? others.every((other) => textOf(other) === textOf(row)) : textOf(row) === textOf(group[0]);
  const staying = leavesAlone ? others : others.filter((other) => textOf(other) !== textOf(row));
  const aId = leavesAlone ? nameOf(found, row) : undefined;
  const distinct = [...new Map(staying.map((other) => [textOf(other), other])).values()];
  const rest = staying.length > 1 ? ` or ${counted(staying.length - 1, 'other row')}` : '';
  return {
    description: `${nameOf(found, row)} is not a duplicate of ${nameOf(found, staying[0])}${rest}.`,
    set: distinct.map((other) => ({ ...correction(found, row, other, false), aId })),
  };
}

export function keepThisOne(found: Context, group: number[], row: number): Change {
  const label = correction(found, row, group[0], true);
  const hasCopy = group.some((other) => other !== row && found.result.finder.ownText(other) === label.a);
  return {
    description: `${nameOf(found, row)} is kept in place of ${nameOf(found, group[0])}.`,
    set: [{ ...label, keepsA: true, aId: hasCopy ? nameOf(found, row) : undefined }],
  };
}

/** It takes back any "different" between the two, which would win over it. */
export function merge(found: Context, source: number[], target: number[]): Change {
  const [from, to] = [new Set(source), new Set(target)];
  const joins = (a: number[], b: number[]): boolean => a.some((row) => from.has(row)) && b.some((row) => to.has(row));
  const contrary = found.decided.filter(({ decision, a, b }) => !decision.same && (joins(a, b) || joins(b, a)));
  const label = correction(found, source[0], target[0], true);
  return {
    description: `${nameOf(found, source[0])} and ${nameOf(found, target[0])} are merged.`,
    set: label.a === label.b ? [] : [label],
    remove: contrary.map(({ decision }) => decision),
  };
}
