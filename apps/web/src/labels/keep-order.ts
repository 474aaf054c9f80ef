// A group keeps the row of its newest "keep" label, and a label that is put back becomes the newest.
import type { Label, NewLabel } from './use-labels';

/** These texts, and those that a chain of "same" joins to them. */
function joinedTo(texts: string[], labels: Label[]): Set<string> {
  const partners = new Map<string, string[]>();
  for (const { a, b } of labels.filter(({ same }) => same)) {
    partners.set(a, [...(partners.get(a) ?? []), b]);
    partners.set(b, [...(partners.get(b) ?? []), a]);
  }
  const joined = new Set(texts);
  for (const text of joined) for (const partner of partners.get(text) ?? []) joined.add(partner);
  return joined;
}

/**
 * What to write so that `restored` rank as they did in `before`, which is oldest first: them and the later "keep" labels
 * of their groups, in the old order.
 */
export function inFormerOrder(restored: NewLabel[], before: Label[]): NewLabel[] {
  const byId = new Map(restored.map((label) => [label.id, label]));
  const first = before.findIndex(({ id, keepsA }) => keepsA && byId.has(id));
  if (first < 0) return restored;
  const texts = restored.filter(({ keepsA }) => keepsA).map(({ a }) => a);
  const joined = joinedTo(texts, before);
  return before.flatMap((label, place) => {
    const isLaterKeep = place > first && label.keepsA && joined.has(label.a);
    return byId.get(label.id) ?? (isLaterKeep ? { ...label } : []);
  });
}
