import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { groupsAt, type Member } from '@samesay/dedupe';
import { count, counted } from '@samesay/evaluation';
import { cellText } from '@samesay/tables';
import { LabelProblems, UndoBar } from '../labels/label-notices';
import type { Change, Labels } from '../labels/use-labels';
import { merge, nameOf } from './corrections';
import { GroupCard, type ListedGroup } from './group-card';
import type { Found } from './use-dedupe';

const GROUPS_PER_PAGE = 20;

const rowsOf = ({ members }: ListedGroup): number[] => members.map(({ row }) => row);
const weakestOf = (members: Member[]): number => members.reduce((least, one) => Math.min(least, one.probability), 1);

/** By each row, the group that it is in, or the row alone. */
function placesOf({ groups, result }: Found): ListedGroup[] {
  const places = result.rows.map((_, row): ListedGroup => ({ members: [{ row, probability: 1 }] }));
  for (const [index, members] of groups.entries()) {
    const group = { number: index + 1, members };
    for (const { row } of members) places[row] = group;
  }
  return places;
}

/** By each row, the place of the group that the model gave it. So a correction does not make its group jump. */
function ranksOf({ result, threshold }: Found, order: string): Map<number, number> {
  const groups = groupsAt(result, threshold, []);
  if (order === 'doubt') groups.sort((x, y) => weakestOf(x) - weakestOf(y));
  return new Map(groups.flatMap((members, rank) => members.map(({ row }) => [row, rank] as const)));
}

export function GroupList({ found, labels }: { found: Found; labels: Labels }): VNode {
  const { result, groups, threshold } = found;
  const [{ search, order, page: asked }, setBrowsing] = useState({ search: '', order: 'size', page: 0 });
  /** A row of the group that is to be merged with another. */
  const [mergedRow, setMergedRow] = useState<number>();
  const heading = useRef<HTMLHeadingElement>(null);
  const hasActed = useRef(false);
  const searchable = useMemo(
    () => result.rows.map(({ id, fields }) => [cellText(id), ...fields].join('\n').toLowerCase()),
    [result],
  );
  const phrase = search.trim().toLowerCase();
  const isMatch = (row: number): boolean => searchable[row].includes(phrase);
  const places = useMemo(() => placesOf(found), [found]);
  const ranks = useMemo(() => ranksOf(found, order), [result, threshold, order]);
  const source = mergedRow === undefined ? undefined : places[mergedRow];

  const listed = useMemo(() => {
    const rankOf = (group: ListedGroup): number =>
      rowsOf(group).reduce((least, row) => Math.min(least, ranks.get(row) ?? least), ranks.size);
    const sought = places.filter(({ number }, row) => (phrase ? isMatch(row) && !result.rows[row].error : number));
    const ranked = [...new Set(sought)].map((group) => ({ group, rank: group.number ? rankOf(group) : Infinity }));
    const inOrder = ranked.sort((x, y) => x.rank - y.rank).map(({ group }) => group);
    if (!source || phrase) return inOrder;
    // The likeliest partners come first: those that the model linked to it, under the threshold or against a decision.
    const near = result.links.flatMap(({ a, b }) =>
      places[a] === source ? places[b] : places[b] === source ? places[a] : [],
    );
    return [...new Set([source, ...near, ...inOrder])];
  }, [places, phrase, ranks, source]);
  const pages = Math.ceil(listed.length / GROUPS_PER_PAGE);
  const page = Math.max(Math.min(asked, pages - 1), 0);
  const turnTo = (next: number, sought: string = search): void => {
    setBrowsing({ search: sought, order, page: next });
    heading.current?.focus();
  };

  function onChange(change: Change): void {
    hasActed.current = true;
    void labels.change(change);
  }
  useEffect(() => {
    // The button that was pressed may have gone with its row.
    if (hasActed.current && document.activeElement === document.body) heading.current?.focus({ preventScroll: true });
    hasActed.current = false;
  }, [found]);

  function mergingOf(group: ListedGroup): Parameters<typeof GroupCard>[0]['merging'] {
    if (group === source) return { name: 'Cancel the merge', isPrimary: false, act: () => setMergedRow(undefined) };
    const act = (): void => {
      setMergedRow(source ? undefined : group.members[0].row);
      if (source) onChange(merge(found, rowsOf(source), rowsOf(group)));
      else turnTo(0, '');
    };
    return { name: source ? 'Merge here' : 'Merge with…', isPrimary: Boolean(source), act };
  }

  const alone = listed.filter(({ number }) => !number).length;
  return (
    <section class="stack" aria-label="Groups">
      <div class="spread">
        <h2 ref={heading} tabIndex={-1} aria-live="polite">
          {phrase ? `${count(listed.length - alone)} of ` : ''}
          {counted(groups.length, 'group')}
          {phrase && alone > 0 ? `, and ${counted(alone, 'row')} in none` : ''}
        </h2>
        <div class="row">
          <input
            type="search"
            aria-label="Search the groups"
            placeholder="Search texts and ids"
            value={search}
            onInput={({ currentTarget }) => setBrowsing({ search: currentTarget.value, order, page: 0 })}
          />
          <select
            aria-label="Order"
            value={order}
            onChange={({ currentTarget }) => setBrowsing({ search, order: currentTarget.value, page: 0 })}
          >
            <option value="size">Largest first</option>
            <option value="doubt">Least certain first</option>
          </select>
        </div>
      </div>
      {listed.length === 0 ? (
        <p class="notice">
          {phrase ? 'No row that was compared has that text or id.' : 'No two rows are duplicates at this threshold.'}
        </p>
      ) : (
        <p class="faint">
          <mark>Marked words</mark> differ from the kept row. Your corrections are saved on the server, for everyone.
        </p>
      )}
      {listed.slice(page * GROUPS_PER_PAGE, (page + 1) * GROUPS_PER_PAGE).map((group) => (
        <GroupCard
          key={rowsOf(group).reduce((x, y) => Math.min(x, y))}
          {...{ ...group, found, phrase, isMatch, onChange }}
          merging={mergingOf(group)}
        />
      ))}
      {pages > 1 && (
        <nav class="row centred" aria-label="Pages of groups">
          <button disabled={page === 0} onClick={() => turnTo(page - 1)}>
            Previous
          </button>
          <span>
            Page {count(page + 1)} of {count(pages)}
          </span>
          <button disabled={page === pages - 1} onClick={() => turnTo(page + 1)}>
            Next
          </button>
        </nav>
      )}
      <div class="docked">
        <LabelProblems labels={labels} />
        {source ? (
          <div class="notice spread" role="status">
            <p class="text">
              Choose what {nameOf(found, source.members[0].row)} is a duplicate of. Search to find any row.
            </p>
            <button onClick={() => setMergedRow(undefined)}>Cancel</button>
          </div>
        ) : (
          <UndoBar labels={labels} />
        )}
      </div>
    </section>
  );
}
