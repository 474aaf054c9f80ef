// The figures of docs/benchmarks.md.
import { table } from '../../reproductions/page-blocks';
import type { Accuracy, CorpusAccuracy } from './accuracy';
import type { Large, LargeSet } from './large';
import { CORPORA } from './pairs';
import type { RealText } from './real-text';
import { NAMES, type Name, type Speed } from './speed';
import type { StartUp } from './start-up';

export interface Results {
  accuracy: Accuracy;
  'real-text': RealText;
  large: Large;
  speed: Speed & { machine: string };
  'start-up': StartUp;
}

const PEERS: Name[] = ['torch', 'onnx', 'cosine'];

const fixed = (value: number, digits: number = 3): string =>
  value
    .toFixed(digits)
    .replace(/^-(?=[0.]*$)/, '')
    .replace('-', '−');
const percent = (share: number, digits: number = 1): string => `${fixed(100 * share, digits)}%`;
const count = (value: number): string => value.toLocaleString('en-US');
const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

function accuracyTable({ corpora, sample }: Accuracy): string {
  const row = (name: string, cell: (corpus: CorpusAccuracy) => string): string[] => [name, ...corpora.map(cell), ''];
  const withMean = (name: string, figure: (corpus: CorpusAccuracy) => number | null): string[] => {
    const figures = corpora.map((corpus) => figure(corpus) ?? NaN);
    return [name, ...[...figures, sum(figures) / figures.length].map((value) => fixed(value))];
  };
  const rows = [
    row('Pairs', ({ pairs }) => count(pairs)),
    withMean('ROC-AUC', ({ rocAuc }) => rocAuc),
    row('Its interval', ({ rocAucInterval }) => rocAucInterval.map((end) => fixed(end)).join(' to ')),
    withMean('ROC-AUC of the `all-MiniLM-L6-v2` cosine, in int8', ({ cosineRocAuc }) => cosineRocAuc),
    withMean("Accuracy at the model's threshold", ({ accuracy }) => accuracy),
    row('Calibration error', ({ calibrationError }) => fixed(calibrationError ?? NaN)),
    row('Pairs that reach the parser', ({ parsedShare }) => percent(parsedShare)),
    row('ROC-AUC lost to the exits, against `--full` *', ({ exits }) => fixed(exits.rocAucLost, 4)),
    row('Verdicts changed by the exits *', ({ exits }) => percent(exits.verdictsChanged)),
    row('ROC-AUC lost to int8, against fp32 *', ({ int8 }) => fixed(int8.rocAucLost, 4)),
    row('Verdicts changed by int8 *', ({ int8 }) => percent(int8.verdictsChanged)),
  ];
  const header = ['', ...CORPORA.map((name) => name.toUpperCase()), 'Mean'];
  return `${table(header, rows)}\n\n\\* On the first ${count(sample)} pairs of each set.`;
}

function hardPairsTable({ hardPairs }: Accuracy): string {
  const all = {
    kind: 'All',
    pairs: sum(hardPairs.map(({ pairs }) => pairs)),
    right: sum(hardPairs.map(({ right }) => right)),
  };
  const rows = [...hardPairs, all].map(({ kind, pairs, right }) => [
    kind,
    `${right} of ${pairs}`,
    percent(right / pairs, 0),
  ]);
  return table(['Kind', 'Right', 'Share'], rows);
}

function realTextTable({ sets }: RealText): string {
  const rows = sets.map(({ name, pairs, calledSame }) => [
    name,
    ...[1, 0].map((label) =>
      pairs[label] ? `${calledSame[label]} of ${pairs[label]}, ${percent(calledSame[label] / pairs[label], 0)}` : '',
    ),
  ]);
  return table(['', 'Same pairs found', 'Different pairs called the same'], rows);
}

function largeTable({ sets, exits, peakGigabytes }: Large): string {
  const both = (name: string, figure: (run: LargeSet['en']) => string): string[] => [
    name,
    ...sets.map(({ en, large }) => `${figure(large)} (${figure(en)})`),
  ];
  const rows = [
    ['Pairs', ...sets.map(({ large }) => count(large.pairs))],
    both('ROC-AUC', ({ rocAuc }) => fixed(rocAuc ?? NaN)),
    both('Accuracy', ({ accuracy }) => fixed(accuracy ?? NaN)),
    both('Precision', ({ precision }) => fixed(precision ?? NaN)),
    both('Pairs a CPU-second', ({ pairsPerCpuSecond }) => fixed(pairsPerCpuSecond, 0)),
    ['Pairs that reach the large model', ...sets.map(({ reachingShare }) => percent(reachingShare, 0))],
  ];
  const notes = `Against \`--full\`, the exits changed ${percent(exits.verdictsChanged)} of ${exits.pairs} verdicts. The run peaked at ${fixed(peakGigabytes, 1)} GB.`;
  return `${table(['`en-large` (`en`)', ...sets.map(({ name }) => name)], rows)}\n\n${notes}`;
}

function speedTable({ machine, pairs, rounds, contenders }: Results['speed']): string {
  const fastestPeer = Math.max(...PEERS.map((name) => contenders[name].pairsPerSecond));
  const rows = Object.entries(NAMES).map(([name, label]) => {
    const { pairsPerSecond, slowestRound, fastestRound, rocAuc } = contenders[name as Name];
    const ratios = [contenders.torch.pairsPerSecond, fastestPeer].map((peer) => fixed(pairsPerSecond / peer, 2));
    return [
      label,
      fixed(pairsPerSecond, 0),
      `${fixed(slowestRound, 0)} to ${fixed(fastestRound, 0)}`,
      ...ratios,
      fixed(rocAuc),
    ];
  });
  const header = ['', 'Pairs a second', 'By round', 'Times PyTorch', 'Times the fastest peer', 'Mean ROC-AUC'];
  return `${count(pairs)} pairs in ${rounds} rounds. Machine: ${machine}.\n\n${table(header, rows)}`;
}

function sharesTable({ contenders, latency, kernel }: Speed, startUp: StartUp): string {
  const row = (name: string, against: string, unit: string, ours: number, other: number): string[] => [
    name,
    `${fixed(ours, 1)} ${unit}`,
    `${fixed(other, 1)} ${unit}, ${against}`,
    percent(ours / other, 0),
  ];
  return table(
    ['', 'samesay', 'Against', 'Share'],
    [
      row(
        'Separate services',
        'embedded',
        'pairs/s',
        contenders.served.pairsPerSecond,
        contenders.embedded.pairsPerSecond,
      ),
      row(
        `One pair through the gateway, median of ${latency.pairs}`,
        'PyTorch',
        'ms',
        latency.servedMs,
        latency.torchMs,
      ),
      row(
        `\`samesay compare\` on ${startUp.pairs} QQP pairs, a process each`,
        'PyTorch',
        's',
        startUp.seconds,
        startUp.peerSeconds,
      ),
      row('The pair encoder on one core', 'the int8 peak', 'GMAC/s', kernel.encoder, kernel.peak),
    ],
  );
}

export function pageBlocks({
  accuracy,
  'real-text': realText,
  large,
  speed,
  'start-up': startUp,
}: Results): Record<string, string> {
  return {
    accuracy: accuracyTable(accuracy),
    'hard-pairs': hardPairsTable(accuracy),
    'real-text': realTextTable(realText),
    large: largeTable(large),
    speed: speedTable(speed),
    shares: sharesTable(speed, startUp),
  };
}
