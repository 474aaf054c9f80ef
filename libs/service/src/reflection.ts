import { readdir } from 'node:fs/promises';
import type { Server } from '@grpc/grpc-js';
import { load } from '@grpc/proto-loader';
import { ReflectionService } from '@grpc/reflection';
import { packagePath } from '@samesay/provision';
import { protoPath as healthProto } from 'grpc-health-check';

/** Lists only the named services, and health. */
export async function addReflection(server: Server, serviceNames: string[]): Promise<void> {
  const root = packagePath('proto');
  const protos = (await readdir(root, { recursive: true })).filter((file) => file.endsWith('.proto'));
  const definitions = await load([...protos, healthProto], { includeDirs: [root], keepCase: true });
  new ReflectionService(definitions, { services: [...serviceNames, 'grpc.health.v1.Health'] }).addToServer(server);
}
