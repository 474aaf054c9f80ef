// Sends a file of each format through `dedupe`, and checks with pandas, pyarrow and openpyxl that every value comes back.
//   npm run tool -- tools/formats/main.ts [delimited] [formulas_in_csv] [json] [xlsx] [parquet] [shards_from_pandas]
import { packagePath } from '@samesay/system';
import { pythonIn } from '../examples/programs';

const python = await pythonIn(packagePath('tools/formats'));
process.stdout.write(await python('round_trip.py', packagePath('dist', 'cli.js'), ...process.argv.slice(2)));
