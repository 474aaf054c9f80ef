import { describe, expect, it } from 'vitest';
import { seededRandom } from '@samesay/math';
import { Boilerplate } from '../boilerplate';
import { mentionsOf, withoutDetails } from './details';
import { fieldsOf, ownText } from './fields';
import { fitRequest } from './fit';
import { termCosine, TermIndex } from './term-index';

function boilerplateOf(texts: string[]) {
  const boilerplate = new Boilerplate();
  for (const text of texts) boilerplate.add(text);
  return boilerplate;
}

describe('fields', () => {
  const AGENT = 'User Agent: Mozilla/5.0 (X11; Linux x86_64) Gecko/20100101';
  const report = (n) => `Fault in panel${n}\n\n${AGENT}\nSteps:\nopen panel ${n} twice`;
  const reports = [1, 2, 3, 4, 5].map(report);

  it('lose what five rows share, and get it back when one goes', () => {
    const boilerplate = boilerplateOf(reports);
    expect(fieldsOf(report(1), boilerplate)).toEqual({ title: 'Fault in panel1', body: 'open panel 1 twice' });
    boilerplate.add(report(5), -1);
    expect(fieldsOf(report(1), boilerplate).body).toContain(AGENT);
  });

  it("do not take a template's heading for the title", () => {
    const texts = reports.map((_, n) => `### Describe the bug\n\nPanel ${n} stays blank`);
    expect(fieldsOf(texts[0], boilerplateOf(texts))).toEqual({ title: 'Panel 0 stays blank', body: '' });
  });

  it('keep a request that many rows make', () => {
    const texts = reports.map((_, n) => `Question ${n % 2}\n\nHow do I turn on the firewall?\nTicket ${n}`);
    expect(fieldsOf(texts[0], boilerplateOf(texts)).title).toContain('firewall');
  });

  it('hold all of a long text that has no title', () => {
    const text = `Export fails. ${'Then the file is empty again. '.repeat(20)}The end`;
    expect(fieldsOf(text, boilerplateOf([text]))).toEqual({ title: 'Export fails.', body: text });
  });

  it('take no greeting for a title', () => {
    expect(ownText('Hello,\n\nMy card is lost.\n\nThanks,\nAna')).toBe('My card is lost.');
    expect(ownText('RE: Lost card\n\nHello,\nIt fell out.\nThanks')).toBe('Lost card\n\nIt fell out.');
  });
});

describe('the index of terms', () => {
  const TEXTS = [
    'the app shows an error',
    'the app hits NullPointerException',
    'the app is slow',
    '无法连接到服务器',
    '打印机没有反应',
  ];
  const index = new TermIndex();
  TEXTS.forEach((text, key) => index.add(key, text));
  const search = (text, accept = () => true) => index.search(index.weigh(text), 1, accept);

  it('finds rare words, parts of names, stems, and text without spaces', () => {
    expect(['the null pointer', 'the errors', '服务器连接失败'].map((text) => search(text))).toEqual([[1], [0], [3]]);
    expect(search('the app is slow', (key) => key !== 2)).not.toEqual([2]);
  });

  it('is as it was once a text is removed', () => {
    const cosine = () => termCosine(index.weigh(TEXTS[0]), index.weigh(TEXTS[2]));
    const before = cosine();
    index.add(9, 'the app is very slow');
    expect(cosine()).not.toBe(before);
    index.remove(9, 'the app is very slow');
    expect([cosine(), search('very')]).toEqual([before, []]);
  });
});

describe('details', () => {
  it('are judged with their neighbours and without their digits, and a first word by itself', () => {
    const evidence = (text) => mentionsOf(text).map((mention) => mention.evidence);
    expect(evidence('Where is order #48213 now?')).toEqual(['is order #11111 now']);
    expect(evidence('Remove Ana Silva from Slack')).toEqual(['Remove', 'Ana Silva', 'Slack']);
  });

  it('are left out where the probe says so, unless nothing would remain', async () => {
    const embed = async (texts) => texts.map((text) => Float32Array.of(/error/.test(text) ? -1 : 1));
    const model = { weights: [5], bias: 0, threshold: 0.75 };
    expect(await withoutDetails(['Order 48213 is late', 'I get error 403', '48213'], model, embed)).toEqual([
      'Order is late',
      'I get error 403',
      '48213',
    ]);
  });
});

it('fits a weight, and gives none to a reading that would break the upper bound', () => {
  const random = seededRandom(1);
  const examples = Array.from({ length: 200 }, (_, at) => {
    const label = at % 2;
    return { kind: 'reports', label, weight: 1, terms: { words: label + 2 * random(), gap: -label - 2 * random() } };
  });
  const kind = { weights: { words: 0, gap: 0 }, bias: 0, leastCrowding: 0, slack: 0 };
  const { reports, sentences } = fitRequest({ sentences: kind, reports: kind }, examples, 0.1);
  expect([reports.weights.words > 1, reports.weights.gap, sentences]).toEqual([true, 0, kind]);
});
