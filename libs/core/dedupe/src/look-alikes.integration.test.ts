import { describe, expect, it } from 'vitest';
import { CompareOptions } from '@samesay/proto';
import { openMatching, rowsOf } from '@samesay/testing/matching';

const { dedupe, match, embedded } = await openMatching();

const removed = ({ rows }) =>
  rows.flatMap(({ text, duplicate_of }) => (duplicate_of ? [[rows[duplicate_of - 1].text, text]] : []));

describe('among rows of one template', () => {
  const order = (id) => `Shipment ${id} to Lyon was returned because nobody was at home.`;
  const reworded = (id) => `Nobody was at home, so shipment ${id} to Lyon was returned.`;
  const orders = Array.from({ length: 150 }, (_, row) => order(70_100 + row));
  const copied = [70_107, 70_171, 70_249];

  it('dedupe finds the reworded copies, and has the model read no others', async () => {
    const result = await dedupe(rowsOf(...orders, ...copied.map(reworded)));
    expect(removed(result)).toEqual(copied.map((id) => [order(id), reworded(id)]));
    expect(result.summary.verifications).toBe(copied.length);
  });

  it('match finds them', async () => {
    const { rows } = await match(rowsOf(...copied.map(reworded), reworded(99_999)), rowsOf(...orders));
    expect(rows.map(({ matches }) => matches.map(({ text }) => text))).toEqual([
      ...copied.map((id) => [order(id)]),
      [],
    ]);
  });

  it('--fast merges none, and reads none', async () => {
    expect((await dedupe(rowsOf(...orders), { fast: true })).summary).toMatchObject({ groups: 0, verifications: 0 });
  });

  it('a row with no number does not join two that have their own', async () => {
    const rows = rowsOf(order(70_100), order(70_101), order('').replace('  ', ' '));
    for (const fast of [false, true]) expect((await dedupe(rows, { fast })).summary.duplicates).toBeLessThan(2);
  });
});

it('finds a copy in another case, however crowded the file', async () => {
  const colours = ['red', 'green', 'blue', 'black', 'white', 'brown', 'pink', 'yellow'];
  const things = ['door', 'roof', 'fence', 'gate', 'shed'];
  const texts = colours.flatMap((colour) =>
    things.map((thing) => `The customer would like the ${thing} to be painted ${colour} before the inspection.`),
  );
  expect(removed(await dedupe(rowsOf(...texts, texts[7].toLowerCase())))).toContainEqual([
    texts[7],
    texts[7].toLowerCase(),
  ]);
});

it.each(['meaning', 'request'])('--fast reads the texts that differ in a word, for the same %s', async (same) => {
  const texts = ['lock', 'unlock'].map((verb) => `How do I ${verb} the screen of the tablet from the settings menu?`);
  const result = await dedupe(rowsOf(...texts, texts[0].toLowerCase()), { fast: true, same });
  expect(removed(result)).toEqual([[texts[0], texts[0].toLowerCase()]]);
});

it.each([
  ['The nightly job is copied to the second site.', 'Our nightly job never gets copied over to the second site.'],
  ['Convert the report from Spanish to German', 'Please turn this German report into Spanish'],
  ['The page freezes\n\nThe page freezes on save', 'The page loads fine\n\nThe page loads fine on save'],
])('--fast reads and parts %j and %j', async (...texts) => {
  const { summary } = await dedupe(rowsOf(...texts), { fast: true, threshold: 0.6 });
  expect(summary).toMatchObject({ duplicates: 0, verifications: 1 });
});

it.each([{}, { fast: true }])('keeps different tickets that share a long footer, with %o', async (options) => {
  const footer =
    'This message is confidential and meant for its addressee alone. If it reached you by mistake, tell the sender and delete every copy. We scan all mail for viruses, but accept no liability for any damage.';
  const tickets = ['My card was stolen.', 'My card has expired.', 'I want a second card.', 'My card is at the bank.'];
  expect((await dedupe(rowsOf(...tickets.map((text) => `${text}\n\n${footer}`)), options)).summary.groups).toBe(0);
});

it.each(['first', 'last', 'longest'])(
  'removes only what compare calls the same as the row kept as %s',
  async (keep) => {
    const rows = rowsOf(
      ...[
        'When will my card arrive?',
        'When does my new card arrive?',
        'How long until my card arrives?',
        'My card has not arrived.',
      ],
      ...[
        'Why has my card not arrived?',
        "Why hasn't my card arrived yet?",
        'My new card has still not arrived.',
        'When will my card come?',
      ],
    );
    const pairs = removed(await dedupe(rows, { keep })).map(([a, b]) => ({ a, b }));
    expect(pairs.length).toBeGreaterThan(2);
    const { outcomes } = await embedded.gateway.compareBatch({
      pairs,
      options: CompareOptions.create({ skipSyntax: true }),
    });
    expect(outcomes.filter(({ verdict }) => !verdict.paraphrase)).toEqual([]);
  },
);
