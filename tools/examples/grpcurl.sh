#!/bin/sh
# sh tools/examples/grpcurl.sh HOST:PORT, from the repository's root.
# Without -import-path and -proto, grpcurl asks the gateway for the protos.
grpcurl -plaintext -emit-defaults -import-path proto -proto samesay/v1/gateway.proto \
  ${SAMESAY_API_KEY:+-H "authorization: Bearer $SAMESAY_API_KEY"} \
  -d '{"pair": {"a": "Ana paid Bo.", "b": "Bo paid Ana."}}' \
  "$1" samesay.v1.GatewayService/Compare
