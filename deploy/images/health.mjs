// Exits 0 if the service in this container is serving. Compose has no gRPC probe of its own.
import grpc from '@grpc/grpc-js';
import health from 'grpc-health-check';

const Health = grpc.makeClientConstructor(health.service, 'Health');
const client = new Health(`127.0.0.1:${process.env.SAMESAY_HEALTH_PORT}`, grpc.credentials.createInsecure(), {
  'grpc.enable_http_proxy': 0,
});
client.check({ service: '' }, { deadline: Date.now() + 5000 }, (error, reply) => {
  console.log(error?.message ?? reply.status);
  process.exit(reply?.status === 'SERVING' ? 0 : 1);
});
