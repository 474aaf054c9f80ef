// Answers a prompt from a cache if one that says the same has been answered before.
//   node prompt-cache.mjs "How do I reset my password?" "How can I reset my password?"
import { openSamesay } from 'samesay';

const MODEL = 'stand-in-1';

/** Put the call to your language model here. */
async function askModel(prompt) {
  return `An answer to: ${prompt}`;
}

const samesay = await openSamesay({ server: process.env.SAMESAY_SERVER, apiKey: process.env.SAMESAY_API_KEY });
const cache = await samesay.collection('prompt-cache', { ttlSeconds: 24 * 3600, maxEntries: 100_000 });

// Put in here all else that an answer depends on, such as the system prompt's version or the user.
const context = { model: MODEL };

async function answer(prompt) {
  // A wrong hit costs more than a miss, so the threshold is above the default.
  const [hit] = await cache.search(prompt, { where: context, threshold: 0.9, top: 1 });
  if (hit) return { source: 'cache', text: hit.payload };

  const text = await askModel(prompt);
  const [{ error }] = await cache.add([{ text: prompt, metadata: context, payload: text }]);
  if (error) console.error(`Not cached: ${error.message}`);
  return { source: 'model', text };
}

for (const prompt of process.argv.slice(2)) {
  const { source, text } = await answer(prompt);
  console.log(`${source}: ${text}`);
}
await samesay.close();
