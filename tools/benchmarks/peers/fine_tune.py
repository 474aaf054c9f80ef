"""Times full fp32 fine-tuning in PyTorch, on the batches that samesay takes. Arguments: MODEL BATCHES.json WARM_UP_STEPS"""
import json
import sys
import time

import torch
from transformers import AutoModelForSequenceClassification, AutoTokenizer

name, path, warm_up = sys.argv[1], sys.argv[2], int(sys.argv[3])
tokenizer = AutoTokenizer.from_pretrained(name)
model = AutoModelForSequenceClassification.from_pretrained(name).train()
optimiser = torch.optim.Adam(model.parameters(), lr=3e-5, fused=True)
with open(path, encoding="utf-8") as file:
    batches = json.load(file)

for step, batch in enumerate(batches):
    if step == warm_up:
        started = time.perf_counter()
    inputs = tokenizer([row["a"] for row in batch], [row["b"] for row in batch], padding=True, return_tensors="pt")
    model(**inputs, labels=torch.tensor([row["label"] for row in batch])).loss.backward()
    torch.nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    optimiser.step()
    optimiser.zero_grad()

pairs = sum(len(batch) for batch in batches[warm_up:])
print(json.dumps({"pairsPerSecond": pairs / (time.perf_counter() - started)}))
