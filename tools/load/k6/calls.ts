import { sleep } from 'k6';
import { b64decode, b64encode } from 'k6/encoding';
import { Stream, StatusOK, type Client } from 'k6/net/grpc';
import type { Case } from '../plan';

export interface Reply {
  status: number;
  answer?: unknown;
  error?: string;
}

interface JobReply {
  job: { id: string; state: string };
}

const POLL_SECONDS: number = 0.2;
const OPEN_STATES: string[] = ['JOB_STATE_QUEUED', 'JOB_STATE_RUNNING'];

function call(client: Client, method: string, request: object): Reply {
  const { status, message, error } = client.invoke(`samesay.v1.${method}`, request, { timeout: '600s' });
  return { status, answer: message, error: error && JSON.stringify(error) };
}

/** Its answer is the list of the messages that came. */
function exchange(client: Client, method: string, requests: object[]): Promise<Reply> {
  return new Promise((resolve) => {
    const stream = new Stream(client, `samesay.v1.${method}`);
    const answer: unknown[] = [];
    stream.on('data', (message) => answer.push(message));
    stream.on('error', (error) => resolve({ status: (error as { code: number }).code, error: JSON.stringify(error) }));
    stream.on('end', () => resolve({ status: StatusOK, answer }));
    for (const request of requests) stream.write(request);
    stream.end();
  });
}

async function withResult(client: Client, job: JobReply['job']): Promise<Reply> {
  const reply = await exchange(client, 'JobService/GetJobResult', [{ id: job.id }]);
  if (reply.status !== StatusOK) return reply;
  const bytes = (reply.answer as { data: string }[]).flatMap(({ data }) => [...new Uint8Array(b64decode(data))]);
  return { ...reply, answer: { ...job, result: b64encode(new Uint8Array(bytes).buffer) } };
}

/** Submits a job and waits for its end. */
async function runJob(client: Client, method: string, { request, data = '', expected }: Case): Promise<Reply> {
  const chunk = { name: 'data', data: b64encode(data) };
  const submitted = await exchange(client, method, [{ header: request }, { chunk, last: true }]);
  if (submitted.status !== StatusOK) return submitted;
  let [{ job }] = submitted.answer as JobReply[];
  while (OPEN_STATES.includes(job.state)) {
    sleep(POLL_SECONDS);
    const reply = call(client, 'JobService/GetJob', { id: job.id });
    if (reply.status !== StatusOK) return reply;
    ({ job } = reply.answer as JobReply);
  }
  return 'result' in (expected as object) ? withResult(client, job) : { status: StatusOK, answer: job };
}

async function callStream(client: Client, method: string, request: object): Promise<Reply> {
  const reply = await exchange(client, method, [request]);
  const answer: Record<string, unknown> = {};
  for (const [field, value] of ((reply.answer ?? []) as object[]).flatMap((response) => Object.entries(response))) {
    answer[field] = Array.isArray(value) ? [answer[field] ?? [], value].flat() : (value ?? answer[field]);
  }
  return { ...reply, answer };
}

export async function send(client: Client, method: string, chosen: Case): Promise<Reply> {
  if (chosen.data) return runJob(client, method, chosen);
  return (chosen.isStream ? callStream : call)(client, method, chosen.request);
}
