import fc from 'fast-check';
import { expect, it } from 'vitest';
import { locate, regroup, RowFinder } from './decisions';
import { groupBy } from './group-by';

/** Rows of an id, a title and a body. */
function finderOf(cells: string[][], compared = ['title'], scopes: string[] = []) {
  const cellsOf = (name) => {
    const column = ['id', 'title', 'body'].indexOf(name);
    return column < 0 ? undefined : cells.map((row) => row[column]);
  };
  const written = (row) => compared.map((name) => cellsOf(name)[row].toLowerCase()).join('\n\n');
  const rows = cells.map(([id], row) => ({ id, written: written(row), scope: scopes[row] }));
  return new RowFinder(rows, compared, cellsOf);
}

/** Each with its kept row first. */
function groupsOf(finder, links: number[][], decisions) {
  const merges = links.map(([a, b, level]) => ({ a, b, level }));
  const { groups, prefer } = regroup(finder.rows, merges, locate(decisions, finder));
  const all = [...groupBy([...finder.rows.keys()], (row) => groups.rootOf(row)).values()];
  return all.filter(({ length }) => length > 1).map((rows) => rows.sort(prefer));
}

const letters = (text: string, scopes?: string[]) =>
  finderOf(
    [...text].map((title, row) => [`#${row}`, title]),
    ['title'],
    scopes,
  );
const different = (a, b, more = {}) => ({ a, b, same: false, ...more });
const same = (a, b, more = {}) => ({ a, b, same: true, ...more });

it('holds a group together when the row that linked it leaves', () => {
  const chain = [
    [0, 1, 0.9],
    [1, 2, 0.8],
  ];
  expect(groupsOf(letters('ABC'), chain, [different('B', 'A'), different('B', 'C')])).toEqual([[0, 2]]);
});

it('joins rows that have no link, with their copies, and only within a scope', () => {
  expect(groupsOf(letters('ABA'), [[0, 2, 1]], [same('B', 'A'), same('A', 'absent')])).toEqual([[0, 1, 2]]);
  expect(groupsOf(letters('ABA', ['x', 'y', 'y']), [], [same('A', 'B')])).toEqual([[1, 2]]);
});

it('splits one exact copy from the others by its id, and all of them if no row has that id', () => {
  const copies = [
    [0, 1, 1],
    [0, 2, 1],
  ];
  expect(groupsOf(letters('AAA'), copies, [different('A', 'A', { aId: '#0' })])).toEqual([[1, 2]]);
  expect(groupsOf(letters('AAA'), copies, [different('A', 'A', { aId: 'T-1' })])).toEqual([]);
});

it('keeps the row that was chosen last', () => {
  const keep = (a, b, aId?) => same(a, b, { keepsA: true, aId });
  const links = [
    [2, 3, 1],
    [0, 1, 0.9],
    [1, 2, 0.8],
  ];
  expect(groupsOf(letters('ABCC'), links, [keep('B', 'A')])[0][0]).toBe(1);
  expect(groupsOf(letters('ABCC'), links, [keep('B', 'A'), keep('C', 'B', '#3')])[0][0]).toBe(3);
});

it('finds its rows whichever columns are compared, but does not stretch a "same" over other texts', () => {
  const cells = [
    ['1', 'Crash', 'On save'],
    ['2', 'Crash', 'On\r\nload'],
    ['3', 'Hang', 'On save'],
  ];
  const onBoth = different('Crash\n\nOn save', 'Crash\n\nOn\nload', { columns: ['title', 'body'] });
  expect(groupsOf(finderOf(cells), [[0, 1, 1]], [onBoth])).toEqual([]);
  const onTitles = same('Crash', 'Hang', { columns: ['title'] });
  expect(groupsOf(finderOf(cells.slice(1), ['body']), [], [onTitles])).toEqual([[0, 1]]);
  expect(groupsOf(finderOf(cells, ['title', 'body']), [], [onTitles])).toEqual([]);
});

it('never groups two texts that were called different, nor two that nobody joined', () => {
  const pair = fc.tuple(fc.nat(7), fc.nat(7)).filter(([a, b]) => a !== b);
  const pairs = fc.array(pair, { maxLength: 8 });
  const property = fc.property(pairs, pairs, pairs, (links, accepted, refused) => {
    const finder = letters('01234567');
    const merges = links.map(([a, b]) => [a, b, 0.5]);
    const [joined, split] = [
      accepted.map(([a, b]) => same(`${a}`, `${b}`)),
      refused.map(([a, b]) => different(`${a}`, `${b}`)),
    ];
    const [before, after] = [groupsOf(finder, merges, joined), groupsOf(finder, merges, [...joined, ...split])];
    const isIn = (groups, rows) => groups.some((group) => rows.every((row) => group.includes(row)));
    return refused.every((rows) => !isIn(after, rows)) && after.every((rows) => isIn(before, rows));
  });
  fc.assert(property, { seed: 1 });
});
