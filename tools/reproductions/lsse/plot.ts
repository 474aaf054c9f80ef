import { percent, summarise } from './markdown';
import type { Result } from './results';

export interface Curve {
  name: string;
  points: { x: number; results: Result[] }[];
}

// In pixels.
const [LEFT, TOP, WIDTH, HEIGHT]: number[] = [56, 34, 420, 220];
const Y_TICKS: number = 4;
const COLOURS: string[] = ['#0072b2', '#d55e00'];

/** An SVG of F1 with its interval at each point that has a result. Nothing while no curve has two. */
export function plotF1(axis: string, curves: Curve[]): string | undefined {
  const series = curves.map(({ points }) =>
    points.filter(({ results }) => results.length > 0).map(({ x, results }) => ({ x, ...summarise(results, 'f1') })),
  );
  if (series.every((points) => points.length < 2)) return undefined;
  const ticks = curves[0].points.map(({ x }) => x);
  const bottom = Math.floor(50 * Math.min(...series.flat().map(({ low }) => low))) / 50;
  const top = Math.max(Math.ceil(50 * Math.max(...series.flat().map(({ high }) => high))) / 50, bottom + 0.02);
  const across = (x: number): number =>
    Math.round(LEFT + 20 + ((x - ticks[0]) / (Math.max(...ticks) - ticks[0])) * (WIDTH - 40));
  const up = (y: number): number => Math.round(TOP + ((top - y) / (top - bottom)) * HEIGHT);

  const grid = Array.from({ length: Y_TICKS + 1 }, (_, tick) => bottom + ((top - bottom) * tick) / Y_TICKS).map(
    (y) =>
      `<path d="M${LEFT} ${up(y)}h${WIDTH}" stroke="#ddd"/><text x="${LEFT - 18}" y="${up(y) + 4}">${percent(y)}</text>`,
  );
  const drawn = series.map((points, place) => {
    // Side by side, so that the intervals do not cover each other.
    const at = (x: number): number => across(x) + 6 * place - 3 * (series.length - 1);
    const marks = points.map(
      ({ x, value, low, high }) =>
        `<path d="M${at(x)} ${up(low)}V${up(high)}"/><circle cx="${at(x)}" cy="${up(value)}" r="3"/>`,
    );
    const line = `<polyline fill="none" stroke-width="2" points="${points.map(({ x, value }) => `${at(x)},${up(value)}`).join(' ')}"/>`;
    const key = `<text x="${LEFT + 60 + 110 * place}" y="18" stroke="none">${curves[place].name}</text>`;
    return `<g stroke="${COLOURS[place]}" fill="${COLOURS[place]}">${line}${marks.join('')}${key}</g>`;
  });
  const [width, height] = [LEFT + WIDTH + 16, TOP + HEIGHT + 46];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" font-family="sans-serif" font-size="12" text-anchor="middle">`,
    `<rect width="${width}" height="${height}" fill="#fff"/>`,
    ...grid,
    ...ticks.map((x) => `<text x="${across(x)}" y="${TOP + HEIGHT + 18}">${x}</text>`),
    `<text x="${LEFT + WIDTH / 2}" y="${TOP + HEIGHT + 38}">${axis}</text><text x="${LEFT - 18}" y="18">F1</text>`,
    ...drawn,
    '</svg>\n',
  ].join('\n');
}
