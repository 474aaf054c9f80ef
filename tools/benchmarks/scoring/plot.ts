import { NAMES, type Name, type Speed } from './speed';

// In pixels.
const [LEFT, TOP, WIDTH, HEIGHT]: number[] = [56, 30, 560, 280];
const [RATE_STEP, AREA_STEP]: number[] = [50, 0.05];
const COLOURS: Record<'ours' | 'peer', string> = { ours: '#0072b2', peer: '#d55e00' };
// The embedded run would lie on top of the served one. Labels go above or below, so that neighbours' do not meet.
const LABEL_SHIFTS: Partial<Record<Name, number>> = {
  served: -10,
  full: -10,
  torch: -10,
  onnx: 18,
  cosine: -10,
};

function ticksAround(values: number[], step: number): number[] {
  const [first, last] = [Math.floor(Math.min(...values) / step - 0.3), Math.ceil(Math.max(...values) / step + 0.3)];
  return Array.from({ length: last - first + 1 }, (_, tick) => (first + tick) * step);
}

/** An SVG of each contender's ROC-AUC against its speed. */
export function plotSpeed(contenders: Speed['contenders']): string {
  const points = Object.entries(LABEL_SHIFTS).map(([name, shift]) => ({
    name: name as Name,
    shift,
    ...contenders[name as Name],
  }));
  const rates = ticksAround(
    [RATE_STEP / 2, ...points.map(({ pairsPerSecond }) => pairsPerSecond + RATE_STEP / 2)],
    RATE_STEP,
  );
  const areas = ticksAround(
    points.map(({ rocAuc }) => rocAuc),
    AREA_STEP,
  );
  const share = (value: number, ticks: number[]): number => (value - ticks[0]) / (ticks[ticks.length - 1] - ticks[0]);
  const across = (rate: number): number => Math.round(LEFT + WIDTH * share(rate, rates));
  const up = (area: number): number => Math.round(TOP + HEIGHT * (1 - share(area, areas)));
  const [width, height] = [LEFT + WIDTH + 24, TOP + HEIGHT + 46];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12" text-anchor="middle">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...areas.map(
      (area) =>
        `<path d="M${LEFT} ${up(area)}h${WIDTH}" stroke="#ddd"/><text x="${LEFT - 20}" y="${up(area) + 4}">${area.toFixed(2)}</text>`,
    ),
    ...rates.map((rate) => `<text x="${across(rate)}" y="${TOP + HEIGHT + 18}">${rate}</text>`),
    `<text x="${LEFT + WIDTH / 2}" y="${TOP + HEIGHT + 38}">Pairs a second</text><text x="${LEFT}" y="16">Mean ROC-AUC</text>`,
    ...points.map(({ name, shift, pairsPerSecond, rocAuc }) => {
      const [x, y] = [across(pairsPerSecond), up(rocAuc)];
      const colour = COLOURS[NAMES[name].startsWith('samesay') ? 'ours' : 'peer'];
      return `<g fill="${colour}"><circle cx="${x}" cy="${y}" r="4"/><text x="${x}" y="${y + shift}">${NAMES[name]}</text></g>`;
    }),
    '</svg>\n',
  ].join('\n');
}
