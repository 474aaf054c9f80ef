import { runService } from '@samesay/service';

await runService('translator', async () => ({ services: [] }));
