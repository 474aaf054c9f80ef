import { expect, it } from 'vitest';
import { openCli } from '@samesay/testing/cli';
import { startServe } from '@samesay/testing/serve';
import { openBrowser } from './page.fixture';

const visit = await openBrowser();
const cli = await openCli(['corenlp']);
const { url } = await startServe(cli, '--model ./tiny --no-jobs');

const ITEM = 'samesay.default.labels';

it('needs no key, compares, and says why there are no jobs', async () => {
  const { page, button, region, sees, go } = await visit(url, 'compare');
  await button('Reworded').click();
  await region('Verdict').waitFor();
  for (const view of ['Duplicates', 'Review', 'Jobs', 'Models']) {
    await go(view);
    await page.waitForFunction((name) => document.title.startsWith(name), view);
    await sees('Start it without --no-jobs', page.getByRole('alert'));
    expect(await page.evaluate(() => document.activeElement.tagName)).toBe('H1');
  }
});

it('keeps the tabs apart with large text on a phone', async () => {
  const { page, button } = await visit(url, 'compare');
  await button('Compare').waitFor();
  await page.setViewportSize({ width: 340, height: 700 });
  await page.evaluate(() => (document.documentElement.style.fontSize = '200%'));
  const tabs = await page
    .locator('nav a')
    .evaluateAll((links) => links.map((link) => link.getBoundingClientRect().toJSON()));
  const isApart = (tab, place) => place === 0 || tab.top > tabs[place - 1].top || tab.left > tabs[place - 1].right + 8;
  expect(tabs.filter((tab, place) => isApart(tab, place) && tab.right <= 340)).toHaveLength(5);
});

it("leaves a newer format's labels in the browser alone", async () => {
  const { page, button } = await visit(url, 'compare');
  const stored = JSON.stringify({ format: 2, value: 'unknown' });
  await page.evaluate(([item, text]) => localStorage.setItem(item, text), [ITEM, stored]);
  await page.reload();
  await button('Compare').waitFor();
  expect(await page.evaluate((item) => localStorage.getItem(item), ITEM)).toBe(stored);
});
