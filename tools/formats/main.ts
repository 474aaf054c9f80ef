// Sends a file of each format through `dedupe`, and checks with pandas, pyarrow and openpyxl that every value comes back.
//   npm run tool -- tools/formats/main.ts [delimited] [formulas_in_csv] [json] [xlsx] [parquet] [shards_from_pandas]
import { packagePath, run } from '@samesay/system';
import { pythonIn } from '../examples/programs';

const args = ['round_trip.py', packagePath('dist', 'cli.js'), ...process.argv.slice(2)];
process.stdout.write(await run('python', args, await pythonIn(packagePath('tools/formats'))));
