import { Readable } from 'node:stream';
import { parse } from 'csv-parse/sync';
import { expect, it, vi } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { editKeys } from '@samesay/system';
import { openTable } from '@samesay/tables';
import { jsonLines, openCli, toyPairs, writeTinyModel } from '@samesay/testing/cli';
import { startServe } from '@samesay/testing/serve';
import { openBrowser } from './page.fixture';
import { TICKETS } from './tickets.fixture';

const HTML = '<img src=x onerror=alert(1)> <b>Ana</b> paid 3 bills';

const open = await openBrowser();
const cli = await openCli(['en', 'corenlp', 'nats', 'tensorflow']);
vi.stubEnv('SAMESAY_KEYS_FILE', cli.path('keys.json'));
const keyFor = async (tenant, scope) => (await cli.json(`keys create --tenant ${tenant} --scope ${scope}`)).key;
const [ADMIN, WRITER, READER, TEAM] = [
  await keyFor('acme', 'admin'),
  await keyFor('bolt', 'write'),
  await keyFor('acme', 'read'),
  await keyFor('crew', 'write'),
];
const MODELS = '--model en --model ./tiny';
const { url, address, child, ended } = await startServe(cli, MODELS);
const remotely = (command) => cli.json(command, { env: { SAMESAY_SERVER: address, SAMESAY_API_KEY: ADMIN } });

async function enterKey(page, key) {
  await page.getByLabel('API key').fill(key);
  await page.keyboard.press('Enter');
}

async function visit(view, key = ADMIN) {
  const visitor = await open(url, view);
  await enterKey(visitor.page, key);
  await visitor.button('Forget key').waitFor();
  const totals = async () =>
    (await visitor.region('Result').locator('dd').allTextContents()).map((text) => Number(text.replace(',', '')));
  async function findDuplicates() {
    await visitor.button('Find duplicates').press('Enter');
    await visitor.region('Result').waitFor();
  }
  const act = (id, name) => visitor.page.getByRole('listitem', { name: id, exact: true }).getByRole('button', { name });
  /** Each with its kept row first. */
  const groups = () =>
    visitor.page.locator('.group').evaluateAll((cards) =>
      cards.map((card) => {
        const [kept, ...others] = [...card.querySelectorAll('.id')].map(({ textContent }) => textContent);
        return [kept, ...others.sort()].join(' ');
      }),
    );
  const expectGroups = (...wanted) =>
    expect.poll(async () => (await groups()).sort(), { timeout: 120_000 }).toEqual(wanted);
  return { ...visitor, totals, findDuplicates, act, expectGroups };
}

it('compares two texts, and shows HTML in them as text', async () => {
  const { page, button, region, sees, expectAccessible } = await visit('compare');
  await button('Swapped roles').press('Enter');
  await sees('Who paid whom is swapped', region('Verdict'));
  expect(await region('Trees').count()).toBe(0);
  await page.getByText('How the model read them').click();
  const { probability, stage } = await remotely(['compare', 'Ana paid Bo.', 'Bo paid Ana.']);
  await sees(probability.toFixed(3), region('Verdict'));
  await sees(`Stage ${stage} of en`);
  expect(await page.locator('.word').allTextContents()).toEqual(['Ana', 'paid', 'Bo', '.', 'Bo', 'paid', 'Ana', '.']);
  const widths = await page
    .locator('.arc [stroke-width]')
    .evaluateAll((arcs) => arcs.map((arc) => arc.getAttribute('stroke-width')));
  expect(widths).toHaveLength(6);
  expect(new Set(widths).size).toBeGreaterThan(1);
  expect(await page.locator('.alignment').count()).toBe(4);
  await sees('Ana subject → object');

  await page.getByLabel('Text A').fill(`${HTML} of 4`);
  await sees('This answer is for the texts as they were');
  await page.getByLabel('Text B').fill(`${HTML.replace('3', '4')} of 4`);
  await page.keyboard.press('Control+Enter');
  await sees('The numbers differ: 3');
  await page.reload();
  await sees(HTML, region('Differences'));
  expect(await region('Differences').locator('mark').allTextContents()).toEqual(['3', '4']);
  expect(await page.locator('main img').count()).toBe(0);
  await expectAccessible();

  await page.getByLabel('Text B').fill('.'.repeat(50_001));
  await button('Compare').click();
  await sees('SAMESAY_MAX_TEXT_CHARACTERS', page.getByRole('alert'));
  expect(await region('Verdict').count()).toBe(0);
});

it('says why a file is refused, and reads a workbook by the column that is picked', async () => {
  const { page, button, region, sees, go, drop, download, findDuplicates, expectAccessible } =
    await visit('duplicates');
  await drop('report.csv', '%PDF-1.7 and so on');
  await sees('report.csv is a PDF, not a table', page.getByRole('alert'));
  await expectAccessible();

  const cells = [
    ['sender', 'remark'],
    ['Ana', HTML],
    ['Bo', HTML],
    ['Cy', ' '],
    ['Di', '=SUM(A1:A9)'],
  ];
  const buffer = await writeExcelFile(cells).toBuffer();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Choose another file').press('Enter')]);
  await chooser.setFiles({ name: 'remarks.xlsx', mimeType: 'application/octet-stream', buffer });
  await sees('Tick a column first.');
  await page.getByRole('checkbox', { name: 'remark', exact: true }).press('Space');
  await expectAccessible();
  await findDuplicates();
  await sees(HTML, page.locator('.group'));
  await sees('1 row could not be compared');
  expect(await page.locator('main img').count()).toBe(0);
  const workbook = await download('Download removed rows');
  const { columns, ...table } = await openTable(workbook.path);
  const rows = await Readable.from(table.rows).toArray();
  expect([workbook.name, columns.at(-1), rows.length, rows[0].cells[0]]).toEqual([
    'remarks-removed.xlsx',
    'reason',
    1,
    'Bo',
  ]);
  await page.getByLabel('Format', { exact: true }).selectOption('csv');
  const { text } = await download('Download kept rows');
  expect(parse(text, { columns: true })).toMatchObject([
    { sender: 'Ana', remark: HTML, group: '1' },
    { sender: 'Cy', error: expect.stringContaining('empty') },
    { sender: 'Di', remark: "'=SUM(A1:A9)" },
  ]);

  await page.getByLabel('Threshold').fill('0.77');
  await drop('noise.csv', 'a\0b\0\0\x01');
  await sees('set its “Encoding”', page.getByRole('alert'));
  await sees('0.77', region('Result'));
  await go('Jobs');
  await page.getByRole('link', { name: 'Open groups' }).first().press('Enter');
  await sees('remarks.xlsx', region('Result'));
});

it('browses, searches, regroups and downloads a result of 10,000 rows', async () => {
  const { page, button, region, sees, drop, download, totals, findDuplicates, expectAccessible } =
    await visit('duplicates');
  // Ids that a double cannot hold.
  const lines = Array.from(
    { length: 10_000 },
    (_, row) => `{"id":${2n ** 60n + BigInt(row)},"text":"Pump ${(row % 250) >> 1} failed${row % 2 ? '.' : ''}"}\n`,
  );
  await drop('pumps.jsonl', lines.join(''));
  await page.getByRole('checkbox', { name: /^Fast/ }).check();
  await findDuplicates();
  const [rows, groups] = await totals();
  expect([rows, groups < 250]).toEqual([10_000, true]);
  await page.getByLabel('Threshold').press('End');
  await sees('250 groups');
  expect(await totals()).toEqual([10_000, 250, 9750, 250]);
  expect(await page.locator('.group').count()).toBe(20);
  await button('Next').click();
  await sees('Group 21');
  await page.getByLabel('Search the groups').fill('PUMP 124 FAILED.');
  await sees('1 of 250 groups');
  await sees(String(2n ** 60n + 499n), region('Groups'));
  await expectAccessible();

  await page.getByLabel('Format', { exact: true }).selectOption('csv');
  const all = parse((await download('Download all rows')).text, { columns: true });
  expect(all).toHaveLength(10_000);
  expect(all[9999]).toMatchObject({ id: String(2n ** 60n + 9999n), duplicate_of: String(2n ** 60n + 249n) });
  await button('Back to 0.90').click();
  await expect.poll(async () => (await totals())[1]).toBe(groups);
});

it('cancels a job, and lists it', async () => {
  const { page, button, sees, go, drop } = await visit('duplicates');
  await drop('many.txt', Array.from({ length: 20_000 }, (_, row) => `Valve ${row} is stuck\n`).join(''));
  await button('Find duplicates').click();
  await sees(/ of 20,000/);
  await button('Cancel').click();
  await sees('The job was cancelled.');
  await go('Jobs');
  for (const text of ['many.txt', 'cancelled']) await sees(text, page.getByRole('article').first());
});

it('corrects groups in place, and keeps the corrections through other options', async () => {
  const { page, button, region, sees, go, drop, download, act, expectGroups, findDuplicates, expectAccessible } =
    await visit('duplicates', WRITER);
  await drop('tickets.csv', TICKETS);
  await sees('Chosen because the file has a title and a body');
  await findDuplicates();
  await sees('The same request', region('Result'));
  await expectGroups('T-1 T-2 T-3', 'T-4 T-5');
  expect(await page.getByRole('listitem', { name: 'T-2' }).locator('mark').allTextContents()).toEqual(['99107']);

  await act('T-2', 'Not a duplicate').dblclick();
  await expectGroups('T-1 T-3', 'T-4 T-5');
  await act('T-3', 'Keep this one').click();
  await act('T-5', 'Not a duplicate').click();
  await expectGroups('T-3 T-1');
  await go('Models');
  await go('Duplicates');
  await button('Undo').click();
  await expectGroups('T-3 T-1', 'T-4 T-5');

  await page.getByLabel('Search the groups').fill('dark mode');
  await sees('In no group');
  await button('Merge with…').click();
  await page.getByLabel('Search the groups').fill('T-7');
  await expectAccessible();
  await button('Merge here').click();
  await page.getByLabel('Search the groups').fill('');
  await expectGroups('T-3 T-1', 'T-4 T-5', 'T-6 T-7');

  // By their subjects alone, the first three are exact copies.
  await page.reload();
  await button('Change options').click();
  await page.getByRole('checkbox', { name: 'Description', exact: true }).uncheck();
  await page.getByRole('checkbox', { name: /^Clean/ }).check();
  await page.getByLabel('Id column').selectOption('Ref');
  await button('Find duplicates').click();
  await expectGroups('c a', 'd e', 'f g');
  const removed = parse((await download('Download removed rows')).text, { columns: true });
  expect(removed.map((row) => row.Ref + row.duplicate_of)).toEqual(['ac', 'ed', 'gf']);
});

it('reviews from the keyboard, and says whether a calibration is better', async () => {
  const { page, button, region, sees, go, download, findDuplicates, expectAccessible } = await visit('duplicates');
  // So that the same pairs are drawn each time.
  await page.evaluate('let seed = 1; Math.random = () => (seed = (seed * 48271) % 2147483647) / 2147483647');
  await button('Try sample tickets').click();
  await findDuplicates();
  await go('Review');
  const shown = () => page.locator('.candidate').allTextContents();
  await sees('Do these say the same?');
  const first = await shown();
  await page.keyboard.press('s');
  await button('Same').dblclick();
  await sees('1 same, 0 different');
  await go('Compare');
  await go('Review');
  await sees('Do these say the same?');
  for (const key of 'uu') await page.keyboard.press(key);
  await expect.poll(shown, { timeout: 120_000 }).toEqual(first);
  await sees('0 labels');

  // A reviewer who agrees with the model leaves it nothing to learn.
  for (let pairs = 0; pairs < 20; pairs++) {
    const [, score] = /Scored ([\d.]+),/.exec(await region('Pair to review').textContent());
    await page.keyboard.press(Number(score) >= 0.5 ? 'y' : 'n');
  }
  await sees('20 labels');
  const labels = parse((await download('Download labels')).text, { columns: true });
  expect(new Set(labels.map((label) => label.sample_weight)).size).toBeGreaterThan(1);
  const unrelated = ['Knead the dough.', 'Paint the shed.', 'Feed the cat.', 'Tune the piano.', 'Book a room.'];
  cli.write('more.csv', `a,b,label\n${unrelated.map((text) => `The ferry is late.,${text},0\n`).join('')}`);
  await remotely('labels import more.csv');
  await sees('25 labels');
  await page.getByLabel('Goal').selectOption('100');
  await button('Calibrate').click();
  await sees('To show 1 in 100 takes at least 299 merges');
  await sees('do not show the new model to be better');
  expect(await region('Learn').locator('.primary').allTextContents()).toEqual(['Keep en']);
  await expectAccessible();
});

it('asks before it moves a name or removes a model that a name can roll back to', async () => {
  const push = async (seed) => {
    await writeTinyModel(cli.path(), `tiny-${seed}`, { seed, parses: false });
    return (await remotely(`models push tiny-${seed} --alias live`)).modelHash;
  };
  const [earlier] = [await push(2), await push(3)];
  const { page, questions, sees, expectAccessible } = await visit('models');
  await sees('other languages');
  const item = page.getByRole('listitem').filter({ hasText: 'an earlier version of "live"' });
  await item.getByRole('button', { name: 'Use', exact: true }).click();
  await sees(`About ${earlier.slice(0, 12)}`);
  await expectAccessible();

  questions.answer = false;
  await item.getByRole('textbox').fill('en');
  await Promise.all([page.waitForEvent('dialog'), page.keyboard.press('Enter')]);
  questions.answer = true;
  await item.getByRole('button', { name: 'Remove' }).click();
  await sees('About en');
  expect(questions.asked).toEqual([
    expect.stringContaining('"en" is taken'),
    expect.stringContaining('"live" could then not'),
  ]);
  expect(await page.getByRole('option', { name: earlier.slice(0, 12) }).count()).toBe(0);
  expect((await remotely('models list')).aliases).toMatchObject([{ name: 'live' }]);
  await expect(remotely(`compare a b --model ${earlier}`)).rejects.toThrow('There is no model');
});

it('moves the labels of the browser to the server, and trains on them', async () => {
  await remotely('models alias small tiny');
  const { page, button, sees, go, download, expectAccessible } = await visit('review');
  await button('Remove all').click();
  await sees('0 labels');
  const value = [...toyPairs(60), { a: '=1+1', b: '@two, "quoted"\nand more', label: 1 }];
  await page.evaluate(
    (stored) => localStorage.setItem('samesay.acme.labels', stored),
    JSON.stringify({ format: 1, value }),
  );
  await page.reload();
  await page.waitForFunction(() => localStorage.getItem('samesay.acme.labels').includes('"value":[]'));
  await page.getByRole('combobox', { name: 'Model' }).selectOption('small');
  await button('Train').click();
  await sees(/Trained on \d+ pairs/);
  await page.getByRole('button', { name: /^Use the new/ }).click();
  await page.getByLabel(/^A name for/).fill('mine');
  await page.keyboard.press('Enter');
  await page.getByRole('option', { name: 'mine', selected: true }).waitFor({ state: 'attached' });
  const { text } = await download('Download labels');
  await remotely('labels list').then(({ labels }) => expect(labels.at(-1)).toMatchObject({ a: '=1+1', same: true }));

  cli.write('reviewed.csv', text);
  await remotely('jobs submit score reviewed.csv --model small --format jsonl');
  await go('Jobs');
  expect(jsonLines((await download('Download result')).text).at(-1)).toMatchObject({ ...value.at(-1), label: '1' });
  await page.getByRole('article').nth(1).getByText('Summary').click();
  await sees('Calibration error', page.getByRole('article'));
  await expectAccessible();
});

it("asks for a key, also once it is revoked, and keeps each tenant's labels and jobs apart", async () => {
  const { page, button, sees, go, expectAccessible } = await open(url, 'duplicates');
  await enterKey(page, 'not-a-key');
  await page.getByRole('alert').waitFor();
  await expectAccessible();
  await enterKey(page, READER);
  await button('Try sample tickets').click();
  await sees('write', page.getByRole('alert'));
  await go('Review');
  await sees('@two');

  await editKeys(cli.path('keys.json'), (file) => (file.keys = file.keys.filter(({ scope }) => scope !== 'read')));
  await enterKey(page, TEAM);
  await sees('0 labels');
  await go('Jobs');
  await sees('There are no jobs yet.');
});

it('lets two people review one result from its link, through a restart of the server', async () => {
  const ana = await visit('duplicates', TEAM);
  await ana.drop('tickets.csv', TICKETS);
  await ana.findDuplicates();
  await ana.page.getByLabel('Threshold').fill('0.61');
  await ana.button('Copy link').click();
  const bo = await visit(new URL(await ana.page.getByLabel('Link to this result').inputValue()).hash.slice(1), TEAM);
  await bo.sees('0.61', bo.region('Result'));
  await Promise.all([ana.act('T-5', 'Not a duplicate').click(), bo.act('T-3', 'Not a duplicate').click()]);
  for (const { expectGroups } of [ana, bo]) await expectGroups('T-1 T-2');

  child.kill();
  await ended;
  await ana.act('T-2', 'Keep this one').click();
  await ana.sees('Your last decision was not saved');
  await bo.go('Compare');
  await bo.button('Reworded').click();
  await bo.sees('The gateway does not answer');
  await startServe(cli, `${MODELS} --http-port ${new URL(url).port}`);
  await bo.page.getByText('The gateway does not answer').first().waitFor({ state: 'detached' });
  await bo.go('Duplicates');

  // A hidden tab asks for no news, so Bo has not heard of Ana's decision when he makes the opposite one.
  await bo.page.evaluate(() => Object.defineProperty(document, 'hidden', { value: true }));
  await ana.act('T-2', 'Keep this one').click();
  await ana.expectGroups('T-2 T-1');
  await bo.act('T-2', 'Not a duplicate').click();
  await bo.sees('A colleague had just decided that pair otherwise');
  await bo.expectGroups('T-2 T-1');
  const [own, other] = [await ana.download('Download kept rows'), await bo.download('Download kept rows')];
  expect(other.text).toBe(own.text);
  expect(own.text.match(/^T-\d/gm)).toEqual(['T-2', 'T-3', 'T-4', 'T-5', 'T-6', 'T-7', 'T-8']);
});
