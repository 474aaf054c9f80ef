// Prints a comment that names the likely duplicates of a new issue, or nothing if it has none.
//   gh issue list --state all --limit 5000 --json number,title,body > issues.json
//   node issue-bot.mjs issues.json "$GITHUB_EVENT_PATH"
import { readFile } from 'node:fs/promises';
import { openSamesay } from 'samesay';

const [issues, { issue }] = await Promise.all(
  process.argv.slice(2, 4).map(async (path) => JSON.parse(await readFile(path, 'utf8'))),
);
const earlier = issues.filter(({ number }) => number !== issue.number);

const samesay = await openSamesay({ server: process.env.SAMESAY_SERVER, apiKey: process.env.SAMESAY_API_KEY });
const options = { same: 'request', fields: ['title', 'body'], againstId: 'number', top: 3 };
const [{ matches, error }] = await samesay.match([issue], earlier, options);
await samesay.close();
if (error) throw error;

// Only numbers go into the comment. GitHub shows their titles, and nobody's text can mention people through the bot.
if (matches.length > 0) console.log('This may already have been reported:');
for (const { id, probability } of matches) console.log(`- #${id} (${Math.round(100 * probability)}%)`);
