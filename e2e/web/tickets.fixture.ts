import { stringify } from 'csv-stringify/sync';

// Model-written.
export const TICKETS: string = stringify([
  ['Ticket ID', 'Ref', 'Subject', 'Description'],
  ['T-1', 'a', 'Charged twice', 'My card was charged twice for order 48213. Please refund one of the charges.'],
  ['T-2', 'b', 'Charged twice', 'My card was charged twice for order 99107. Please refund one of the charges.'],
  ['T-3', 'c', 'Charged twice', 'My card was charged twice for order 51102. Please refund one of the charges.'],
  ['T-4', 'd', 'Help', 'It does not work.'],
  ['T-5', 'e', 'Help', 'It does not work.'],
  ['T-6', 'f', 'Dark mode', 'Could the app have a theme for the night?'],
  ['T-7', 'g', 'Too bright', 'My eyes hurt when I read in bed.'],
  ['T-8', 'h', 'Export fails', 'The download stops halfway.'],
]);
