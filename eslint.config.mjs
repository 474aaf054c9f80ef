import js from '@eslint/js';
import nx from '@nx/eslint-plugin';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.ts', '**/*.fixture.ts'];
const TRANSPORT_PACKAGES = ['@grpc/*', 'grpc-*', '@nats-io/*', 'nats', 'commander'];
const LIBS = ['subject', 'transport', 'handlers'];

export default defineConfig(
  globalIgnores(['dist', '.nx', '.setup', 'libs/proto/src/generated']),
  js.configs.recommended,
  tseslint.configs.recommended,
  {
    plugins: { '@nx': nx },
    rules: {
      '@typescript-eslint/no-explicit-any': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@nx/enforce-module-boundaries': [
        'error',
        {
          // A lib may be loaded lazily in one place and at once in another.
          checkDynamicDependenciesExceptions: ['@samesay/**'],
          allow: ['\\.fixture$'],
          depConstraints: [
            { sourceTag: 'subject', onlyDependOnLibsWithTags: ['subject'], bannedExternalImports: TRANSPORT_PACKAGES },
            { sourceTag: 'transport', onlyDependOnLibsWithTags: ['subject', 'transport'] },
            { sourceTag: 'handlers', onlyDependOnLibsWithTags: LIBS },
            { sourceTag: 'app', onlyDependOnLibsWithTags: LIBS },
          ],
        },
      ],
    },
  },
  {
    files: ['{apps,libs,tools}/**/*.{ts,tsx}'],
    ignores: TESTS,
    languageOptions: { parserOptions: { project: 'tsconfig.json', tsconfigRootDir: import.meta.dirname } },
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/no-floating-promises': 'error',
    },
  },
  {
    files: ['apps/web/**/*.{ts,tsx}'],
    ignores: TESTS,
    languageOptions: { parserOptions: { project: 'apps/web/tsconfig.json' } },
  },
  {
    files: ['**/*.mjs'],
    languageOptions: {
      globals: Object.fromEntries(Object.getOwnPropertyNames(globalThis).map((name) => [name, 'readonly'])),
    },
  },
);
