import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { launchChromium } from './chromium.fixture';

const PATIENCE_MS = 240_000;

/** A browser until the file's tests end. */
export async function openBrowser() {
  const browser = await launchChromium();
  afterAll(() => browser.close());

  /** A visitor with empty storage. The test fails on an uncaught error, a breach of the CSP or a call to another host. */
  return async function visit(url: string, view: string) {
    const context = await browser.newContext({ viewport: { width: 1100, height: 800 } });
    context.setDefaultTimeout(PATIENCE_MS);
    const faults = [];
    context.on('weberror', (fault) => faults.push(fault.error().message));
    context.on('console', (message) => /Content.Security.Policy/i.test(message.text()) && faults.push(message.text()));
    context.on(
      'request',
      (request) => new URL(request.url()).origin !== new URL(url).origin && faults.push(request.url()),
    );
    onTestFinished(async () => {
      await context.close();
      expect(faults).toEqual([]);
    });
    const page = await context.newPage();
    // What the page has asked, and how the next question will be answered.
    const questions = { asked: [], answer: true };
    page.on('dialog', (dialog) => {
      (dialog.type() === 'confirm' ? questions.asked : faults).push(dialog.message());
      return questions.answer ? dialog.accept() : dialog.dismiss();
    });
    await page.goto(new URL(`#${view}`, url).href);
    return { page, questions, ...driving(page) };
  };
}

function driving(page) {
  const button = (name) => page.getByRole('button', { name, exact: true });
  const region = (name) => page.getByRole('region', { name, exact: true });
  return {
    button,
    region,
    /** Waits until a visible element has the text. */
    sees: (text, within = page) => within.getByText(text).filter({ visible: true }).first().waitFor(),
    go: (name) => page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name }).press('Enter'),
    async drop(name: string, text: string) {
      const dataTransfer = await page.evaluateHandle(
        ([name, text]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], name));
          return transfer;
        },
        [name, text],
      );
      await page.locator('.drop').dispatchEvent('drop', { dataTransfer });
    },
    async download(name: string) {
      const [download] = await Promise.all([page.waitForEvent('download'), button(name).first().press('Enter')]);
      const path = await download.path();
      return { name: download.suggestedFilename(), path, text: readFileSync(path, 'utf8') };
    },
    /** By axe's rules, narrow and dark, then wide and light. The page itself may not scroll sideways. */
    async expectAccessible() {
      await page.evaluate(axe.source);
      for (const [width, colorScheme] of [
        [340, 'dark'],
        [1100, 'light'],
      ]) {
        await page.setViewportSize({ width, height: 800 });
        await page.emulateMedia({ colorScheme });
        const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
        expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
        expect(await page.evaluate('document.documentElement.scrollWidth')).toBeLessThanOrEqual(width);
      }
    },
  };
}
