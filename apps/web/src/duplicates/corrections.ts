// What "not a duplicate", "keep this one" and "merge" mean as labels.
import { groupsAt } from '@samesay/dedupe';
import { counted } from '@samesay/evaluation';
import { cellText } from '@samesay/tables';
import { keyOf, type Change, type NewLabel } from '../labels/use-labels';
import type { Found } from './use-dedupe';

type Context = Pick<Found, 'result' | 'decided'> & { report: Pick<Found['report'], 'sense'> };

export const nameOf = ({ result }: Pick<Found, 'result'>, row: number): string => cellText(result.rows[row].id);

export function labelOn({ result: { finder }, report }: Context, a: number, b: number, same: boolean): NewLabel {
  return { a: finder.ownText(a), b: finder.ownText(b), same, columns: finder.compared, sense: report.sense };
}

/**
 * People correct only what the model got wrong, so these labels are no fair sample for a calibration. One that replaces
 * a reviewed pair's label takes over its weight.
 */
function correction(found: Context, a: number, b: number, same: boolean, aId?: string): NewLabel {
  const label = { ...labelOn(found, a, b, same), aId };
  const onRow = found.decided.filter((one) => one.a.includes(b) || one.b.includes(b));
  const replaced = onRow.find(({ decision }) => keyOf(decision) === keyOf(label))?.decision;
  return { ...label, sampleWeight: replaced && replaced.sense === label.sense ? replaced.sampleWeight : 0 };
}

/** The earlier decision that would keep two rows apart though they were called the same, if there is one. */
export function obstacleTo(found: Context & Pick<Found, 'threshold'>, a: number, b: number): string | undefined {
  const different = found.decided.filter(({ decision }) => !decision.same);
  if (different.length === 0) return undefined;
  const decided = [...found.decided, { decision: labelOn(found, a, b, true), a: [a], b: [b] }];
  const groups = groupsAt(found.result, found.threshold, decided).map((members) => members.map(({ row }) => row));
  const [ofA, ofB] = [a, b].map((row) => new Set(groups.find((group) => group.includes(row)) ?? [row]));
  if (ofA.has(b)) return undefined;
  for (const sides of different.flatMap((one) => [
    [one.a, one.b],
    [one.b, one.a],
  ])) {
    const [x, y] = [sides[0].find((row) => ofA.has(row)), sides[1].find((row) => ofB.has(row))];
    if (x !== undefined && y !== undefined) return `${nameOf(found, x)} was called different from ${nameOf(found, y)}`;
  }
  return undefined;
}

/** `group` starts with its kept row. The row leaves with its exact copies, unless they are what it is to leave. */
export function notADuplicate(found: Context, group: number[], row: number): Change {
  const textOf = (member: number): string => found.result.finder.ownText(member);
  const others = group.filter((member) => member !== row);
  const leavesAlone =
    row === group[0] ? others.every((other) => textOf(other) === textOf(row)) : textOf(row) === textOf(group[0]);
  const staying = leavesAlone ? others : others.filter((other) => textOf(other) !== textOf(row));
  const aId = leavesAlone ? nameOf(found, row) : undefined;
  const distinct = [...new Map(staying.map((other) => [textOf(other), other])).values()];
  const rest = staying.length > 1 ? ` or ${counted(staying.length - 1, 'other row')}` : '';
  return {
    description: `${nameOf(found, row)} is not a duplicate of ${nameOf(found, staying[0])}${rest}.`,
    set: distinct.map((other) => correction(found, row, other, false, aId)),
  };
}

export function keepThisOne(found: Context, group: number[], row: number): Change {
  const { finder } = found.result;
  const hasCopy = group.some((other) => other !== row && finder.ownText(other) === finder.ownText(row));
  const label = correction(found, row, group[0], true, hasCopy ? nameOf(found, row) : undefined);
  return {
    description: `${nameOf(found, row)} is kept in place of ${nameOf(found, group[0])}.`,
    set: [{ ...label, keepsA: true }],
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
