// Candidates by sentence vector and by rare literals, scored by the cascade or, under `fast`, by their cosine.
import { dot } from '@samesay/math';
import { pace } from '@samesay/system';
import { Boilerplate } from './boilerplate';
import { Crowd, CROWD_COUNT, CROWD_FLOOR } from './crowding';
import type { Linking } from './dedupe';
import type { Link } from './group-links';
import { LinkRules } from './link-rules';
import type { Found, Sides } from './match';
import type { MatchingRun } from './plan';
import { plausibleItems } from './plausible-items';
import type { ScopedText } from './rows';
import type { OnRead, RunReader } from './run-reader';
import { distinctLinks, literalLinks, nearestLinks, type LinkSearch, type Located } from './search/nearest-links';
import type { Candidate } from './senses';

type LocatedText = Located & ScopedText;

/** A vector leaves out the lines that many texts share, which would make every text near every other. */
async function withoutBoilerplate(items: ScopedText[], signal?: AbortSignal): Promise<ScopedText[]> {
  const boilerplate = new Boilerplate();
  const texts = new Set(items.map(({ text }) => text).filter((text) => text.includes('\n')));
  for (const [step, text] of [...texts].entries()) {
    boilerplate.add(text);
    await pace(step, signal);
  }
  return items.map((item) => (texts.has(item.text) ? { ...item, text: boilerplate.withoutLines(item.text) } : item));
}

/** Each item with the vector of its `own` text. */
async function locate(items: ScopedText[], own: ScopedText[], reader: RunReader): Promise<LocatedText[]> {
  const vectors = await reader.embed(own.map(({ text }) => text));
  return items.map(({ text, scope }, at) => ({ text, scope, vector: vectors[at] }));
}

/** Links from one list of texts, `a`, to another, `b`, which may be the same list. */
class LinkScorer {
  readonly rules: LinkRules;
  private readonly conflicts: Map<number, boolean> = new Map();

  constructor(
    private readonly queries: LocatedText[],
    private readonly targets: LocatedText[],
    private readonly reader: RunReader,
    private readonly run: MatchingRun,
  ) {
    this.rules = new LinkRules(run.plan);
  }

  get search(): LinkSearch {
    const { plan } = this.run;
    return {
      count: Math.max(plan.candidates, this.rules.weighsCrowding ? CROWD_COUNT : 0),
      floor: this.rules.weighsCrowding ? Math.min(CROWD_FLOOR, plan.floor) : plan.floor,
    };
  }

  /** From each query's nearest, its crowd. The links go to the first of those, and to texts that share its literals. */
  async candidates(nearest: Link[][]): Promise<{ crowds: Crowd<Link>[]; links: Link[] }> {
    const { rules, run } = this;
    const { candidates: count, floor } = run.plan;
    const crowds: Crowd<Link>[] = [];
    for (const [item, links] of nearest.entries()) {
      crowds.push(new Crowd(links, count, (link) => this.conflict(link)));
      await pace(item, run.signal);
    }
    const near = crowds.flatMap(({ compatible }) =>
      rules.candidatesAmong(compatible, (link) => rules.needsReading(this.candidate(link))),
    );
    if (!rules.readsLiterals) return { crowds, links: near };
    return { crowds, links: near.concat(await literalLinks(this.queries, this.targets, { count, floor }, run.signal)) };
  }

  /** The most that a pair may score. */
  upperBound(link: Link): number {
    const upperBound = this.rules.upperBound(link.cosine);
    return upperBound >= this.run.plan.threshold && this.conflict(link) ? 0 : upperBound;
  }

  verify(links: Link[], onRead?: OnRead): Promise<number[]> {
    const candidates = links.map((link) => this.candidate(link));
    return this.rules.verify(candidates, (pairs) => this.reader.read(pairs, onRead));
  }

  keyOf({ a, b }: Link): number {
    return this.queries === this.targets && a > b ? b * this.targets.length + a : a * this.targets.length + b;
  }

  private conflict(link: Link): boolean {
    const key = this.keyOf(link);
    const conflict = this.conflicts.get(key) ?? this.rules.conflict(this.candidate(link));
    this.conflicts.set(key, conflict);
    return conflict;
  }

  private candidate({ a, b, cosine }: Link): Candidate {
    return { a: this.queries[a].text, b: this.targets[b].text, cosine };
  }
}

export async function linkMeanings(items: ScopedText[], reader: RunReader, run: MatchingRun): Promise<Linking> {
  const own = await withoutBoilerplate(items, run.signal);
  const among = run.plan.fast ? await plausibleItems(own, reader.embed, run) : [...items.keys()];
  const [chosen, ownOfChosen] = [items, own].map((all) => among.map((item) => all[item]));
  const located = await locate(chosen, ownOfChosen, reader);
  const scorer = new LinkScorer(located, located, reader, run);
  const { crowds, links } = await scorer.candidates(await nearestLinks(located, located, scorer.search, run));
  return {
    among,
    links: distinctLinks(links),
    cosine: (a, b) => dot(located[a].vector, located[b].vector),
    upperBound: (link) => scorer.upperBound(link),
    verify: (asked, onRead) => scorer.verify(asked, onRead),
    asLink: ({ a, b, cosine }, score) =>
      scorer.rules.asLink(score, cosine, (crowds[a].crowding(b) + crowds[b].crowding(a)) / 2),
  };
}

export async function findMeanings({ asking, held }: Sides, reader: RunReader, run: MatchingRun): Promise<Found[]> {
  const { plan, signal, onProgress } = run;
  const items = asking.concat(held);
  const located = await locate(items, await withoutBoilerplate(items, signal), reader);
  const [queries, targets] = [located.slice(0, asking.length), located.slice(asking.length)];
  const scorer = new LinkScorer(queries, targets, reader, run);
  const differ = ({ a, b }: Link): boolean => asking[a].text !== held[b].text;
  const found = await nearestLinks(queries, targets, { ...scorer.search, keepsNearest: true }, run);
  const nearest = found.map((own) => own.filter(differ));
  const { crowds, links: all } = await scorer.candidates(nearest);
  const links = [...new Map(all.map((link) => [scorer.keyOf(link), link])).values()].filter(
    (link) => differ(link) && scorer.upperBound(link) >= plan.threshold,
  );
  const scores = await scorer.verify(links, (done, total) => onProgress({ phase: 'Verifying', done, total }));
  const scored = links.map((link, at): Found => ({
    ...link,
    probability: scorer.rules.asLink(scores[at], link.cosine, crowds[link.a].crowding(link.b)),
  }));
  return scored.concat(nearest.flatMap((own) => own.slice(0, 1)));
}
