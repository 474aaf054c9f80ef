"""Scores pairs with sentence-transformers: its CrossEncoder on one CPU back end, or the cosine of two sentence vectors.

Arguments: BACKEND MODEL FOLDER. BACKEND is torch, onnx or cosine. ONNX is quantised to int8 once, into FOLDER.
Each line of stdin is a JSON list of pairs. Each line of stdout gives their scores, and the seconds taken.
"""
import json
import platform
import sys
import time
from pathlib import Path

import sentence_transformers as library

backend, name, folder = sys.argv[1:]
answers, sys.stdout = sys.stdout, sys.stderr
QUANTISED = "onnx/model_int8.onnx"


def onnx_target():
    if platform.machine() in ("arm64", "aarch64"):
        return "arm64"
    flags = Path("/proc/cpuinfo").read_text()
    return "avx512_vnni" if "avx512_vnni" in flags else "avx512" if "avx512f" in flags else "avx2"


def quantise_onnx():
    model = library.CrossEncoder(name, device="cpu", backend="onnx")
    model.save_pretrained(folder)
    library.export_dynamic_quantized_onnx_model(model, onnx_target(), folder, file_suffix="int8")


if backend == "cosine":
    model = library.SentenceTransformer(name, device="cpu")
elif backend == "torch":
    model = library.CrossEncoder(name, device="cpu")
else:
    if not Path(folder, QUANTISED).exists():
        quantise_onnx()
    model = library.CrossEncoder(folder, device="cpu", backend=backend, model_kwargs={"file_name": QUANTISED})


def score(pairs):
    if backend == "cosine":
        vectors = model.encode([text for pair in pairs for text in pair], normalize_embeddings=True, show_progress_bar=False)
        return (vectors[::2] * vectors[1::2]).sum(axis=1)
    return model.predict(pairs, apply_softmax=True, show_progress_bar=False)[:, model.config.label2id["entailment"]]


for line in sys.stdin:
    started = time.perf_counter()
    scores = score(json.loads(line)).tolist()
    print(json.dumps({"seconds": time.perf_counter() - started, "probabilities": scores}), file=answers, flush=True)
