// Nearest neighbours by products of blocks of vectors, which any worker can take. A large search is partitioned first.
import { floatsOf } from '@samesay/math';
import { mapInOrder, pace } from '@samesay/system';
import { groupBy } from '../group-by';
import type { MatchingRun } from '../plan';
import { LevelMatrix } from './level-matrix';
import { Shortlists } from './shortlists';

type Sides<Each> = Record<'queries' | 'targets', Each>;

/** Rows of the two matrices. Each of its queries is compared with each of its targets. */
type Cell = Sides<number[]>;

export type SearchRun = Pick<MatchingRun, 'reader' | 'signal' | 'onProgress'> & {
  plan: Pick<MatchingRun['plan'], 'vectorModel'>;
};

interface Wanted {
  count: number;
  /** Only close neighbours count, which lie in fewer cells. */
  areClose: boolean;
}

/** A search is exact unless both its sides have more rows than this. */
export const EXACT_ROWS = 32_768;
// Past that, the targets are clustered into cells of about this size, and a query is compared with its nearest few.
const CELL_ROWS = 2048;
const PROBES = { close: 8, any: 24 };
const SAMPLED_A_CELL = 64;
const CLUSTERING_ROUNDS = 4;
// A block's vectors, and its neighbours, come to a few megabytes.
const BLOCK_ROWS = 8192;
const BLOCK_NEIGHBOURS: number = 2 ** 19;
// A smaller block is done here sooner than it is sent.
const LEAST_SENT_PRODUCTS = 1024;

const rowsUpTo = (length: number): number[] => Array.from({ length }, (_, row) => row);

/** Into the fewest parts of at most `most`, of nearly one size. */
function* partsOf(rows: number[], most: number): Iterable<number[]> {
  const size = Math.ceil(rows.length / Math.ceil(rows.length / most));
  for (let first = 0; first < rows.length; first += size) yield rows.slice(first, first + size);
}

function* blocksOf(cells: Cell[], count: number): Iterable<Cell> {
  for (const cell of cells)
    for (const targets of partsOf(cell.targets, BLOCK_ROWS))
      for (const queries of partsOf(cell.queries, Math.min(BLOCK_ROWS, Math.ceil(BLOCK_NEIGHBOURS / count))))
        yield { queries, targets };
}

const productsIn = ({ queries, targets }: Cell): number => queries.length * targets.length;

function cosineOf(x: Int8Array, y: Int8Array): number {
  let [xy, xx, yy] = [0, 0, 0];
  for (let at = 0; at < x.length; at++) {
    xy += x[at] * y[at];
    xx += x[at] * x[at];
    yy += y[at] * y[at];
  }
  return Math.fround(xy / Math.sqrt(xx * yy || 1));
}

async function searchCells(
  matrices: Sides<LevelMatrix>,
  cells: Cell[],
  most: number,
  { reader, plan, signal }: SearchRun,
  onDone?: (products: number) => void,
): Promise<Shortlists> {
  const shortlists = new Shortlists(matrices.queries.rows, most);
  async function searchBlock({ queries, targets }: Cell): Promise<void> {
    const count = Math.min(most, targets.length);
    const block = { queries: matrices.queries.gather(queries), targets: matrices.targets.gather(targets) };
    const { width } = matrices.queries;
    const found = floatsOf(await reader.nearest({ ...block, width, count }, plan.vectorModel, { signal }));
    queries.forEach((query, place) => {
      for (let at = 2 * place * count; at < 2 * (place + 1) * count; at += 2)
        if (!shortlists.offer(query, targets[found[at]], found[at + 1])) break;
    });
  }
  function scanBlock({ queries, targets }: Cell): void {
    for (const query of queries)
      for (const target of targets)
        shortlists.offer(query, target, cosineOf(matrices.queries.row(query), matrices.targets.row(target)));
  }
  const search = async (block: Cell): Promise<number> => {
    await (productsIn(block) < LEAST_SENT_PRODUCTS ? scanBlock(block) : searchBlock(block));
    return productsIn(block);
  };
  let step = 0;
  for await (const products of mapInOrder(blocksOf(cells, most), reader.atOnce, search)) {
    onDone?.(products);
    await pace(++step, signal);
  }
  return shortlists;
}

/** For each centre, those of the rows that have it among their `count` nearest. */
async function assign(
  matrix: LevelMatrix,
  rows: number[],
  centres: LevelMatrix,
  count: number,
  run: SearchRun,
): Promise<number[][]> {
  const cell = { queries: rows, targets: rowsUpTo(centres.rows) };
  const nearest = await searchCells({ queries: matrix, targets: centres }, [cell], count, run);
  const members = cell.targets.map((): number[] => []);
  for (const row of rows) {
    for (const { key } of nearest.of(row)) members[key].push(row);
    await pace(row, run.signal);
  }
  return members;
}

/** Spherical k-means on an even sample, from evenly spaced rows. */
async function centresOf(matrix: LevelMatrix, rows: number[], run: SearchRun): Promise<LevelMatrix> {
  const centres = new LevelMatrix(Math.ceil(rows.length / CELL_ROWS), matrix.width);
  const size = centres.rows * SAMPLED_A_CELL;
  const sample = rowsUpTo(size).map((place) => rows[Math.floor((place * rows.length) / size)]);
  let members = rowsUpTo(centres.rows).map((centre) => [sample[centre * SAMPLED_A_CELL]]);
  for (let round = 0; round <= CLUSTERING_ROUNDS; round++) {
    if (round > 0) members = await assign(matrix, sample, centres, 1, run);
    for (const [centre, own] of members.entries()) {
      const sum = new Float32Array(matrix.width);
      for (const row of own) matrix.row(row).forEach((level, at) => (sum[at] += level));
      if (own.length > 0) centres.set(centre, sum);
    }
  }
  return centres;
}

async function partition(matrices: Sides<LevelMatrix>, whole: Cell, probes: number, run: SearchRun): Promise<Cell[]> {
  if (Math.min(whole.queries.length, whole.targets.length) <= EXACT_ROWS) return [whole];
  const centres = await centresOf(matrices.targets, whole.targets, run);
  const homes = await assign(matrices.targets, whole.targets, centres, 1, run);
  const visitors = await assign(matrices.queries, whole.queries, centres, probes, run);
  return homes.map((targets, centre) => ({ queries: visitors[centre], targets }));
}

export function byScope(items: { scope: string }[]): Map<string, number[]> {
  return groupBy(items.keys(), (item) => items[item].scope);
}

/** Each query's nearest targets of its own scope, by cosines that are good to about 0.005. */
export async function searchNearest(
  matrices: Sides<LevelMatrix>,
  scoped: Sides<{ scope: string }[]>,
  { count, areClose }: Wanted,
  run: SearchRun,
): Promise<Shortlists> {
  const [asking, held] = [byScope(scoped.queries), byScope(scoped.targets)];
  const [cells, probes] = [[] as Cell[], areClose ? PROBES.close : PROBES.any];
  for (const [scope, queries] of asking)
    cells.push(...(await partition(matrices, { queries, targets: held.get(scope) ?? [] }, probes, run)));

  const total = cells.reduce((sum, cell) => sum + productsIn(cell), 0);
  let done = 0;
  return searchCells(matrices, cells, count, run, (products) => {
    done += products;
    const { rows } = matrices.queries;
    run.onProgress({ phase: 'Finding candidates', done: Math.floor((rows * done) / total), total: rows });
  });
}
