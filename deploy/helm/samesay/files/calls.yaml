# Whom each service calls. Addresses and network policies both come from this.
gateway: [parser, encoder, scorer, matcher, regularizer, nats]
parser: []
encoder: [nats]
scorer: [encoder, nats]
matcher: [parser, encoder, scorer, nats]
regularizer: [nats]
trainer: [parser, nats]
translator: [parser, encoder, scorer, nats]
