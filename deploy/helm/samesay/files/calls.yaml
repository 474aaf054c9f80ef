# Whom each service calls. Addresses and network policies both come from this.
gateway: [parser, encoder, scorer, matcher, nats]
parser: []
encoder: [nats]
scorer: [encoder, nats]
matcher: [parser, encoder, scorer, nats]
regularizer: [parser, encoder, scorer, nats]
trainer: [parser, nats]
translator: [parser, encoder, scorer, nats]
