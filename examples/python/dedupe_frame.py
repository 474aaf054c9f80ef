"""Dedupes a pandas frame through a samesay server. ../README.md says how to generate the client.

python dedupe_frame.py ../tickets.csv 127.0.0.1:7450
"""

import io
import os
import sys
from collections.abc import Iterator

import grpc
import pandas as pd
from samesay.v1 import job_pb2, job_pb2_grpc, model_pb2

CHUNK_BYTES = 1 << 20


def dedupe(frame: pd.DataFrame, channel: grpc.Channel, same: str = "meaning") -> pd.DataFrame:
    """The frame with the columns group, duplicate_of, probability and error. Parquet keeps its types and its index."""
    jobs = job_pb2_grpc.JobServiceStub(channel)
    key = os.environ.get("SAMESAY_API_KEY")
    metadata = (("authorization", f"Bearer {key}"),) if key else ()
    data = frame.to_parquet(index=True)

    def upload() -> Iterator[job_pb2.SubmitJobRequest]:
        wanted = job_pb2.DedupeJob(options=job_pb2.MatchingOptions(same=same), format="parquet")
        yield job_pb2.SubmitJobRequest(header=job_pb2.JobHeader(dedupe=wanted))
        for at in range(0, len(data), CHUNK_BYTES):
            yield job_pb2.SubmitJobRequest(chunk=model_pb2.FileChunk(name="data", data=data[at : at + CHUNK_BYTES]))
        yield job_pb2.SubmitJobRequest(last=True)

    job = jobs.SubmitJob(upload(), metadata=metadata).job
    for update in jobs.WatchJob(job_pb2.WatchJobRequest(id=job.id), metadata=metadata):
        job = update.job
    if job.state != job_pb2.JOB_STATE_SUCCEEDED:
        raise RuntimeError(job.failure.message or "The job was cancelled.")
    parts = jobs.GetJobResult(job_pb2.GetJobResultRequest(id=job.id), metadata=metadata)
    return pd.read_parquet(io.BytesIO(b"".join(part.data for part in parts)))


if __name__ == "__main__":
    # For a server with TLS, use grpc.secure_channel.
    with grpc.insecure_channel(sys.argv[2]) as channel:
        grouped = dedupe(pd.read_csv(sys.argv[1]), channel)
    print(grouped[grouped["duplicate_of"].isna()].to_csv(columns=["id", "text"]), end="")
