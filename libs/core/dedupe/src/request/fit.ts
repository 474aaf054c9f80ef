// Fits the weights of the sense `request` to rows whose duplicates are known.
import { fitLogistic } from '@samesay/math';
import type { RequestModel } from '@samesay/model';
import type { GroupedRows } from '../known-groups';
import type { MatchingRun } from '../plan';
import { asCompared, distinctTexts, itemsOf, type Item, type TextRow } from '../rows';
import { RunReader } from '../run-reader';
import { reportsAmong } from './request-links';
import { READ_TERMS, readEvidence, type Evidence, type Kind } from './scoring';

export interface Example extends Evidence {
  label: 0 | 1;
  weight: number;
}

/** Some pairs of rows, by their places. */
export interface LabelledRows {
  rows: TextRow[];
  pairs: (Pick<Example, 'label' | 'weight'> & Record<'a' | 'b', number>)[];
}

/** It has no evidence if it cannot be read, or if its texts differ only in details and so are folded. */
export type JudgedPair = Pick<Example, 'label' | 'weight'> & { evidence?: Evidence; isFolded: boolean };

type Reader = Pick<RunReader, 'embed' | 'read'>;
type Among = Awaited<ReturnType<typeof reportsAmong>> & { items: Item[]; reader: Reader };

async function among(rows: TextRow[], run: MatchingRun, given?: Reader): Promise<Among> {
  const reader = given ?? (await RunReader.open(distinctTexts(rows), run));
  const items = itemsOf(await asCompared(rows, run.plan, reader.embed));
  return { ...(await reportsAmong(items, reader, run)), items, reader };
}

/** The pairs that `dedupe` would consider, each labelled by the known groups. */
export async function labelledCandidates(
  { rows, groups }: GroupedRows,
  run: MatchingRun,
  known?: Among,
): Promise<LabelledRows> {
  const { items, links } = known ?? (await among(rows, run));
  const pairs = [
    ...links.map(({ a, b }) => [items[a].rows[0], items[b].rows[0]]),
    ...items.flatMap((item) => item.rows.slice(1).map((row, before) => [item.rows[before], row])),
  ];
  return { rows, pairs: pairs.map(([a, b]) => ({ a, b, label: groups[a] === groups[b] ? 1 : 0, weight: 1 })) };
}

/** Equal texts, and rows that have an error, are left out. */
export async function evidenceOn(
  { rows, pairs }: LabelledRows,
  run: MatchingRun,
  known?: Among,
): Promise<JudgedPair[]> {
  const { items, pairOf, reader } = known ?? (await among(rows, run));
  const itemOf = new Map(items.flatMap((item, place) => item.rows.map((row) => [row, place] as const)));
  const differing = pairs
    .filter(({ a, b }) => itemOf.has(a) && itemOf.has(b) && rows[a].text !== rows[b].text)
    .map((pair) => ({ ...pair, a: itemOf.get(pair.a) as number, b: itemOf.get(pair.b) as number }));
  const apart = differing.filter(({ a, b }) => a !== b);
  const evidence = await readEvidence(apart.map(pairOf), run.plan.request, (asked) =>
    reader.read(asked, (done, total) => run.onProgress({ phase: 'Verifying', done, total })),
  );
  const found = new Map(apart.map((pair, at) => [pair, evidence[at]]));
  return differing.map((pair) => ({
    label: pair.label,
    weight: pair.weight,
    evidence: found.get(pair),
    isFolded: pair.a === pair.b,
  }));
}

export const examplesIn = (pairs: JudgedPair[]): Example[] =>
  pairs.flatMap(({ evidence, label, weight }) => (evidence ? [{ ...evidence, label, weight }] : []));

/** With a `reader`, no checkpoint is kept. */
export async function examplesOf(groups: GroupedRows, run: MatchingRun, reader?: Reader): Promise<Example[]> {
  const known = await among(groups.rows, run, reader);
  return examplesIn(await evidenceOn(await labelledCandidates(groups, run, known), run, known));
}

function fitKind(start: RequestModel[Kind], examples: Example[], strength: number): RequestModel[Kind] {
  const weights = { ...start.weights };
  for (let names = Object.keys(weights); ;) {
    const fitted = fitLogistic(
      examples.map(({ terms }) => names.map((name) => terms[name] ?? 0)),
      examples.map(({ label }) => label),
      {
        weights: examples.map(({ weight }) => weight),
        prior: [...names.map((name) => start.weights[name]), start.bias],
        strength,
      },
    ).map((value) => Number(value.toFixed(3)));
    const wrong = names.filter((name, at) => READ_TERMS.includes(name) && fitted[at] < 0);
    names.forEach((name, at) => (weights[name] = wrong.includes(name) ? 0 : fitted[at]));
    if (wrong.length === 0) return { ...start, weights, bias: fitted[names.length] };
    names = names.filter((name) => !wrong.includes(name));
  }
}

/** `strength` holds the weights near those of `start`. A kind of pair that lacks either label keeps them. */
export function fitRequest(start: RequestModel, examples: Example[], strength: number): RequestModel {
  const [sentences, reports] = (['sentences', 'reports'] as const).map((kind) => {
    const own = examples.filter((example) => example.kind === kind);
    return new Set(own.map(({ label }) => label)).size < 2 ? start[kind] : fitKind(start[kind], own, strength);
  });
  return { ...start, sentences, reports };
}
