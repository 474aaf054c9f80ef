// Holds each literal of one text against those of the other, by value and by place.
import { areRivals, relate, type Relation } from './relate';
import { KINDS, type Literal, type Token } from './token';

export interface Matching {
  /** Two values in one slot. A flag or an operator also conflicts with its own absence. */
  conflicts: [Token | undefined, Token | undefined][];
  /** One value in two spellings. */
  respelt: [Token, Token][];
  /** For each text, the literals that the other neither has nor contradicts. */
  lone: [Token[], Token[]];
}

interface Placed {
  literal: Literal;
  /** Among its text's tokens. */
  at: number;
  /** Its likeliest counterpart of equal or near value, and the words that the two have around them in common. */
  match?: { token: Token; at: number; relation: Relation; context: number };
}

// Words on each side that tell a slot.
const CONTEXT = 3;
// A literal is held against this many on each side of its own place, and against fewer where there are thousands.
const REACH: Record<'most' | 'least' | 'inAll', number> = { most: 40, least: 2, inAll: 10_000 };
/** The flags and operators that change a meaning by being there. A dash or an equals sign may be punctuation. */
const SWITCH: RegExp = /^(?:--[\w-]+|-[A-Za-z]{1,3}|[!+*/^()])$/;
/** What stands between two values that may change places. */
const JOINERS: string[] = ['and', 'or', 'vs', 'versus', 'with', '+', '*', '=', '==', '!='];

/** How many tokens the two texts have in common, going one way from a place in each. Any value stands for its kind. */
function sharedRun([a, b]: Token[][], i: number, j: number, step: 1 | -1): number {
  for (let run = 0; run < CONTEXT; run++) {
    const [x, y] = [a[i + step * run], b[j + step * run]];
    if (!x || !y) return x === y ? run + 1 : run;
    if (x.key !== y.key && !(x.family && x.family === y.family && !x.isDoubtful && !y.isDoubtful)) return run;
  }
  return CONTEXT;
}

/** "1990 and 1992" is "1992 and 1990", and a row of emoji has no order. */
function areListed([a, b]: Token[][], x: Placed, y: Placed): boolean {
  const [inA, inB] = [y.match && Math.abs(y.match.at - x.at), x.match && Math.abs(x.match.at - y.at)];
  if (x.literal.family === 'glyph') return inA === 1 || inB === 1;
  const isJoined = (tokens: Token[], one: number, other: number = NaN): boolean =>
    JOINERS.includes(tokens[(one + other) / 2]?.key);
  return inA === 2 && inB === 2 && isJoined(a, x.at, y.match?.at) && isJoined(b, y.at, x.match?.at);
}

/** Whether two values have changed places around the same few words, as in "100 - 37" and "37 minus 100". */
function areExchanged([a, b]: Token[][], x: Placed, y: Placed): boolean {
  if (!x.match || !y.match || y.match.at - x.at > CONTEXT + 1) return false;
  const [inA, inB] = [a.slice(x.at + 1, y.match.at), b.slice(y.at + 1, x.match.at)];
  return (
    inA.length > 0 &&
    inA.length === inB.length &&
    inA.every(({ key }, at) => key === inB[at].key && !JOINERS.includes(key))
  );
}

/** Words such as "by" and "to" contradict each other only before one and the same number or time. */
function governOneValue([a, b]: Token[][], x: Placed, y: Placed): boolean {
  const [inA, inB] = [a[x.at + 1], b[y.at + 1]];
  const keys = [x, y]
    .map(({ literal }) => literal.key)
    .sort()
    .join(' ');
  // A list is told from a range, and from nothing else.
  if (keys.includes('and') && keys !== '- and') return false;
  return (
    inA?.family !== undefined &&
    !inA.isDoubtful &&
    ['number', 'date'].includes(KINDS[inA.family]) &&
    inA.key === inB?.key
  );
}

/** "21 to 28 January" and "January 21 to 28" each give the month to one day only. */
function isInRange({ literal }: Placed, otherNumbers: Set<string>): boolean {
  return literal.family === 'date' && otherNumbers.has(literal.key.split('/')[2]);
}

export function matchLiterals(...tokens: [Token[], Token[]]): Matching {
  if (!tokens.some((side) => side.some(({ family }) => family))) return { conflicts: [], respelt: [], lone: [[], []] };
  const sides = tokens.map((side) =>
    side.flatMap((token, at): Placed[] => (token.family ? [{ literal: token as Literal, at }] : [])),
  );
  const numbers = tokens.map((side) => new Set(side.filter(({ family }) => family === 'number').map(({ key }) => key)));
  const affordable = Math.floor(REACH.inAll / Math.max(sides[0].length, sides[1].length));
  const reach = Math.max(Math.min(affordable, REACH.most), REACH.least);
  const near = <Item>(items: Item[], share: number): Item[] => {
    const centre = Math.round(share * items.length);
    return items.slice(Math.max(centre - reach, 0), centre + reach);
  };
  const around = (own: number, other: number, side: number = 0): number[] => {
    const [i, j] = side === 0 ? [own, other] : [other, own];
    return [sharedRun(tokens, i - 1, j - 1, -1), sharedRun(tokens, i + 1, j + 1, 1)];
  };

  for (const [side, own] of sides.entries()) {
    const others = tokens[1 - side];
    const byKey = new Map<string, number[]>();
    for (const { key } of others) byKey.set(key, []);
    for (const [at, { key }] of others.entries()) byKey.get(key)?.push(at);
    for (const placed of own) {
      const share = placed.at / tokens[side].length;
      const places = [
        ...near(byKey.get(placed.literal.key) ?? [], share),
        ...near(sides[1 - side], share).map(({ at }) => at),
      ];
      for (const at of places) {
        const relation = relate(placed.literal, others[at]);
        if (relation !== 'equal' && relation !== 'near') continue;
        const [left, right] = around(placed.at, at, side);
        if (left + right > (placed.match?.context ?? -1))
          placed.match = { token: others[at], at, relation, context: left + right };
      }
    }
  }

  /** How surely two unequal literals hold one slot; negative if they do not. */
  const slotOf = (x: Placed, y: Placed): number => {
    const [left, right] = around(x.at, y.at);
    const isFlanked = left > 0 && right > 0;
    const isDoubtful = x.literal.isDoubtful || y.literal.isDoubtful;
    const families = [x.literal.family, y.literal.family];
    const isKin = families[0] === families[1];
    if (isInRange(x, numbers[1]) && isInRange(y, numbers[0])) return -1;
    if (isKin && families[0] === 'operator' && isDoubtful && !governOneValue(tokens, x, y)) return -1;
    // Two words of a log line are values only where nothing else around them is reworded.
    const endsAlike = right > 1 || (x.at === tokens[0].length - 1 && y.at === tokens[1].length - 1);
    if ([x, y].some(({ literal }) => literal.family === 'acronym' && /\p{Ll}/u.test(literal.text)) && !endsAlike)
      return -1;
    if (x.match || y.match) {
      // The other text has the value too, so only its place can tell against it.
      const fitsBetter = left + right > Math.max(x.match?.context ?? 0, y.match?.context ?? 0);
      const isMirrored = !x.match || !y.match || around(y.match.at, x.match.at)[0] > 0;
      const isSlot = (isDoubtful ? isFlanked : left > 0) && isMirrored && !areListed(tokens, x, y);
      const isExchange = (!isDoubtful || families[0] === 'acronym') && areExchanged(tokens, x, y);
      return isKin && fitsBetter && (isSlot || isExchange) ? left + right : -1;
    }
    if (!isKin && families.includes('operator')) return -1;
    const isBeside = isKin && !isDoubtful && left + right > 0;
    return isFlanked || isBeside || areRivals(x.literal, y.literal) ? left + right : -1;
  };
  const slots = sides[0]
    .flatMap((x) =>
      near(sides[1], x.at / tokens[0].length)
        .filter((y) => relate(x.literal, y.literal) === 'unequal')
        .map((y) => ({ x, y, sureness: slotOf(x, y) })),
    )
    .filter(({ sureness }) => sureness >= 0)
    .sort((one, other) => other.sureness - one.sureness);
  const conflicts: Matching['conflicts'] = [];
  const opposed = new Set<Placed>();
  for (const { x, y } of slots) {
    if (opposed.has(x) || opposed.has(y)) continue;
    opposed.add(x).add(y);
    conflicts.push([x.literal, y.literal]);
  }

  const lone = sides.map((own, side) => {
    const others = tokens[1 - side];
    const gaps = [...others.keys(), others.length];
    /** Whether the other text has the words on both sides of this one, and nothing between them. */
    const isLeftOut = ({ at }: Placed): boolean =>
      near(gaps, at / tokens[side].length).some((gap) => {
        const pair = [tokens[side], others];
        const [left, right] = [sharedRun(pair, at - 1, gap - 1, -1), sharedRun(pair, at + 1, gap, 1)];
        return left > 0 && right > 0 && left + right > 2;
      });
    return own.flatMap((placed) => {
      const { literal, match } = placed;
      if (opposed.has(placed) || match || literal.isDoubtful) return [];
      if (!SWITCH.test(literal.key) || !isLeftOut(placed)) return [literal];
      conflicts.push(side === 0 ? [literal, undefined] : [undefined, literal]);
      return [];
    });
  });
  const respelt = sides[1]
    .filter((placed) => !opposed.has(placed) && placed.match?.relation === 'equal')
    .map(({ literal, match }): [Token, Token] => [match?.token as Token, literal])
    .filter(([x, y]) => x.text !== y.text && !x.isDoubtful && !y.isDoubtful);
  return { conflicts, respelt, lone: [lone[0], lone[1]] };
}
