"""Compares a pair over gRPC. From this folder:

pip install -r requirements.txt
python -m grpc_tools.protoc -I ../../../proto --python_out=. --grpc_python_out=. ../../../proto/samesay/v1/*.proto
python compare.py 127.0.0.1:7450
"""

import os
import sys

import grpc
from samesay.v1 import gateway_pb2, gateway_pb2_grpc, pair_pb2

key = os.environ.get("SAMESAY_API_KEY")
metadata = [("authorization", f"Bearer {key}")] if key else []

with grpc.insecure_channel(sys.argv[1]) as channel:
    gateway = gateway_pb2_grpc.GatewayServiceStub(channel)
    request = gateway_pb2.CompareRequest(pair=pair_pb2.Pair(a="Ana paid Bo.", b="Bo paid Ana."))
    verdict = gateway.Compare(request, metadata=metadata, timeout=60).verdict
    print(f"paraphrase: {verdict.paraphrase}, probability: {verdict.probability:.3f}")
