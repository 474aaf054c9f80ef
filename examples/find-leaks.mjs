// Lists the training rows that hold a test question, word for word or reworded, and exits with 1 if there are any.
//   node find-leaks.mjs train.jsonl test.jsonl
import { createReadStream } from 'node:fs';
import { openSamesay } from 'samesay';

/** One record at a time, so that only the texts are ever held. */
async function* recordsOf(path) {
  let rest = '';
  for await (const chunk of createReadStream(path, 'utf8')) {
    const lines = (rest + chunk).split('\n');
    rest = lines.pop();
    yield* lines.filter((line) => line.trim()).map((line) => JSON.parse(line));
  }
  if (rest.trim()) yield JSON.parse(rest);
}

const [train, test] = process.argv.slice(2);
const samesay = await openSamesay({ server: process.env.SAMESAY_SERVER, apiKey: process.env.SAMESAY_API_KEY });
const results = await samesay.match(recordsOf(train), recordsOf(test), { same: 'passage', top: 1 });
await samesay.close();

let [leaks, unchecked] = [0, 0];
for (const [index, { id = index + 1, matches, error }] of results.entries()) {
  if (error) {
    unchecked++;
    console.log(`${id} was not checked: ${error.message}`);
  } else if (matches.length > 0) {
    leaks++;
    const [{ id: question, index: place, passage }] = matches;
    console.log(`${id} has ${question ?? place + 1}: ${JSON.stringify(passage.text)}`);
  }
}
console.log(`${leaks} of ${results.length} training rows leak.`);
process.exitCode = leaks + unchecked > 0 ? 1 : 0;
