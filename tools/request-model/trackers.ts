import { join } from 'node:path';
import { rowsOfTexts, type GroupedRows } from '@samesay/dedupe';
import { readTsv } from '../benchmarks/scoring/pairs';

const SCALARS_ONLY = 'sets calibration scalars only';

/** Each is `bugs-NAME/reports.tsv`, with the columns id, title, body and cluster. */
export const TRACKER_TERMS: Record<string, string> = {
  eclipse: `GPL-3.0; ${SCALARS_ONLY}`,
  firefox: `GPL-3.0; ${SCALARS_ONLY}`,
  'mozilla-mobile': `GPL-3.0; ${SCALARS_ONLY}`,
  openoffice: `none stated; ${SCALARS_ONLY}`,
  seamonkey: `CC BY 4.0; ${SCALARS_ONLY}`,
};

/** The originals come first. A cluster has the id of its original. */
export function readReports(from: string, name: string): Record<string, string>[] {
  const reports = readTsv(join(from, `bugs-${name}`, 'reports.tsv'));
  return reports.sort((x, y) => Number(x.id !== x.cluster) - Number(y.id !== y.cluster));
}

export async function groupedRows(texts: string[], groups: string[]): Promise<GroupedRows> {
  return { rows: await rowsOfTexts(texts, { plan: { clean: false, sense: 'request' } }), groups };
}

export function readTracker(from: string, name: string): Promise<GroupedRows> {
  const reports = readReports(from, name);
  return groupedRows(
    reports.map(({ title, body = '' }) => `${title.trim()}\n\n${body.trim()}`),
    reports.map(({ cluster }) => cluster),
  );
}
