"""Scores pairs with sentence-transformers' CrossEncoder on PyTorch. Arguments: MODEL PAIRS.jsonl"""
import json
import sys
import time

started = time.perf_counter()
from sentence_transformers import CrossEncoder  # noqa: E402  (its import is part of the start-up)

name, path = sys.argv[1:]
model = CrossEncoder(name, device="cpu")
model.predict([("The door is open.", "The door is not shut.")])
ready = time.perf_counter()

with open(path, encoding="utf-8") as lines:
    pairs = [(row["a"], row["b"]) for row in map(json.loads, lines)]
shares = model.predict(pairs, apply_softmax=True, show_progress_bar=False)
finished = time.perf_counter()

entailment = model.config.label2id["entailment"]
print(json.dumps({
    "startUpSeconds": ready - started,
    "pairsPerSecond": len(pairs) / (finished - ready),
    "probabilities": shares[:, entailment].tolist(),
}))
