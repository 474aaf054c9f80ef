import type { Pair } from '@samesay/text';

export const EXAMPLES: (Pair & { name: string })[] = [
  { name: 'Passive voice', a: 'The council closed the old bridge.', b: 'The old bridge was shut by the council.' },
  { name: 'Reworded', a: 'How do I reset my password?', b: 'What are the steps to reset my password?' },
  { name: 'Swapped roles', a: 'Ana paid Bo.', b: 'Bo paid Ana.' },
  { name: 'Another number', a: 'Pump 3 failed during the night.', b: 'Pump 4 broke down during the night.' },
  { name: 'Negation', a: 'The refund has reached my account.', b: 'The refund has not reached my account.' },
  { name: 'Unrelated', a: 'The ferry leaves at noon.', b: 'Knead the dough for ten minutes.' },
];
