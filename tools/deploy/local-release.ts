import assert from 'node:assert/strict';
import { join } from 'node:path';
import { listens, type Background } from './background';
import type { Manifest } from './chart';
import { LocalPod, localPort, readEnvFile, type Site } from './local-pod';

async function outputOf(program: Background): Promise<string> {
  assert.equal(await program.ended, 0, `${program.name} failed:\n${program.output}`);
  return program.stdout;
}

/** The chart's pods as local processes, one for each service. */
export class LocalRelease {
  private readonly servers: Background[] = [];
  private readonly services: Map<string, Background> = new Map();

  constructor(readonly site: Site) {}

  get serviceHosts(): string[] {
    return [...this.services.keys()];
  }

  /** With empty volumes. Gives the first server's address. */
  async startNats(): Promise<string> {
    const [set] = this.ofKind('StatefulSet');
    const { name } = set.metadata;
    const hosts = Array.from({ length: set.spec.replicas ?? 1 }, (_, index) => `${name}-${index}.${name}`);
    const pods = await Promise.all(hosts.map((host) => LocalPod.create(this.site, set, host)));
    for (const pod of pods) this.servers.push(await pod.start());
    for (const [index, { host, container }] of pods.entries()) {
      const probe = `http://127.0.0.1:${await localPort(host, 8222)}${container.startupProbe?.httpGet?.path}`;
      await this.servers[index].until(async () => (await fetch(probe)).ok);
    }
    return `127.0.0.1:${await localPort(hosts[0], 4222)}`;
  }

  /** Waits until each answers a health check on its probes' port. */
  async startServices(): Promise<void> {
    for (const deployment of this.ofKind('Deployment')) {
      const pod = await LocalPod.create(this.site, deployment, deployment.metadata.name);
      const service = await pod.start();
      this.services.set(pod.host, service);
      const port = await localPort(pod.host, pod.container.startupProbe?.grpc?.port ?? 0);
      await service.until(() => listens(port));
      await outputOf(await pod.exec(['node', pod.inImage('health.mjs')], { SAMESAY_HEALTH_PORT: `${port}` }));
    }
  }

  /** What `helm test` runs. */
  async test(settings: NodeJS.ProcessEnv = {}): Promise<void> {
    const [test] = this.ofKind('Pod');
    for (const [index, { args }] of (test.spec.containers ?? []).entries()) {
      await outputOf(await (await LocalPod.create(this.site, test, 'helm test', index)).start(args, settings));
    }
  }

  /** Runs the image's command line against the gateway, with the first admin key. */
  async samesay(...args: string[]): Promise<string> {
    const pod = await LocalPod.create(this.site, this.ofKind('Pod')[0], `samesay ${args.join(' ')}`);
    return outputOf(
      await pod.exec(
        [pod.inImage('start.sh'), 'cli', ...args],
        await readEnvFile(join(this.site.secrets, 'admin.env')),
      ),
    );
  }

  async stopServices(hosts: string[] = this.serviceHosts): Promise<void> {
    const stop = async (host: string): Promise<void> => {
      const service = this.services.get(host) as Background;
      this.services.delete(host);
      await service.stop();
      await outputOf(service);
    };
    await Promise.all(hosts.map(stop));
  }

  async stopNats(): Promise<void> {
    await Promise.all(this.servers.splice(0).map((server) => server.stop()));
  }

  private ofKind(kind: string): Manifest[] {
    return this.site.manifests.filter((manifest) => manifest.kind === kind);
  }
}
