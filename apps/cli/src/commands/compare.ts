import { flagName, stageName } from '@samesay/compare';
import type { DiffPart, Explanation, GatedForest, Verdict } from '@samesay/proto';
import { configure, option, type Command } from '../command';
import { withGateway } from '../connections/gateway';
import {
  compareOptions,
  jsonOption,
  machineOptions,
  modelOption,
  serverOption,
  stageOptions,
  thresholdOption,
} from '../options';
import { columns, figure, oneLine } from '../terminal/format';
import { print, warnOfVerdicts } from '../terminal/output';

const GATE_CELLS = 5;
/** Of a long run that both texts share, so much is shown at each end. */
const SHARED_RUN: RegExp = /^(.{30}\S*) .{10,} (\S*.{30})$/su;
const TREE_KEY =
  'Trees: each word stands under the one that it depends on, and its arc is its role (nsubj is the subject, obj the object).\n' +
  'A gate says how much the model lets pass along that arc, from 0 to 1.';

export function define(command: Command<[a: string, b: string]>): void {
  configure(command, '"Ana paid Bo." "Bo paid Ana." --explain', [
    option('--explain', 'show the reason, a diff, the trees and the aligned words'),
    modelOption,
    thresholdOption,
    jsonOption,
    serverOption(),
    stageOptions,
    machineOptions,
  ]).action(async (a, b, flags) => {
    const name = flags.model ?? '';
    const request = { pair: { a, b }, options: compareOptions(name, flags), withVectors: false };
    const response: { verdict?: Verdict; explanation?: Explanation } = await withGateway(flags, [name], (gateway) =>
      flags.explain ? gateway.explain(request) : gateway.compare(request),
    );
    const { verdict, explanation } = response as typeof response & { verdict: Verdict };
    warnOfVerdicts([verdict]);
    const { paraphrase, probability, model, modelHash } = verdict;
    const stage = stageName(verdict.stage);
    const data = { paraphrase, probability, stage, model, modelHash, flags: verdict.flags.map(flagName), explanation };
    const answer = `${paraphrase ? 'yes' : 'no'} (probability ${figure(probability)}, stage ${stage}, model ${model})`;
    print(flags, data, () => (explanation ? `${answer}\n\n${describeExplanation(explanation)}` : answer));
  });
}

function describeExplanation(explanation: Explanation): string {
  const { reason, diff, texts, a, b, differences } = explanation;
  const quoted = (parts: string[]): string => parts.map((part) => `"${oneLine(part)}"`).join(', ') || 'nothing';
  const rows = differences.map(({ kind, onlyA, onlyB, isConflict }) => [
    kind,
    `A has ${quoted(onlyA)}, B has ${quoted(onlyB)}${isConflict ? ' (a conflict)' : ''}`,
  ]);
  const isParsed = a?.forest?.words.some(({ label }) => label !== '');
  const trees =
    a && b && isParsed
      ? [
          TREE_KEY,
          `A: ${oneLine(texts?.a ?? '')}\n${tree(a)}`,
          `B: ${oneLine(texts?.b ?? '')}\n${tree(b)}`,
          alignedWords(explanation),
        ]
      : ['No trees: these texts were not parsed.', ...(a && b ? [alignedWords(explanation)] : [])];
  return [
    oneLine(reason),
    ...(diff.some(({ isChanged }) => isChanged) ? [describeDiff(diff)] : []),
    ...(rows.length > 0 ? [`Differences that rules found, whether or not they decided\n${columns(rows, '  ')}`] : []),
    ...trees,
  ].join('\n\n');
}

function describeDiff(diff: DiffPart[]): string {
  const parts = diff.map(({ a, b, isChanged, isDeciding }) => {
    if (!isChanged) return oneLine(a.length > b.length ? a : b).replace(SHARED_RUN, '$1 … $2');
    const change = `${a && `[-${oneLine(a)}-]`}${b && `{+${oneLine(b)}+}`}`;
    return isDeciding ? `>>${change}<<` : change;
  });
  const key = `[-only A-] {+only B+}${diff.some(({ isDeciding }) => isDeciding) ? ' >>what decided<<' : ''}`;
  return `Diff: ${key}\n  ${parts.join('')}`;
}

function tree({ forest, gatesDown, gatesUp }: GatedForest): string {
  const words = forest?.words ?? [];
  const rows: string[][] = [['word', 'arc', ...(gatesDown.length > 0 ? ['gate from head', 'gate to head'] : [])]];
  const visit = (head: number, indent: string): void => {
    const dependents = [...words.keys()].filter((index) => words[index].head === head);
    for (const index of dependents) {
      const last = index === dependents.at(-1);
      const [branch, below] = head < 0 ? ['', ''] : last ? ['└─ ', '   '] : ['├─ ', '│  '];
      const gates = head < 0 ? [] : [gate(gatesDown[index]), gate(gatesUp[index])];
      rows.push([indent + branch + oneLine(words[index].text), words[index].label, ...gates]);
      visit(index, indent + below);
    }
  };
  visit(-1, '');
  return columns(rows, '  ');
}

function gate(value: number | undefined): string {
  return value === undefined
    ? ''
    : `${'█'.repeat(Math.round(value * GATE_CELLS)).padEnd(GATE_CELLS, '·')} ${value.toFixed(2)}`;
}

function alignedWords({ a, b, alignments }: Explanation): string {
  const [first, second] = [a?.forest?.words ?? [], b?.forest?.words ?? []];
  const rows = alignments.map((link) => {
    const [left, right] = [first[link.a], second[link.b]];
    const roles = left.label === right.label ? '' : `${left.label} in A, ${right.label} in B`;
    return [oneLine(left.text), '~', oneLine(right.text), link.similarity.toFixed(2), roles];
  });
  return `Aligned words\n${columns(rows, '  ') || '  none'}`;
}
