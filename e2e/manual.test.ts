// Runs the README and the manual as written. In a `console` block, each `$` command must print the lines under it, where
// … stands for anything. A `js` block must print the `text` block after it. Any other block must say why it is not run.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, readFileSync, readdirSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '@samesay/system';
import { openCli } from '@samesay/testing/cli';
import { sharedServe } from '@samesay/testing/serve';
import { beforeAll, describe, expect, inject, it } from 'vitest';

const MANUAL = [
  ...['install', 'command-line', 'duplicates', 'web', 'models'],
  ...['api', 'operations', 'settings', 'benchmarks', 'architecture'],
].map((name) => `docs/${name}.md`);
const PAGES = ['README.md', ...MANUAL];
const MAX_WORDS = 17_000;
/** The blocks that cannot run here, by what follows their opening fence, and the one page that may have each. */
const NOT_RUN = {
  'sh not-run:tests': 'README.md',
  'sh not-run:install': 'docs/install.md',
  'sh not-run:cluster': 'docs/operations.md',
  'sh not-run:benchmark': 'docs/benchmarks.md',
  'text diagram': 'docs/architecture.md',
};
const FENCED = /^```(.*)\n([^]*?)^```$/gm;
const DECIMAL = /(?<![\d.])(\d+\.\d+)(?!\.?\d)/;
/** Decimals differ a little between CPUs. */
const TOLERANCE = 0.03;

const read = (path) => readFileSync(packagePath(path), 'utf8');
const proseOf = (markdown) => markdown.replace(FENCED, '');
const filesIn = (folder) => readdirSync(packagePath(folder), { recursive: true }).map((name) => join(folder, name));

/** Throws on anything that looks like an example and would not be checked. */
function examplesIn(page, markdown = read(page)) {
  const stray = /^ *(```|~~~).*|(?<=\n\n)( {4}|\t).*/m.exec(proseOf(markdown));
  if (stray) throw new Error(`${page} has code outside a plain fenced block: ${stray[0]}`);

  const blocks = [...markdown.matchAll(FENCED)].map(([, kind, body]) => ({ kind, body }));
  const examples = [];
  while (blocks.length > 0) {
    const { kind, body } = blocks.shift();
    if (kind === 'console' && body.startsWith('$ ')) {
      for (const [, script, shown] of body.matchAll(/^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)/gm))
        examples.push({ kind, name: script.split('\n')[0], script, shown });
    } else if (kind === 'js' && blocks[0]?.kind === 'text') {
      const name = body.split('\n').find((line) => /await (?!open)/.test(line));
      examples.push({ kind, name, script: body, shown: blocks.shift().body });
    } else if (NOT_RUN[kind] !== page) throw new Error(`${page} has a "${kind}" block that nothing checks:\n${body}`);
  }
  const blank = examples.find(({ shown }) => shown.trim() === '…');
  if (blank) throw new Error(`${page} shows nothing of the answer to: ${blank.name}`);
  return examples;
}

function printsAs(printed, shown) {
  const parts = shown.trim().split(DECIMAL);
  const literal = (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/\s*…\s*/g, '[^]*');
  const pattern = parts.map((part, index) => (index % 2 ? '(\\d+(?:\\.\\d+)?)' : literal(part))).join('');
  const numbers = new RegExp(`^${pattern}$`).exec(printed.trim())?.slice(1);
  return numbers?.every((number, index) => Math.abs(number - parts[2 * index + 1]) <= TOLERANCE) ?? false;
}

/** As GitHub makes them from headings. */
function anchorsOf(path) {
  const headings = proseOf(read(path)).match(/(?<=^#+ ).*/gm) ?? [];
  return headings.map((text) =>
    text
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

describe('this check', () => {
  it('forgives only last digits and what is left out', () => {
    expect(printsAs('no (0.341234)\nmore\nend', 'no (0.339)\n…\nend')).toBe(true);
    for (const wrong of ['yes (0.339)', 'no (0.5)', 'no (0.339) and more', ''])
      expect(printsAs(wrong, 'no (0.339)')).toBe(false);
  });

  it.each([
    '```sh\nsamesay doctor\n```\n',
    '```\nsamesay doctor\n```\n',
    '```sh not-run:cluster\nsamesay doctor\n```\n',
    '```console\nsamesay doctor\n```\n',
    '```console\n$ samesay doctor\n…\n```\n',
    '```js\nconsole.log(1);\n```\n',
    '```text\nfalse\n```\n',
    '- Item\n  ```console\n  $ samesay doctor\n  ```\n',
    '~~~console\n$ samesay doctor\n~~~\n',
    'Run:\n\n    samesay doctor\n',
  ])('refuses %j', (markdown) => {
    expect(() => examplesIn('README.md', markdown)).toThrow('README.md');
  });
});

describe('the manual', () => {
  it(`is ten pages of at most ${MAX_WORDS} words, which the README lists`, () => {
    const pages = filesIn('docs').filter((path) => path.endsWith('.md'));
    expect(pages.sort()).toEqual(MANUAL.toSorted());
    expect(MANUAL.map(read).join('\n').match(/\S+/g).length).toBeLessThanOrEqual(MAX_WORDS);
    for (const page of MANUAL) expect(read('README.md')).toContain(`](${page})`);
  });

  it('links to files and headings that exist, as does every README', () => {
    const beside = ['apps', 'deploy', 'examples', 'libs', 'models', 'tools'].flatMap(filesIn);
    const broken = [];
    for (const page of [...PAGES, 'CHANGELOG.md', ...beside.filter((path) => path.endsWith('README.md'))]) {
      for (const [link, file, anchor] of proseOf(read(page)).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)) {
        const path = file ? join(dirname(page), file) : page;
        const isFound = existsSync(packagePath(path)) && (!anchor || anchorsOf(path).includes(anchor));
        if (!isFound) broken.push(`${page}: ${link}`);
      }
    }
    expect(broken).toEqual([]);
  });

  it('names only scripts, options and settings that exist', () => {
    const text = PAGES.map(read).join('\n');
    const scripts = text.match(/\b(tools|deploy)\/[a-z/-]+\.(ts|sh)\b/g);
    expect(scripts.filter((path) => !existsSync(packagePath(path)))).toEqual([]);

    const { scripts: npmScripts } = JSON.parse(read('package.json'));
    expect(text.match(/(?<=npm run )[\w:]+/g).filter((name) => !npmScripts[name])).toEqual([]);

    const sources = filesIn('apps/cli/src').filter((path) => path.endsWith('.ts'));
    const ours = sources.flatMap((path) => read(path).match(/(?<=')--[a-z-]+/g) ?? []);
    const options = new Set([...ours, '--help', '--global']);
    expect(text.match(/(?<=`)--[a-z-]+/g).filter((name) => !options.has(name))).toEqual([]);

    // Only the tests read SAMESAY_CHROMIUM, so it is not on the page.
    const settings = `${read('docs/settings.md')} \`SAMESAY_CHROMIUM\``;
    expect(text.match(/SAMESAY_[A-Z_]+/g).filter((name) => !settings.includes(`\`${name}\``))).toEqual([]);
  });

  it("has each of the README's figures on the benchmarks page", () => {
    const figuresIn = (text) => text.match(/\b\d+([.,]\d+)*\b/g);
    const [section] = /^## Figures$[^]*?^## /m.exec(read('README.md'));
    expect(figuresIn(read('docs/benchmarks.md'))).toEqual(expect.arrayContaining(figuresIn(section)));
  });
});

const cli = await openCli(['en', 'corenlp', 'nats', 'tensorflow']);
const server = await sharedServe('en');

describe('examples', () => {
  const env = { ...process.env, SAMESAY_CORENLP_ADDRESS: inject('corenlp') };

  beforeAll(() => {
    for (const folder of ['bin', 'node_modules']) mkdirSync(cli.path(folder));
    symlinkSync(packagePath('dist', 'cli.js'), cli.path('bin', 'samesay'));
    symlinkSync(packagePath(), cli.path('node_modules', 'samesay'));
  });

  const onSharedServer = (text) =>
    text.replaceAll('127.0.0.1:7450', server.address).replaceAll('127.0.0.1:8450', new URL(server.url).host);

  /** The shared server announces itself in JSON, so a small one is started just to read its first lines. */
  async function readAnnouncement() {
    const { child, output, ended } = cli.start('serve --port 0 --no-jobs', { env });
    await Promise.race([once(child.stdout, 'data'), ended]);
    child.kill();
    await ended;
    expect(output.stdout, output.stderr).not.toBe('');
    const [grpc, http] = output.stdout.match(/127\.0\.0\.1:\d+/g);
    return output.stdout.replace(grpc, '127.0.0.1:7450').replace(http, '127.0.0.1:8450');
  }
  let announcement;

  async function run({ kind, script }, cwd) {
    if (script === 'samesay serve') return (announcement ??= readAnnouncement());
    const code = onSharedServer(script).replace(/^npm start/, `npm --prefix '${packagePath()}' start`);
    const [program, ...args] =
      kind === 'js' ? [process.execPath, '--input-type=module', '-e', code] : ['bash', '-o', 'pipefail', '-c', code];
    const PATH = cli.path('bin') + delimiter + env.PATH;
    return (await promisify(execFile)(program, args, { cwd, env: { ...env, PATH } })).stdout;
  }

  // Pages run side by side, each in a folder of its own, so that no example leans on a file that another page made.
  describe.concurrent.each(PAGES.filter((page) => examplesIn(page).length > 0))('%s', (page) => {
    beforeAll(() => cpSync(packagePath('examples'), cli.path(page, 'examples'), { recursive: true }));

    it.sequential.each(examplesIn(page))('$name', async (example) => {
      const printed = await run(example, cli.path(page));
      if (!printsAs(printed, example.shown)) expect(printed.trim()).toBe(example.shown.trim());
    });
  });
});
