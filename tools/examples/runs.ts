/** How to run each program in examples/, from that folder, and what it must do. */
export const EXAMPLE_RUNS: { args: string[]; code: number; printed: RegExp }[] = [
  {
    args: [
      'prompt-cache.mjs',
      'How do I reset my password?',
      'How can I reset my password?',
      'How do I delete my account?',
    ],
    code: 0,
    printed: /^model: .*\ncache: An answer to: How do I reset my password\?\nmodel: .*account\?\n$/,
  },
  {
    args: ['issue-bot.mjs', 'issues.json', 'new-issue.json'],
    code: 0,
    printed: /^This may already have been reported:\n- #11 \(\d+%\)\n$/,
  },
  {
    args: ['find-leaks.mjs', 'train.jsonl', 'test.jsonl'],
    code: 1,
    printed: /^c1 has q1: "Why do the leaves.*\nc3 has q2: "What is the reason.*\n2 of 4 training rows leak\.\n$/,
  },
];
