# Every value that the other variants of chart.ts leave at its default.
image: { registry: registry.example/team, tag: '1.2', pullSecrets: [pull] }
settings: { SAMESAY_MAX_UPLOAD_BYTES: 4294967296, SAMESAY_LOG_LEVEL: warn }
services:
  encoder:
    settings: { SAMESAY_LOG_LEVEL: debug }
    settingsSecret: hub
    egress: [{ ports: [{ port: 443 }] }]
    nodeSelector: { pool: models }
    runtimeClassName: fast
    affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution:
          nodeSelectorTerms: [{ matchExpressions: [{ key: avx2, operator: Exists }] }]
    metrics:
      - type: Pods
        pods: { metric: { name: samesay_model_runs_waiting }, target: { type: AverageValue, averageValue: 4 } }
  regularizer: { replicas: 0 }
gatewayService: { type: LoadBalancer, annotations: { scheme: internal } }
corenlp: { address: 'corenlp.example:9000' }
modelCache: { existingClaim: cache, backbonesClaim: backbones }
nats: { url: 'tls://nats.example:4222', egress: [{ ports: [{ port: 4222 }] }] }
networkPolicy: { clients: [], scrapers: [], egress: [{ ports: [{ port: 4318 }] }] }
monitoring: { operator: true, labels: { release: prometheus }, dashboard: true }
