// Fills SAMESAY_HOME with a part that no command obtains on its own. deploy/images/assemble.sh runs it.
import { obtainCoreNlp } from '@samesay/corenlp-client';
import { obtainTensorflow } from '@samesay/training';

const PARTS: Record<string, () => Promise<string>> = { corenlp: obtainCoreNlp, tensorflow: obtainTensorflow };

await PARTS[process.argv[2]]();
