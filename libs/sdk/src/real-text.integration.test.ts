import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Stage } from '@samesay/proto';
import { openDefaultModel } from '@samesay/testing/default-model';
import { temporaryHome } from '@samesay/testing/home';

await temporaryHome(['en']);
const model = await openDefaultModel();
const compare = (a, b, options = {}) => model.compare(a, b, { skipSyntax: true, ...options });
const check = (property, numRuns) => fc.assert(property, { seed: 1, numRuns });

const REQUESTS = [
  'My card was stolen yesterday.',
  'My card was declined yesterday.',
  'Please close my account',
  'Please reopen my account',
  'How do I turn on alerts?',
  'How do I turn off alerts?',
  'The export is empty. It worked last week.',
  'The import is slow. It worked last week.',
];
const FOOTERS = [
  '\n\nKind regards,\nKim Lund\nAccounts, Northwind Ltd\n+44 20 7946 0000',
  '\nThis message is confidential. If it reached you by mistake, tell the sender and delete it. We scan all mail for viruses.',
  '\n--\nsent from my phone',
  ' and as always please copy the help desk on any reply and quote the name of your team so that we can route it to the right person without delay',
];

it.each([
  ['Your parcel 550312 is on its way.', 'Your parcel 550321 is on its way.', 'The numbers differ: 550312 and 550321.'],
  ['What is 9 - 2?', 'What is 9 + 2?', 'The symbols differ: "-" and "+".'],
  ['Went live 🎉', 'Went live 💥', 'The symbols differ: "🎉" and "💥".'],
])('settles %j against %j by their literals, and says so', async (a, b, reason) => {
  for (const options of [{}, { full: true }, { threshold: 0.1 }])
    expect(await compare(a, b, options)).toMatchObject({ paraphrase: false, stage: Stage.LITERALS });
  const { explanation } = await model.explain(a, b, { allowFallback: true });
  expect(explanation).toMatchObject({ reason, differences: [{ isConflict: true }] });
});

it('reads a text in capitals as it reads any other', async () => {
  expect((await compare('SEND ME A POEM ABOUT RAIN!!', 'Send me a story about rain')).paraphrase).toBe(false);
  expect((await compare('MY CARD WAS CHARGED TWICE', 'I was charged two times on my card')).paraphrase).toBe(true);
});

const LETTER = 'The deposit of $150 was paid in March. We moved out on 3 May and returned both keys to the office. ';

it.each([
  [
    'The landlord sued the tenant',
    'The tenant sued the landlord',
    /"landlord" and "tenant" have changed places/,
    'tenant|landlord',
  ],
  [`${LETTER}You owe us $1,450.`, `${LETTER}You owe us $150.`, /^The amounts differ: \$1,450 and \$150\.$/, '$150'],
  [LETTER, `${LETTER}We will go to court.`, /^B says more: "We will go to court\."$/, 'We will go to court.'],
  ['I can log in.', "I can't log in.", /only B has "can't"/, "can't"],
  ['How do I reset my password?', 'How can I delete my password?', /^A says "reset" where B says "delete"/, 'delete'],
  ['I have 3 cats.', 'The ferry takes 40 minutes.', /about different things/, ''],
])('names and marks only what decided %j against %j', async (a, b, reason, marked) => {
  const { explanation } = await model.explain(a, b, { allowFallback: true });
  expect(explanation.reason).toMatch(reason);
  const { diff } = explanation;
  expect(diff.flatMap((part) => (part.isDeciding ? part.b : [])).join('|')).toBe(marked);
  expect(['a', 'b'].map((side) => diff.map((part) => part[side]).join(''))).toEqual([a.trim(), b]);
});

it('lets the model read the wording around one value in two spellings', async () => {
  expect(await compare('The box weighs 0.5 kg.', 'The weight of the box is 500 g.')).toMatchObject({
    paraphrase: true,
    stage: Stage.ENCODER,
  });
});

it('never calls a rewording the same once a digit of its identifier has changed', () =>
  check(
    fc.asyncProperty(
      fc.integer({ min: 10_000, max: 99_999_999 }),
      fc.nat(4),
      fc.constantFrom('', '#', 'RMA-'),
      async (id, place, prefix) => {
        const digit = Math.floor(id / 10 ** place) % 10;
        const changed = id + (digit === 9 ? -1 : 1) * 10 ** place;
        const verdictFor = (other) =>
          compare(`Order ${prefix}${id} has not arrived.`, `I still haven't received order ${prefix}${other}.`);
        expect([(await verdictFor(id)).paraphrase, (await verdictFor(changed)).paraphrase]).toEqual([true, false]);
      },
    ),
    15,
  ));

it('never makes two different texts the same by a shared footer or header', () =>
  check(
    fc.asyncProperty(
      fc.nat(REQUESTS.length - 2),
      fc.constantFrom(...FOOTERS),
      fc.constantFrom('', 'Hello,\n\n'),
      async (place, footer, header) => {
        const [a, b] = REQUESTS.slice(place);
        expect((await compare(a, b)).paraphrase).toBe(false);
        expect((await compare(header + a + footer, header + b + footer)).paraphrase).toBe(false);
      },
    ),
    40,
  ));

it('gives probability 1 to equal texts alone', () => {
  const changes = [
    (text) => text,
    (text) => text.replace(' ', '  '),
    (text) => text.toUpperCase(),
    (text) => `- ${text}`,
    (text) => `${text}\u200b`,
    (text) => `${text}\n${text}`,
  ];
  return check(
    fc.asyncProperty(fc.constantFrom(...REQUESTS), fc.constantFrom(...changes), async (text, change) => {
      const { probability } = await compare(text, change(text));
      expect(probability.toFixed(3) === '1.000').toBe(change(text) === text);
    }),
    30,
  );
});
