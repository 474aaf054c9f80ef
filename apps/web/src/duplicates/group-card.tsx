import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Member } from '@samesay/dedupe';
import { count, counted } from '@samesay/evaluation';
import type { Change } from '../labels/use-labels';
import { onOneClick } from '../parts/elements';
import { shownScore } from '../parts/wording';
import { keepThisOne, nameOf, notADuplicate } from './corrections';
import { RowText } from './row-card';
import type { Found } from './use-dedupe';

export interface ListedGroup {
  /** As in the download. A row that is in no group has none. */
  number?: number;
  members: Member[];
}

interface Props extends ListedGroup {
  found: Found;
  phrase: string;
  isMatch(row: number): boolean;
  onChange(change: Change): void;
  /** Starts a merge, or ends one here. */
  merging: { name: string; isPrimary: boolean; act(): void };
}

const FIRST_ROWS = 5;
const MORE_ROWS = 50;

export function GroupCard({ found, number, members, phrase, isMatch, onChange, merging }: Props): VNode {
  const { rows, finder } = found.result;
  const [most, setMost] = useState(FIRST_ROWS);
  const [kept, ...others] = members;
  const group = members.map(({ row }) => row);
  // The least sure come first, since they are the ones to check.
  const ordered = others.toSorted(
    (x, y) => Number(isMatch(y.row)) - Number(isMatch(x.row)) || x.probability - y.probability,
  );
  const groundOf = ({ row, probability }: Member): string => {
    if (finder.ownText(row) === finder.ownText(kept.row)) return 'exact copy';
    const isDecided = found.decided.some(({ decision, a, b }) => decision.same && [...a, ...b].includes(row));
    return probability === 1 && isDecided ? 'decided' : `score ${shownScore(probability)}`;
  };
  const title = number ? `Group ${number}` : nameOf(found, kept.row);
  return (
    <article class="card group" aria-label={title}>
      <div class="spread">
        <h3>
          {number ? title : 'In no group'} <small>{number ? counted(members.length, 'row') : 'it will be kept'}</small>
        </h3>
        <button class={merging.isPrimary ? 'small primary' : 'small'} onClick={onOneClick(merging.act)}>
          {merging.name}
        </button>
      </div>
      <ul class="plain">
        {[kept, ...ordered].slice(0, most).map((member) => {
          const [{ row }, isKept] = [member, member === kept];
          return (
            <li key={row} class={isKept ? 'ticket kept' : 'ticket'} aria-label={nameOf(found, row)}>
              <div class="spread">
                <span class="row">
                  <bdi class="text id">{nameOf(found, row)}</bdi>
                  <span class={isKept ? 'chip good' : 'chip'}>{isKept ? 'kept' : groundOf(member)}</span>
                </span>
                <span class="row" hidden={!number}>
                  {!isKept && (
                    <button class="small" onClick={onOneClick(() => onChange(keepThisOne(found, group, row)))}>
                      Keep this one
                    </button>
                  )}
                  {(!isKept || others.length > 1) && (
                    <button class="small" onClick={onOneClick(() => onChange(notADuplicate(found, group, row)))}>
                      Not a duplicate
                    </button>
                  )}
                </span>
              </div>
              <RowText fields={rows[row].fields} others={isKept ? undefined : rows[kept.row].fields} phrase={phrase} />
            </li>
          );
        })}
      </ul>
      {members.length > FIRST_ROWS && (
        <button class="link" onClick={() => setMost(members.length > most ? most + MORE_ROWS : FIRST_ROWS)}>
          {members.length > most ? `Show ${count(Math.min(members.length - most, MORE_ROWS))} more` : 'Show fewer'}
        </button>
      )}
    </article>
  );
}
