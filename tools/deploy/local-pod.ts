// A pod of the rendered chart as a local process: its own command, settings and volumes, with paths and ports moved.
import type { SpawnOptions } from 'node:child_process';
import { chown, cp, mkdir, mkdtemp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Background, freePort } from './background';
import { RELEASE, podOf, type Container, type Manifest, type PodSpec } from './chart';

export interface Site {
  manifests: Manifest[];
  /** As `assembleImages` made it. */
  images: string;
  /** As make-secrets.sh made it. */
  secrets: string;
  /** For volumes. */
  folder: string;
  /** Stands for everything outside the release. */
  outside: string;
}

const POD_USER: number = 10001;
/** Anyone but root is a non-root user already. */
const IDS: Pick<SpawnOptions, 'uid' | 'gid'> = process.getuid?.() === 0 ? { uid: POD_USER, gid: POD_USER } : {};

const ports: Map<string, Promise<number>> = new Map();

/** The loopback port that stands for a port of a host in the cluster. */
export function localPort(host: string, port: number | string): Promise<number> {
  const key = `${host}:${port}`;
  if (!ports.has(key)) ports.set(key, freePort());
  return ports.get(key) as Promise<number>;
}

async function replaceEach(
  text: string,
  pattern: RegExp,
  by: (...groups: string[]) => Promise<string>,
): Promise<string> {
  const replacements = await Promise.all([...text.matchAll(pattern)].map((match) => by(...match.slice(1))));
  return text.replace(pattern, () => replacements.shift() as string);
}

export async function readEnvFile(path: string): Promise<Record<string, string>> {
  const lines = (await readFile(path, 'utf8')).trim().split('\n');
  return Object.fromEntries(lines.map((line) => line.split(/=(.*)/)));
}

export class LocalPod {
  private constructor(
    private readonly site: Site,
    readonly host: string,
    readonly container: Container,
    private readonly root: string,
  ) {}

  /** Its volumes are new and empty. */
  static async create(site: Site, manifest: Manifest, host: string, index: number = 0): Promise<LocalPod> {
    const { containers, volumes } = podOf(manifest) as PodSpec;
    const pod = new LocalPod(site, host, containers[index], await mkdtemp(join(site.folder, 'pod-')));
    for (const { name, mountPath } of pod.container.volumeMounts) {
      const [path, { secret, configMap } = {}] = [
        join(pod.root, mountPath),
        volumes.find((volume) => volume.name === name),
      ];
      await mkdir(path, { recursive: true });
      if (secret) await cp(pod.secretPath(secret.secretName), path, { recursive: true });
      else if (configMap) await pod.writeConfig(configMap.name, path);
      else if (IDS.uid) await chown(path, POD_USER, POD_USER);
    }
    if (IDS.uid) await chown(pod.root, POD_USER, POD_USER);
    return pod;
  }

  /** Runs the container, or with `args`, its image's entry point on those. */
  async start(args: string[] = this.container.args, more: NodeJS.ProcessEnv = {}): Promise<Background> {
    const command = this.container.name === 'nats' ? 'nats-server' : this.inImage('start.sh');
    return this.exec([command, ...(await Promise.all(args.map((arg) => this.localise(arg))))], more);
  }

  async exec(command: string[], more: NodeJS.ProcessEnv = {}): Promise<Background> {
    return new Background(this.host, command, { ...IDS, cwd: '/', env: { ...(await this.environment()), ...more } });
  }

  inImage(file: string): string {
    return join(this.site.images, this.container.image.split(':')[0], 'app', file);
  }

  private async environment(): Promise<NodeJS.ProcessEnv> {
    const { images, outside } = this.site;
    const env: NodeJS.ProcessEnv = {
      PATH: join(images, 'bin'),
      HOME: join(this.root, 'tmp'),
      TMPDIR: join(this.root, 'tmp'),
      SAMESAY_HOME: join(this.root, 'var/lib/samesay'),
      HF_ENDPOINT: `http://${outside}`,
      SAMESAY_MAVEN_REPOSITORY: `http://${outside}`,
    };
    for (const { kind, metadata } of this.site.manifests) {
      if (kind === 'Deployment') env[`${metadata.name.toUpperCase().replace('-', '_')}_ADDRESS`] = outside;
    }
    for (const { secretRef } of this.container.envFrom ?? []) {
      Object.assign(env, await readEnvFile(`${this.secretPath(secretRef.name)}.env`));
    }
    // The one variable with no value of its own is the pod's name.
    for (const { name, value = this.host.split('.')[0] } of this.container.env) {
      env[name] = name.endsWith('_PORT') ? `${await localPort(this.host, value)}` : await this.localise(value);
    }
    return env;
  }

  private secretPath(name: string): string {
    return join(this.site.secrets, name.replace('samesay-', ''));
  }

  private async writeConfig(name: string, folder: string): Promise<void> {
    const { data = {} } =
      this.site.manifests.find(({ kind, metadata }) => kind === 'ConfigMap' && metadata.name === name) ?? {};
    for (const [file, text] of Object.entries(data)) {
      const moved = await replaceEach(await this.localise(text), /(http_)?port: (\d+)/g, async (http, port) => {
        return `${http ?? 'host: 127.0.0.1\n'}port: ${await localPort(this.host, port)}`;
      });
      await writeFile(join(folder, file), moved);
    }
  }

  private localise(text: string): Promise<string> {
    const mounts = new RegExp(
      `(?<=^| )(${this.container.volumeMounts.map(({ mountPath }) => mountPath).join('|')})`,
      'g',
    );
    const moved = text.replace(mounts, `${this.root}$1`).replace('0.0.0.0', '127.0.0.1');
    const address = new RegExp(`(${RELEASE}-[\\w.-]+):(\\d+)`, 'g');
    return replaceEach(moved, address, async (host, port) => `127.0.0.1:${await localPort(host, port)}`);
  }
}
