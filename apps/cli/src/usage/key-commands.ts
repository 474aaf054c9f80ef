import { Option, type Command } from 'commander';
import { choice, command, count, withJson } from './options';

const work = (): Promise<typeof import('../commands/keys')> => import('../commands/keys');

export function addKeyCommands(program: Command): void {
  const keys = command(program, 'keys', "manage a gateway's API keys and rate limits", 'keys list --file keys.json');
  const subcommand = (usage: string, description: string, example: string): Command =>
    withJson(command(keys, usage, description, `keys ${example} --file keys.json`)).addOption(
      new Option('--file <file>', 'the hashed keys, as "serve --keys" reads them')
        .env('SAMESAY_KEYS_FILE')
        .makeOptionMandatory(),
    );

  subcommand('create', 'make a key and print it, this once', 'create --tenant acme --scope write')
    .option('--tenant <name>', 'whose jobs, models and collections the key reaches', 'default')
    .addOption(
      choice('--scope <scope>', 'read compares and searches; write adds jobs and entries; admin manages models', [
        'read',
        'write',
        'admin',
      ]).default('read'),
    )
    .option('--name <text>', 'a note of who holds the key')
    .action(async (flags) => (await work()).createKey(flags));
  subcommand('list', 'list the keys and the rate limits', 'list').action(async (flags) =>
    (await work()).listKeys(flags),
  );
  subcommand('revoke <id>', 'remove a key; a running gateway ends its calls', 'revoke 3f9a1c0b7d2e').action(
    async (id, flags) => (await work()).revokeKey(id, flags),
  );
  subcommand('limit', "set a tenant's rate limit", 'limit acme 6000')
    .argument('<tenant>')
    .argument('[per-minute]', "calls, pairs or texts a minute; 0 is no limit (default: the gateway's own)", count)
    .action(async (tenant, perMinute, flags) => (await work()).limitTenant(tenant, perMinute, flags));
}
