import { runService } from '@samesay/service';

await runService('regularizer', async () => ({ services: [] }));
