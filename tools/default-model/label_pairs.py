"""Mines pairs of like queries from BANKING77 train and CLINC150, and has two larger models judge them.

Arguments: CORPORA [PAIRS]. Adds to teacher-labels.tsv, beside this file, and resumes after a kill. A text is named
by the start of its SHA-256, so the file holds none of the corpora.
"""
import csv
import hashlib
import random
import sys
from pathlib import Path

import torch
from sentence_transformers import SentenceTransformer
from transformers import AutoModelForSequenceClassification, AutoTokenizer

EMBEDDER, JUDGE = "sentence-transformers/all-mpnet-base-v2", "facebook/bart-large-mnli"
LABELS = Path(__file__).with_name("teacher-labels.tsv")
QUERIES_PER_CORPUS, LONGEST_QUERY, LEAST_COSINE, BATCH = 3000, 90, 0.6, 16
# Mostly the nearest, since the farther ones are nearly all plain negatives.
NEIGHBOUR_RANKS = [0, 0, 0, 0, 1, 1, 2, 4]

corpora, wanted = Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 2400
chance = random.Random(1)
torch.set_grad_enabled(False)


def sample(path):
    with open(corpora / path, encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file) if row.get("intent") != "oos"]
    return chance.sample(sorted({row["text"].strip() for row in rows if len(row["text"]) <= LONGEST_QUERY}), QUERIES_PER_CORPUS)


def name(text):
    return hashlib.sha256(text.encode()).hexdigest()[:10]


texts = sample("banking77/train.csv") + sample("clinc150/queries.csv")
vectors = SentenceTransformer(EMBEDDER, model_kwargs={"dtype": torch.bfloat16}).encode(texts, convert_to_tensor=True).float()
vectors = torch.nn.functional.normalize(vectors)
cosines = (vectors @ vectors.T).fill_diagonal_(-1)
nearest = cosines.topk(max(NEIGHBOUR_RANKS) + 1).indices.tolist()
pairs = {tuple(sorted((index, nearest[index][chance.choice(NEIGHBOUR_RANKS)]))) for index in range(len(texts))}
pairs = [pair for pair in sorted(pairs) if cosines[pair] >= LEAST_COSINE]
chance.shuffle(pairs)

if not LABELS.exists():
    LABELS.write_text("a\tb\tcosine\ta_entails_b\tb_entails_a\n")
done = {tuple(line.split("\t")[:2]) for line in LABELS.read_text().splitlines()}
pairs = [(i, j) for i, j in pairs[:wanted] if (name(texts[i]), name(texts[j])) not in done]
tokenizer = AutoTokenizer.from_pretrained(JUDGE)
judge = AutoModelForSequenceClassification.from_pretrained(JUDGE, dtype=torch.bfloat16).eval()
pairs.sort(key=lambda pair: len(tokenizer(texts[pair[0]], texts[pair[1]]).input_ids))
for start in range(0, len(pairs), BATCH):
    batch = pairs[start : start + BATCH]
    first, second = ([texts[pair[side]] for pair in batch] for side in (0, 1))
    logits = judge(**tokenizer(first + second, second + first, padding=True, return_tensors="pt")).logits
    forward, backward = logits.float().softmax(1)[:, judge.config.label2id["entailment"]].chunk(2)
    with LABELS.open("a") as file:
        for row, pair in enumerate(batch):
            file.write(f"{name(first[row])}\t{name(second[row])}\t{cosines[pair]:.2f}\t{forward[row]:.2f}\t{backward[row]:.2f}\n")
