const STEPS = 40;

/** The chance of at most so many events in `trials`. */
function chanceOfAtMost(events: number, trials: number, rate: number): number {
  let logTerm = trials * Math.log1p(-rate);
  let sum = Math.exp(logTerm);
  for (let count = 1; count <= events; count++) {
    logTerm += Math.log(((trials - count + 1) * rate) / (count * (1 - rate)));
    sum += Math.exp(logTerm);
  }
  return sum;
}

/** The highest rate that so few events leave plausible, at 95% confidence: the one-sided Clopper-Pearson bound. */
export function highestRate(events: number, trials: number): number {
  if (events >= trials) return 1;
  let rate = 0.5;
  for (let step = 2; step < STEPS; step++) rate += (chanceOfAtMost(events, trials, rate) > 0.05 ? 1 : -1) / 2 ** step;
  return rate;
}
