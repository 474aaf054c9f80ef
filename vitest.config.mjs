import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { importRewriter } from './tools/setup/direct-imports.mjs';

const inRepo = (path) => fileURLToPath(new URL(path, import.meta.url));
const { paths } = JSON.parse(readFileSync(inRepo('tsconfig.base.json'), 'utf8')).compilerOptions;
const aliases = Object.entries(paths).map(([name, [path]]) => [name.replace('/*', ''), inRepo(path.replace('/*', ''))]);

const INTEGRATION_TESTS = '{apps,libs,tools}/**/*.integration.test.ts';
const CORENLP = 'libs/testing/src/corenlp.global.ts';

const TIERS = {
  // No download and no outside program.
  unit: { include: ['{apps,libs,tools}/**/*.test.ts'], exclude: [INTEGRATION_TESTS] },
  // NATS, CoreNLP, TensorFlow, Apertium, Helm or a published backbone.
  integration: {
    include: [INTEGRATION_TESTS],
    globalSetup: [CORENLP, 'libs/testing/src/nats.global.ts'],
    setupFiles: ['libs/testing/src/nats.setup.ts'],
  },
  // Through the built command, a server or a browser.
  e2e: { include: ['e2e/**/*.test.ts'], globalSetup: [CORENLP, 'e2e/servers.global.ts'] },
};

// A developer's own settings must not lead a test to their servers.
for (const name of Object.keys(process.env))
  if (/^SAMESAY_(SERVER|API_KEY|MODEL|NATS_(?!SERVER).*|.*_ADDRESS)$/.test(name)) delete process.env[name];

// As in the build. Each test file loads its imports anew, and whole libs took most of a unit test's time.
const rewrite = importRewriter();
const directImports = {
  name: 'direct-imports',
  enforce: 'pre',
  transform: (source, path) => (path.endsWith('.ts') ? { code: rewrite(source), map: null } : null),
};

export default defineConfig({
  plugins: [directImports],
  resolve: { alias: Object.fromEntries(aliases) },
  test: {
    projects: Object.entries(TIERS).map(([name, tier]) => ({ extends: true, test: { name, ...tier } })),
    // Generous, since a first run downloads models and a busy machine starts Java slowly. No test asserts a speed.
    testTimeout: 300_000,
    hookTimeout: 900_000,
    maxWorkers: 3,
  },
});
