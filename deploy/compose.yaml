# Every service on one machine, with the chart's keys, TLS and limits:
#   deploy/images/build.sh
#   deploy/make-secrets.sh deploy/secrets
#   docker compose --file deploy/compose.yaml up --wait
name: samesay

x-restricted: &restricted
  read_only: true
  init: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  restart: unless-stopped
  env_file: [secrets/nats.env]
  networks: [inside]

x-settings: &settings
  SAMESAY_HOST: 0.0.0.0
  SAMESAY_METRICS_HOST: 0.0.0.0
  SAMESAY_PORT: 7450
  SAMESAY_METRICS_PORT: 7550
  SAMESAY_HEALTH_PORT: 7650
  SAMESAY_PARSER_ADDRESS: parser:7450
  SAMESAY_ENCODER_ADDRESS: encoder:7450
  SAMESAY_SCORER_ADDRESS: scorer:7450
  SAMESAY_MATCHER_ADDRESS: matcher:7450
  SAMESAY_NATS_URL: nats:4222
  SAMESAY_NATS_CA_FILE: /etc/samesay/internal-tls/ca.crt
  SAMESAY_MTLS_CERT_FILE: /etc/samesay/internal-tls/tls.crt
  SAMESAY_MTLS_KEY_FILE: /etc/samesay/internal-tls/tls.key
  SAMESAY_MTLS_CA_FILE: /etc/samesay/internal-tls/ca.crt

x-service: &service
  <<: *restricted
  environment: *settings
  depends_on: { nats: { condition: service_healthy } }
  stop_grace_period: 30s
  healthcheck: { test: [CMD, node, /opt/samesay/app/health.mjs], interval: 15s, start_period: 60s }
  # The last two are volumes of each container's own.
  volumes: [&internal-tls './secrets/internal-tls:/etc/samesay/internal-tls:ro', /var/lib/samesay, /tmp]

services:
  gateway:
    <<: *service
    image: samesay-core:0.1.0
    command: [gateway]
    mem_limit: 1g
    environment:
      <<: *settings
      SAMESAY_HTTP_PORT: 8450
      SAMESAY_KEYS_FILE: /etc/samesay/keys/keys.json
      SAMESAY_TLS_CERT_FILE: /etc/samesay/gateway-tls/tls.crt
      SAMESAY_TLS_KEY_FILE: /etc/samesay/gateway-tls/tls.key
    volumes:
      - *internal-tls
      - ./secrets/gateway-tls:/etc/samesay/gateway-tls:ro
      - ./secrets/keys:/etc/samesay/keys:ro
      - /var/lib/samesay
      - /tmp
    networks: [inside, outside]
    ports: ['127.0.0.1:7450:7450', '127.0.0.1:8450:8450']
  parser: { <<: *service, image: 'samesay-parser:0.1.0', command: [parser], mem_limit: 1536m }
  encoder:
    <<: *service
    image: samesay-encoder:0.1.0
    command: [encoder]
    mem_limit: 3g
    environment: { <<: *settings, SAMESAY_WORKERS: 2 }
  scorer:
    <<: *service
    image: samesay-encoder:0.1.0
    command: [scorer]
    mem_limit: 768m
    environment: { <<: *settings, SAMESAY_WORKERS: 1 }
  matcher: { <<: *service, image: 'samesay-core:0.1.0', command: [matcher], mem_limit: 4g }
  regularizer: { <<: *service, image: 'samesay-core:0.1.0', command: [regularizer], mem_limit: 2g }
  trainer:
    <<: *service
    image: samesay-trainer:0.1.0
    command: [trainer]
    mem_limit: 6g
    environment: { <<: *settings, SAMESAY_WORKERS: 2 }
  translator: { <<: *service, image: 'samesay-translator:0.1.0', command: [translator], mem_limit: 2g }
  nats:
    <<: *restricted
    image: nats:2.12-alpine
    mem_limit: 2g
    command:
      - --config=/etc/nats/nats.conf
      - --tls
      - --tlscert=/etc/samesay/internal-tls/tls.crt
      - --tlskey=/etc/samesay/internal-tls/tls.key
    healthcheck: { test: [CMD, wget, -q, --spider, 'http://127.0.0.1:8222/healthz'], interval: 5s, start_period: 120s }
    volumes: [*internal-tls, './helm/samesay/files/nats.conf:/etc/nats/nats.conf:ro', 'nats:/data']
    # For a backup.
    networks: [inside, outside]
    ports: ['127.0.0.1:4222:4222']

networks:
  # No way out. Add `outside` to a service that must download a backbone or reach a translation service.
  inside: { internal: true }
  outside: {}

volumes:
  nats: {}
