import { once } from 'node:events';

/** Starts the server on a free loopback port, and gives its address. */
export async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}
