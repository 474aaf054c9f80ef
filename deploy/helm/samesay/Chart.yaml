apiVersion: v2
name: samesay
description: Tells whether two texts say the same thing
type: application
version: 0.1.0
appVersion: 0.1.0
# For gRPC probes.
kubeVersion: '>=1.27.0-0'
