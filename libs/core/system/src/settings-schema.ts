// Every setting that samesay reads from the environment. `npm run docs:settings` writes docs/settings.md from this.
import { z } from 'zod';

export const DEFAULT_PORTS = {
  gateway: 7450,
  parser: 7451,
  encoder: 7452,
  scorer: 7453,
  trainer: 7454,
  matcher: 7455,
  regularizer: 7456,
  translator: 7457,
};
export type ServiceName = keyof typeof DEFAULT_PORTS;

export const MAX_PORT = 65_535;
/** Node's timers fire at once when given more. */
export const LONGEST_TIMER_MS: number = 2 ** 31 - 1;
const MIB: number = 2 ** 20;
const DAY_MS = 86_400_000;

/** HOST:PORT, or a gRPC target that ends in a port, such as ipv4:10.0.0.1:7451,10.0.0.2:7451. */
export function isAddress(text: string): boolean {
  const port = Number(/^(?!https?:)\S+:(\d+)$/.exec(text)?.[1]);
  return port >= 1 && port <= MAX_PORT;
}

type Reader<Value> = z.ZodType<Value, string>;

function whole(min: number, max?: number): Reader<number> {
  const range = max === undefined ? `of at least ${min}` : `from ${min} to ${max}`;
  const isAllowed = (given: string): boolean =>
    /^\d+$/.test(given) && Number(given) >= min && Number(given) <= (max ?? Number.MAX_SAFE_INTEGER);
  return z.string().refine(isAllowed, `a whole number ${range}`).transform(Number);
}

function oneOf<const Choice extends string>(...choices: Choice[]): Reader<Choice> {
  return z.enum(choices, `one of ${choices.join(', ')}`);
}

const count: Reader<number> = whole(1);
const port: Reader<number> = whole(0, MAX_PORT);
const milliseconds: Reader<number> = whole(0, LONGEST_TIMER_MS);
const seconds: Reader<number> = z
  .string()
  .refine((given) => Number(given) > 0 && Number(given) <= 2_000_000, 'seconds above 0 and up to 2000000')
  .transform(Number);
const onOrOff: Reader<boolean> = oneOf('true', 'false', '1', '0').transform((given) => ['true', '1'].includes(given));
const address: Reader<string> = z.string().refine(isAddress, 'HOST:PORT, such as 127.0.0.1:7451');
const text: z.ZodOptional<Reader<string>> = z.string().optional();
const key: z.ZodOptional<Reader<string>> = z
  .string()
  .regex(/^[!-~]+$/, 'printable ASCII, with no spaces')
  .optional();
const url: Reader<string> = z
  .string()
  .refine(
    (given) => /^https?:\/\//i.test(given) && URL.canParse(given),
    'an address that starts with https:// or http://',
  )
  .transform((given) => given.replace(/\/+$/, ''));
// Errors name such a server, and must not show a secret.
const plainUrl: Reader<string> = url.refine(
  (given) => !/^https?:\/\/[^/]*@|\?/i.test(given),
  'an address with no user name, password or query',
);

const places = z.object({
  SAMESAY_HOME: text.describe('One folder in place of the cache and data folders'),
  HF_ENDPOINT: url.default('https://huggingface.co').describe('Where backbones are downloaded from'),
  HF_TOKEN: text.describe('The token for that host'),
  SAMESAY_BACKBONES: text.describe('A folder of backbone folders, each named `OWNER/NAME` or `NAME`'),
  SAMESAY_ALLOWED_BACKBONES: text.describe(
    "The only backbones that may be downloaded beside the presets', with commas",
  ),
  SAMESAY_JAVA: text.describe('The `java` to run'),
  SAMESAY_JAVA_RELEASES: url.optional().describe("A mirror of Adoptium's releases"),
  SAMESAY_NATS_SERVER: text.describe('The `nats-server` to run'),
  SAMESAY_NATS_RELEASES: url.optional().describe('A mirror of its releases'),
  SAMESAY_CORENLP_ADDRESS: text.describe('A running CoreNLP server to use'),
  SAMESAY_CORENLP_IDLE_SECONDS: seconds.default(300).describe('Idle time before the shared CoreNLP exits'),
  SAMESAY_MAVEN_REPOSITORY: url.optional().describe('Take CoreNLP from this repository alone'),
  SAMESAY_CORENLP_RELEASES: url.optional().describe('Take CoreNLP from this mirror of its releases alone'),
  SAMESAY_CORPORA_URL: url.optional().describe('A mirror of the corpora, laid out as `NAME/FILE`'),
  SAMESAY_DOWNLOAD_STALL_SECONDS: seconds.default(60).describe('Silence before a download is tried again'),
});

const models = z.object({
  SAMESAY_MODEL: z
    .string()
    .optional()
    .describe("A server's default model or alias, in place of a preset for each language"),
  SAMESAY_MODEL_FOLDERS: text.describe('More models for a service, as JSON: `{"support": "/models/support"}`'),
  SAMESAY_DEVICE: oneOf('cpu', 'cuda').default('cpu').describe('`cpu` or `cuda`'),
  SAMESAY_PRECISION: oneOf('int8', 'fp32', 'auto')
    .default('auto')
    .describe("`int8`, `fp32`, or `auto` for the model's"),
  SAMESAY_WORKERS: count.optional().describe('Model threads. Unset, one a core, or two on a GPU'),
  SAMESAY_MAX_MODELS: count.default(3).describe('Models held in memory'),
  SAMESAY_VECTOR_CACHE_BYTES: count.default(64 * MIB).describe('Cached sentence vectors'),
  SAMESAY_PARSER_CACHE_BYTES: whole(0)
    .default(64 * MIB)
    .describe('Cached trees'),
  SAMESAY_CONLLU_FILE: text.describe('Trees of your texts, in CoNLL-U'),
  SAMESAY_UDPIPE_URL: text.describe('A UDPipe server for the texts that the file lacks'),
  SAMESAY_UDPIPE_MODEL: text.describe("That server's model, if not its default"),
});

// The first sentence of a description names the count, in errors and in `Info`.
const limits = z.object({
  SAMESAY_MAX_TEXT_CHARACTERS: count.default(50_000).describe('Characters in a text'),
  SAMESAY_MAX_PAIR_PIECES: whole(32)
    .default(512)
    .describe('Pieces in a pair that is read in one pass. A longer pair is read in parts'),
  SAMESAY_MAX_SENTENCE_WORDS: count
    .default(200)
    .describe('Words in a sentence that is sent to the parser. A longer one skips syntax'),
  SAMESAY_MAX_TEXT_SENTENCES: count.default(1000).describe('Differing sentences and lines in one text of a pair'),
  SAMESAY_MAX_BATCH_PAIRS: count.default(1000).describe('Pairs in one unary call. Streams and jobs have no limit'),
  SAMESAY_MAX_BATCH_CHARACTERS: count
    .default(10_000_000)
    .describe('Characters in one unary call. It must hold the longest allowed pair'),
  SAMESAY_MAX_PAIRS_AT_ONCE: count.default(64).describe('Pairs that a gateway works on at once. The rest wait'),
  SAMESAY_MAX_MESSAGE_BYTES: whole(1024, 2 ** 31 - 1)
    .default(64 * MIB)
    .describe('Bytes in a message. So too an HTTP body, or a line of a stream'),
  SAMESAY_MAX_MESSAGE_VALUES: whole(100)
    .default(500_000)
    .describe('Values in a request: its texts, numbers and messages'),
  SAMESAY_MAX_UPLOAD_BYTES: count
    .default(1024 * MIB)
    .describe('Bytes in an upload. All the files of a job or a model count together'),
  SAMESAY_MAX_COLLECTIONS: count.default(1000).describe('Collections. Each tenant may have this many'),
  SAMESAY_MAX_OPEN_COLLECTIONS: count
    .default(16)
    .describe('Collections that a matcher holds in memory. Others are read again when needed'),
  SAMESAY_MAX_COLLECTION_ENTRIES: count
    .default(1_000_000)
    .describe('Entries in a collection. Concurrent calls can pass it by their batches'),
  SAMESAY_MAX_BATCH_ENTRIES: count.default(1000).describe('Entries, ids, texts or labels in one call'),
  SAMESAY_MAX_LABELS: count.default(100_000).describe("A tenant's labels"),
  SAMESAY_MAX_ID_CHARACTERS: count.default(256).describe('Characters in an id'),
  SAMESAY_MAX_METADATA_BYTES: count.default(16_384).describe("Bytes in an entry's metadata"),
  SAMESAY_MAX_PAYLOAD_BYTES: count.default(MIB).describe("Bytes in an entry's payload"),
  SAMESAY_MAX_SEARCH_CANDIDATES: count.default(100).describe('Candidates or matches in a search'),
  SAMESAY_MAX_SEARCH_FILTERS: count.default(32).describe('Filters in one call'),
  SAMESAY_MAX_QUEUED_JOBS: count.default(1000).describe("A tenant's queued and running jobs of one kind"),
  SAMESAY_MAX_FILE_EXPANSION: count
    .default(500)
    .describe("The multiple of a file's size that it may unpack to. A file counts as at least 512 KiB"),
  SAMESAY_MAX_ROW_BYTES: whole(MIB)
    .default(32 * MIB)
    .describe('Bytes in one row of a file'),
  SAMESAY_MAX_READER_BYTES: whole(128 * MIB)
    .optional()
    .describe("Memory of the process that reads a file. Unset, a quarter of the machine's, from 256 MiB to 1 GiB"),
  // A Map holds at most 2^24 keys.
  SAMESAY_MAX_GRAPH_NODES: whole(1, 2 ** 24 - 2 ** 17)
    .default(5_000_000)
    .describe('Pairs and distinct tokens in one run of `propagate`'),
  SAMESAY_MAX_GRAPH_TOKENS: whole(1, 2 ** 30)
    .default(100_000_000)
    .describe('Tokens in one run of `propagate`'),
  SAMESAY_MAX_SENTENCE_CHARACTERS: count.default(5000).describe('Characters in a sentence to translate'),
});

const clients = z.object({
  SAMESAY_SERVER: text.describe('The gateway that commands use, as `--server`. The library does not read it'),
  SAMESAY_API_KEY: text.describe('The key to show it'),
  SAMESAY_CA_FILE: text.describe("The authority to trust at a `tls://` address, in place of Node's"),
  SAMESAY_RETRY_MS: milliseconds
    .default(5000)
    .describe('How long a service may be away before calls to it fail at once'),
});

const services = z.object({
  SAMESAY_HOST: z.string().default('127.0.0.1').describe('Where a service listens'),
  SAMESAY_PORT: port
    .optional()
    .describe('Its gRPC port. Unset: trainer 7454, regularizer 7456, translator 7457, and the rest as below'),
  SAMESAY_HTTP_PORT: port.optional().describe("The gateway's HTTP port. Unset, the gRPC port plus 1000"),
  SAMESAY_METRICS_HOST: text.describe('Where `/metrics` is served. Unset, on loopback'),
  SAMESAY_METRICS_PORT: port.optional().describe('Unset, the gRPC port plus 100'),
  SAMESAY_HEALTH_PORT: port.optional().describe("gRPC health alone, without TLS, for Kubernetes' probes"),
  SAMESAY_GATEWAY_ADDRESS: address
    .default('127.0.0.1:7450')
    .describe('Where `models` finds the registry, if no server is named'),
  SAMESAY_PARSER_ADDRESS: address.default('127.0.0.1:7451').describe('Where the parser is'),
  SAMESAY_ENCODER_ADDRESS: address.default('127.0.0.1:7452').describe('Where the encoder is'),
  SAMESAY_SCORER_ADDRESS: address.default('127.0.0.1:7453').describe('Where the scorer is'),
  SAMESAY_MATCHER_ADDRESS: address.default('127.0.0.1:7455').describe('Where the matcher is'),
  SAMESAY_CONCURRENCY: count.default(64).describe('Calls that run at once'),
  SAMESAY_QUEUE_SIZE: whole(0).default(1024).describe('Calls that wait, in each of the interactive and bulk lanes'),
  SAMESAY_QUEUE_BYTES: whole(0)
    .default(256 * MIB)
    .describe('Requests that run or wait in each lane'),
  SAMESAY_MAX_STREAMS: count.default(128).describe('Open streams'),
  SAMESAY_DEADLINE_MS: whole(1, LONGEST_TIMER_MS).default(300_000).describe('For a unary call that carries none'),
  SAMESAY_LINGER_MS: milliseconds.default(0).describe('How long a service takes calls after SIGTERM'),
  SAMESAY_DRAIN_MS: milliseconds.default(10_000).describe('How long open calls then have to end'),
  SAMESAY_CONNECTION_AGE_MS: milliseconds
    .optional()
    .describe('After which a client reconnects. Unset, 30,000, and never on loopback'),
  SAMESAY_LOG_LEVEL: oneOf('debug', 'info', 'warn', 'error', 'silent')
    .default('info')
    .describe('`debug`, `info`, `warn`, `error` or `silent`'),
  OTEL_EXPORTER_OTLP_ENDPOINT: text.describe('Where traces go. The other `OTEL_*` settings apply too'),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: text.describe('The same, as a whole URL'),
});

const security = z.object({
  SAMESAY_KEYS_FILE: text.describe("The gateway's API keys"),
  SAMESAY_ALLOW_NO_KEYS: onOrOff.default(false).describe('Let anyone who can reach the gateway use it'),
  SAMESAY_RATE_PER_MINUTE: whole(0).default(0).describe("Each tenant's rate limit. 0 sets none"),
  SAMESAY_HTTP_HOSTS: text.describe('More names that a `Host` header may give, with commas'),
  SAMESAY_TLS_CERT_FILE: text.describe("The gateway's certificate, for gRPC and HTTP"),
  SAMESAY_TLS_KEY_FILE: text.describe('Its key'),
  SAMESAY_MTLS_CERT_FILE: text.describe('For mutual TLS between services. It must name the host that callers dial'),
  SAMESAY_MTLS_KEY_FILE: text.describe('Its key'),
  SAMESAY_MTLS_CA_FILE: text.describe('The authority that signs them'),
  SAMESAY_ALLOW_NO_MTLS: onOrOff
    .default(false)
    .describe('Let other services listen beyond loopback without mutual TLS'),
  SAMESAY_SERVICE_TOKEN: key.describe('A secret that services demand of each other. `serve` makes one'),
});

const jobs = z.object({
  SAMESAY_NATS_URL: text.describe(
    '`nats://HOST:PORT`, or `tls://HOST:PORT`; several with commas. Unset, commands start a local server',
  ),
  SAMESAY_NATS_USER: text.describe('A user of that server'),
  SAMESAY_NATS_PASSWORD: text.describe("That user's password"),
  SAMESAY_NATS_TOKEN: text.describe('Or a token'),
  SAMESAY_NATS_CREDS_FILE: text.describe('Or a `.creds` file'),
  SAMESAY_NATS_CA_FILE: text.describe('The authority to trust. It also demands TLS'),
  SAMESAY_NATS_CERT_FILE: text.describe('A client certificate, read again at each reconnection'),
  SAMESAY_NATS_KEY_FILE: text.describe('Its key'),
  SAMESAY_NATS_REPLICAS: whole(1, 5).default(1).describe('Copies of each new stream and bucket'),
  SAMESAY_NATS_TIMEOUT_MS: whole(100, 600_000).default(10_000).describe('How long a request to NATS may take'),
  SAMESAY_SHARDS_AT_ONCE: count
    .default(8)
    .describe("A job's queued and running shards. Keep it above the number of gateways and matchers"),
  SAMESAY_JOB_ATTEMPTS: count.default(3).describe('Failed attempts in a row before a job fails'),
  SAMESAY_JOB_RETRY_MS: whole(1, DAY_MS).default(5000).describe('The first pause between attempts'),
  SAMESAY_JOB_PATIENCE_MS: whole(0)
    .default(300_000)
    .describe("How long another service's outage costs a job no attempts. 0 in a command that runs the job itself"),
  SAMESAY_JOB_ACK_WAIT_MS: whole(100, DAY_MS)
    .default(60_000)
    .describe('How long a silent worker keeps its job. Give all workers one value'),
  SAMESAY_JOB_RETENTION_MS: whole(0)
    .default(30 * DAY_MS)
    .describe('How long an ended job is kept: 30 days. 0 is for ever'),
});

const translation = z.object({
  SAMESAY_MARIAN_MODELS: text.describe('A folder of model folders, each named as `opus-mt-en-de`'),
  SAMESAY_GOOGLE_API_KEY: key.describe('For Google Cloud Translation'),
  SAMESAY_GOOGLE_URL: plainUrl.default('https://translation.googleapis.com').describe('Its address'),
  SAMESAY_GOOGLE_CHARACTERS_PER_MINUTE: whole(0).default(6_000_000).describe('The pace of each process. 0 sets none'),
  SAMESAY_LIBRETRANSLATE_URL: plainUrl.optional().describe('A LibreTranslate server'),
  SAMESAY_LIBRETRANSLATE_API_KEY: key.describe('Its key, if it asks for one'),
  SAMESAY_LIBRETRANSLATE_REQUESTS_PER_MINUTE: whole(0)
    .default(0)
    .describe("The pace of each process, in sentences: the server's request limit. 0 sets none"),
  SAMESAY_TRANSLATION_CACHE_DAYS: whole(1, 36_500)
    .default(30)
    .describe('How long translations are kept. NATS takes it when the bucket is made'),
});

export const SETTINGS_BY_SUBJECT = {
  'Folders, programs and downloads': places,
  Models: models,
  Limits: limits,
  'Calling a server': clients,
  Services: services,
  Security: security,
  'NATS and jobs': jobs,
  Translation: translation,
} satisfies Record<string, z.ZodObject>;

export const SETTINGS = z.object({
  ...places.shape,
  ...models.shape,
  ...limits.shape,
  ...clients.shape,
  ...services.shape,
  ...security.shape,
  ...jobs.shape,
  ...translation.shape,
});

export type Settings = z.output<typeof SETTINGS>;
export type SettingName = keyof Settings;
export type LimitName = Exclude<keyof typeof limits.shape, 'SAMESAY_MAX_READER_BYTES'>;
