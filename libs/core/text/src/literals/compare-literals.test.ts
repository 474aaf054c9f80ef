import fc from 'fast-check';
import { expect, it } from 'vitest';
import { awkwardProse } from '@samesay/testing/prose';
import { diffSentences } from '../diff/sentence-diff';
import { compareLiterals, respell } from './compare-literals';

const literalsOf = (a, b, reader = { isEnglish: true }) => compareLiterals({ a, b }, diffSentences({ a, b }), reader);
const conflictsOf = (a, b, reader?) =>
  literalsOf(a, b, reader).conflicts.map((found) => [found.kind, found.a, found.b]);

it.each([
  ['Parcel 550312 left the depot.', "We've dispatched #550321.", 'number', '550312', '550321'],
  ['The total is $980.00.', 'You owe us $980.09 in all.', 'number', '$980.00', '$980.09'],
  ['Set it to -5 degrees', 'Set it to 5 degrees', 'number', '-5', '5'],
  ['Take 5 mg daily', 'Take 5 g daily', 'number', '5 mg', '5 g'],
  ['a 100 MB link', 'a 100 Mb link', 'number', '100 MB', '100 Mb'],
  ['It costs €40', 'It costs $40', 'number', '€40', '$40'],
  ['Agent 007 reports', 'Agent 7 reports', 'number', '007', '7'],
  ['Needs Python 3.10', 'Needs Python 3.1', 'number', '3.10', '3.1'],
  ['Toner 305 in black', 'Toner 305XL in black', 'number', '305', '305XL'],
  ['Raise it from 10 to 20', 'Raise it from 20 to 10', 'number', '10', '20'],
  ['Work out 90 - 12', "What's 12 minus 90?", 'number', '90', '12'],
  ['Due on 2027-03-05', 'It is due on 3 May 2027', 'date', '2027-03-05', '3 May 2027'],
  ['Restart at 10:30', 'Restart at 22:30', 'date', '10:30', '22:30'],
  ['Fixed in v2.4.1', 'The fix came with 2.4.11', 'identifier', 'v2.4.1', '2.4.11'],
  ['Mail kim@example.org', 'Send it to kym@example.org', 'identifier', 'kim@example.org', 'kym@example.org'],
  ['Look in /srv/Logs', 'Look in /srv/logs', 'identifier', '/srv/Logs', '/srv/logs'],
  ['Why is get_user slow?', 'Why is get_users slow?', 'identifier', 'get_user', 'get_users'],
  ['Dimitri Novak needs a key', 'Radovan Novak needs a key', 'identifier', 'Dimitri', 'Radovan'],
  ['Lock out Amara Okafor', 'Please lock out Amara Okonkwo', 'identifier', 'Okafor', 'Okonkwo'],
  ['Is C++ hard to learn?', 'Is C# hard to learn?', 'identifier', 'C++', 'C#'],
  ['08:01:02 INFO lease granted to peer', '08:01:02 INFO lease revoked to peer', 'identifier', 'granted', 'revoked'],
  ['Is a >= b true here?', 'Is a > b true here?', 'symbol', '>=', '>'],
  ['What does -r do?', 'What does -R do?', 'symbol', '-r', '-R'],
  ['Why does git push --force fail?', 'Why does git push fail?', 'symbol', '--force', ''],
  ['Sales were over 300', 'Sales were under 300', 'symbol', 'over', 'under'],
  ['Build done ✅', 'Build done ❌', 'symbol', '✅', '❌'],
  ['- [x] Tests pass', '- [ ] Tests pass', 'symbol', '[x]', '[ ]'],
  ['Dear {first}, welcome', 'Dear {last}, welcome', 'symbol', '{first}', '{last}'],
  ['What does 猫 mean?', 'What does 犬 mean?', 'symbol', '猫', '犬'],
  ['SELECT id FROM t ORDER BY id ASC', 'select id from t order by id desc;', 'code', 'ASC', 'desc'],
  ['The shop shuts at midnight.', 'The shop shuts at 12:00.', 'date', 'midnight', '12:00'],
  ['It draws 5 MW', 'It draws 5 mW', 'number', '5 MW', '5 mW'],
  ["A board of 8'", 'A board of 8"', 'number', "8'", '8"'],
  ['Up 2%', 'Up 2 percentage points', 'number', '2%', '2 percentage points'],
  ['Your code is SAVEnow', 'Your code is saveNOW', 'identifier', 'SAVEnow', 'saveNOW'],
  ['Fly LHR → JFK', 'Fly JFK → LHR', 'identifier', 'LHR', 'JFK'],
  ['Read pages 10-20.', 'Read pages 10, 20.', 'symbol', '-', ','],
  ['Raise the dose by 10 mg', 'Raise the dose to 10 mg', 'symbol', 'by', 'to'],
  ['The balance is ($300.00)', 'The balance is $300.00', 'symbol', '(', ''],
  ['The upload timed out', 'The download timed out', 'opposite', 'upload', 'download'],
  ['ok = a and b', 'ok = a or b', 'code', 'and', 'or'],
  ['for x in xs:\n  f(x)\n  done()', 'for x in xs:\n  f(x)\ndone()', 'code', 'done', 'done'],
])('%j contradicts %j', (a, b, ...conflict) => {
  expect(conflictsOf(a, b)).toContainEqual(conflict);
  expect(conflictsOf(b, a)).not.toEqual([]);
});

it.each([
  ['It weighs 0.5 kg', 'It weighs 500 g'],
  ['It costs $1,250.00', 'It costs 1250 dollars'],
  ['It costs €1.250,50', 'It costs €1,250.50'],
  ['Raised $2.5m', 'Raised $2,500,000'],
  ['Wait half an hour', 'Wait 30 mins'],
  ['What is 15 + 4?', 'What is 15 plus 4?'],
  ['Meet at 3pm on 2027-03-05', 'Meet at 15:00 on March 5, 2027'],
  ['Add 1/2 cup', 'Add half a cup'],
  ['It is -20 °C', 'It is minus 20 degrees Celsius'],
  ['Pour 5 mL', 'Pour 0.005 litres'],
  ['Fixed in v2.3.1', 'Fixed in version 2.3.1'],
  ['Lunch is at noon', 'Lunch is at 12:00'],
  ['See INV-2041', 'See inv2041'],
  ['Nice 👍', 'Nice 👍🏽'],
])('%j is %j in other spellings', (a, b) => {
  const { conflicts, respellings } = literalsOf(a, b);
  expect([conflicts, respell(b, { start: 0, end: b.length }, respellings).replace('plus', '+')]).toEqual([[], a]);
});

it.each([
  ['About 300 people came', '297 people came'],
  ['It is 5 miles away', 'It is 8 km away'],
  ['They paid $1.2 billion', 'They paid $1.23 billion'],
  ['Due on March 5', 'Due on March 5, 2027'],
  ['Built in 1990 and 1992', 'Built in 1992 and 1990'],
  ['From 21 to 28 January', 'From January 21 to 28'],
  ['Ana gets $50 and Bo gets $20', 'Bo gets $20 and Ana gets $50'],
  ['JOB-3 is blocked by JOB-9', 'JOB-9 is blocking JOB-3'],
  ['It is not locked now', 'It is unlocked now'],
  ['It rose from 29 to 32', 'It rose to 32 from 29'],
  ['Bump it 1.6.2 -> 1.6.8', 'Bump it from 1.6.2 to 1.6.8'],
  ['Pages 10-20', 'Pages between 10 and 20'],
  ['10:22:01 ERROR The file could not be found.', '10:22:01 ERROR The file was not found.'],
  ['My iPhone is slow', 'my iphone is slow'],
  ['Which one is best?', 'Which of the 3 is best?'],
  ['Order 550312 is late', 'My order is late'],
  ['Update Firefox tonight', 'Upgrade Firefox tonight'],
  ['We met President Obama', 'We met Barack Obama'],
  ['A supplier from South Korea', 'A South Korean supplier'],
  ['Ask Mrs Novak', 'Ask Zdenka Novak'],
  ['if (a) {\n    go();\n}', 'if(a){ go() }'],
])('%j does not contradict %j', (a, b) => {
  expect([conflictsOf(a, b), conflictsOf(b, a)]).toEqual([[], []]);
});

it('reads thousands and other scripts by the language of the model, and what its tokeniser does not know', () => {
  const multilingual = { isEnglish: false };
  expect(conflictsOf('Custa 1.500 reais', 'Custa 1500 reais', multilingual)).toEqual([]);
  for (const other of ['1500', '1.500', '1,5'])
    expect(conflictsOf('Pesa 1,500 kg', `Pesa ${other} kg`, multilingual)).toHaveLength(1);
  expect(conflictsOf('It costs 1.500 reais', 'It costs 1500 reais')).toHaveLength(1);
  expect(conflictsOf('This is ᚠ', 'This is ᚢ', multilingual)).toEqual([]);
  expect(conflictsOf('This is ᚠ', 'This is ᚢ', { ...multilingual, unknown: ['ᚠ', 'ᚢ'] })).toEqual([
    ['symbol', 'ᚠ', 'ᚢ'],
  ]);
});

it('finds one changed digit of any identifier, wherever it stands', () => {
  const shapes = [
    'DDDDDD',
    '#DDD',
    'AB-DDDD',
    'DD.DD.DD',
    'vD.DD',
    'DDD-DDD-DDDD',
    'aDfD-DDcD',
    '0xDDDD',
    'DDDDDDDDDDDDDDDDDDDD',
    'user_DD',
    'https://x.test/p/DDD',
    'DD.DDD.D.DD',
    'DDxDD',
    '/tmp/DD.log',
    'DDDD-DD',
    'DD/DDD',
    'DD:DD:DD',
  ];
  const frames = [
    'X',
    'Ticket X was closed.',
    'Hello,\nwhere is X? It is late.\nThanks',
    'The 2 copies of X differ by 5%.',
    'run(X);',
  ];
  const digits = fc.array(fc.integer({ min: 0, max: 9 }), { minLength: 20, maxLength: 20 });
  const property = fc.property(
    fc.constantFrom(...shapes),
    fc.constantFrom(...frames),
    digits,
    fc.nat(),
    fc.integer({ min: 1, max: 9 }),
    (shape, frame, drawn, place, step) => {
      const at = place % shape.match(/D/g).length;
      const [a, b] = [drawn, drawn.with(at, (drawn[at] + step) % 10)].map((own) => {
        let next = 0;
        return frame.replace(
          'X',
          shape.replace(/D/g, () => String(own[next++])),
        );
      });
      expect(conflictsOf(a, b), `${a} | ${b}`).not.toEqual([]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

it('respells only within the text, without overlap', () => {
  const property = fc.property(awkwardProse, awkwardProse, (a, b) => {
    const { respellings } = literalsOf(a, b);
    expect(
      respellings.filter(({ start, end }, place) => start < (respellings[place - 1]?.end ?? 0) || end > b.length),
    ).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
