"""Scores pairs with sentence-transformers: its CrossEncoder on one CPU back end, or the cosine of two sentence vectors.

Arguments: BACKEND MODEL FOLDER. BACKEND is torch, onnx, openvino or cosine. ONNX and OpenVINO are quantised to int8
once, into FOLDER. OpenVINO starts from ONNX's export there, and calibrates on the pairs of FOLDER/sample.json.
Each line of stdin is a JSON list of pairs. Each line of stdout gives their scores, and the seconds taken.
"""
import json
import os
import platform
import sys
import time
from pathlib import Path

# OpenVINO and its quantiser send usage reports unless these are set.
os.environ.update(CI="true", NNCF_CI="1")

import sentence_transformers as library  # noqa: E402

backend, name, folder = sys.argv[1:]
answers, sys.stdout = sys.stdout, sys.stderr
QUANTISED = {"onnx": "onnx/model_int8.onnx", "openvino": "openvino/openvino_model_int8.xml"}


def onnx_target():
    if platform.machine() in ("arm64", "aarch64"):
        return "arm64"
    flags = Path("/proc/cpuinfo").read_text()
    return "avx512_vnni" if "avx512_vnni" in flags else "avx512" if "avx512f" in flags else "avx2"


def quantise_onnx():
    model = library.CrossEncoder(name, device="cpu", backend="onnx")
    model.save_pretrained(folder)
    library.export_dynamic_quantized_onnx_model(model, onnx_target(), folder, file_suffix="int8")


def quantise_openvino():
    """From the ONNX export, since OpenVINO's own needs torch.jit.trace, which PyTorch no longer has."""
    import nncf
    import openvino
    from transformers import AutoTokenizer

    graph = openvino.convert_model(Path(folder, "onnx", "model.onnx"))
    tokenizer = AutoTokenizer.from_pretrained(folder)
    names = [port.get_any_name() for port in graph.inputs]
    rows = [tokenizer(a, b, return_tensors="np") for a, b in json.loads(Path(folder, "sample.json").read_text())]
    data = nncf.Dataset(rows, lambda row: {name: row[name] for name in names})
    quantised = nncf.quantize(graph, data, subset_size=len(rows), model_type=nncf.ModelType.TRANSFORMER)
    openvino.save_model(quantised, Path(folder, QUANTISED["openvino"]), compress_to_fp16=False)


if backend == "cosine":
    model = library.SentenceTransformer(name, device="cpu")
elif backend == "torch":
    model = library.CrossEncoder(name, device="cpu")
else:
    if not Path(folder, QUANTISED[backend]).exists():
        {"onnx": quantise_onnx, "openvino": quantise_openvino}[backend]()
    model = library.CrossEncoder(folder, device="cpu", backend=backend, model_kwargs={"file_name": QUANTISED[backend]})


def score(pairs):
    if backend == "cosine":
        vectors = model.encode([text for pair in pairs for text in pair], normalize_embeddings=True, show_progress_bar=False)
        return (vectors[::2] * vectors[1::2]).sum(axis=1)
    return model.predict(pairs, apply_softmax=True, show_progress_bar=False)[:, model.config.label2id["entailment"]]


for line in sys.stdin:
    started = time.perf_counter()
    scores = score(json.loads(line)).tolist()
    print(json.dumps({"seconds": time.perf_counter() - started, "probabilities": scores}), file=answers, flush=True)
