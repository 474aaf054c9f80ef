#!/usr/bin/env bash
# Creates or updates the chart's Secrets from what make-secrets.sh wrote. Further arguments go to kubectl.
#   deploy/helm/apply-secrets.sh FOLDER --namespace samesay
set -euo pipefail
folder=${1:?Give the folder that make-secrets.sh wrote.}
shift

for name in keys gateway-tls internal-tls nats test; do
  if [ -d "$folder/$name" ]; then source=--from-file=$folder/$name; else source=--from-env-file=$folder/$name.env; fi
  kubectl create secret generic "samesay-$name" "$source" --dry-run=client --output yaml "$@" |
    kubectl apply --server-side --filename - "$@"
done
