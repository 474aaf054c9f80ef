// Exact nearest neighbours of one block of vectors in another, by the int8 kernel that also runs the networks.
import type { GraphWriter } from './onnx/graph-writer';
import type { Feeds, Outputs } from './onnx/session-pool';

/** Without VNNI, x86 adds two products in 16 bits, which levels up to this cannot overflow. */
export const LARGEST_VECTOR_LEVEL = 63;

/** Each matrix has a vector a row, in signed bytes. A vector's length does not count. */
export interface VectorBlock {
  queries: Uint8Array;
  targets: Uint8Array;
  width: number;
  /** At most the number of targets. */
  count: number;
}

const ZERO_LEVEL = 64;
// Sorting is slow beside a maximum, so it sees only the best of each group, and then the members of the best groups.
const GROUP = 16;
// Their products, as floats, still fit the processor's last cache.
const PRODUCTS_A_RUN: number = 2 ** 21;
const MOST_QUERIES_A_RUN = 1024;

/** Gives `neighbours`, as [queries, count, 2]: a target's row and its cosine, the nearest first. */
export function addNearestGraph(graph: GraphWriter): void {
  const perTarget = (name: string): string => graph.input(name, 'float32', ['targets']);
  const zero = graph.constant({ shape: [], data: Uint8Array.of(ZERO_LEVEL) });
  const queries = graph.op('Cast', [graph.input('queries', 'int8', ['queries', 'width'])], { to: 1 });
  const lengths = graph.op('Max', [graph.op('ReduceL2', [queries], { axes: [1] }), graph.scalar(1)]);
  const products = graph.op('com.microsoft.MatMulIntegerToFloat', [
    graph.op('QuantizeLinear', [queries, graph.scalar(1), zero]),
    graph.input('targets', 'int8', ['width', 'targets']),
    graph.scalar(1),
    perTarget('targetScales'),
    zero,
    '',
    perTarget('padding'),
  ]);
  const grouped = graph.op('Reshape', [products, graph.integers(0, GROUP, -1)]); // [queries, GROUP, groups]
  const best = graph.op('ReduceMax', [grouped], { axes: [1] });
  const [, groups] = graph.node('TopK', [best, graph.input('groupCount', 'int64', [1])], { sorted: 0 }, 2);
  const rows = graph.op('Add', [groups, graph.input('groupStarts', 'int64', [GROUP, 1])]);
  const shortlist = graph.op('Flatten', [rows]); // [queries, GROUP × groupCount]
  const pick = (values: string, places: string): string => graph.op('GatherElements', [values, places], { axis: 1 });
  const [scores, places] = graph.node('TopK', [pick(products, shortlist), graph.input('count', 'int64', [1])], {}, 2);
  const columns = [graph.op('Cast', [pick(shortlist, places)], { to: 1 }), graph.op('Div', [scores, lengths])].map(
    (column) => graph.op('Unsqueeze', [column, graph.integers(2)]),
  );
  graph.output('neighbours', graph.op('Concat', columns, { axis: 2 }));
}

const signed = ({ buffer, byteOffset, length }: Uint8Array): Int8Array => new Int8Array(buffer, byteOffset, length);
const integers = (shape: number[], values: number[]): Feeds[string] => ({
  shape,
  data: BigInt64Array.from(values, BigInt),
});

function targetFeeds({ targets, width, count }: VectorBlock): Feeds {
  const [levels, rows] = [signed(targets), targets.length / width];
  const groups = Math.ceil(rows / GROUP);
  const columns = groups * GROUP;
  const transposed = new Int8Array(width * columns);
  const scales = new Float32Array(columns);
  for (let first = 0; first < rows; first += GROUP) {
    const end = Math.min(first + GROUP, rows);
    for (let at = 0; at < width; at++)
      for (let row = first; row < end; row++) transposed[at * columns + row] = levels[row * width + at];
  }
  for (let row = 0; row < rows; row++) {
    let squares = 0;
    for (let at = row * width; at < (row + 1) * width; at++) squares += levels[at] * levels[at];
    scales[row] = 1 / Math.sqrt(squares || 1);
  }
  return {
    targets: { shape: [width, columns], data: transposed },
    targetScales: { shape: [columns], data: scales },
    padding: { shape: [columns], data: new Float32Array(columns).fill(-Infinity, rows) },
    groupStarts: integers(
      [GROUP, 1],
      Array.from({ length: GROUP }, (_, member) => member * groups),
    ),
    groupCount: integers([1], [Math.min(count, groups)]),
    count: integers([1], [count]),
  };
}

/** The graph's `neighbours` for all the queries, in runs that threads can share. */
export async function findNearest(run: (feeds: Feeds) => Promise<Outputs>, block: VectorBlock): Promise<Float32Array> {
  const { queries, targets, width, count } = block;
  const shared = targetFeeds(block);
  const step = Math.min(Math.ceil(PRODUCTS_A_RUN / (targets.length / width)), MOST_QUERIES_A_RUN);
  const neighbours = new Float32Array((queries.length / width) * count * 2);
  const runs = Array.from({ length: Math.ceil(queries.length / width / step) }, async (_, index) => {
    // A copy, since a thread would be sent the whole buffer under a view.
    const data = signed(queries).slice(index * step * width, (index + 1) * step * width);
    const outputs = await run({ ...shared, queries: { shape: [data.length / width, width], data } });
    neighbours.set(outputs.neighbours.data, index * step * count * 2);
  });
  await Promise.all(runs);
  return neighbours;
}
