"""TF-IDF, the cosine and SemHash on bug reports. Arguments: MODEL CACHE.pickle REPORTS.jsonl...

A row has a title, a body and a cluster, whose first row is its original.
"""
import json
import os
import pickle
import sys
from collections import Counter

import numpy as np
from scipy.sparse import coo_matrix
from scipy.sparse.csgraph import connected_components
from semhash import SemHash
from sentence_transformers import SentenceTransformer
from sklearn.feature_extraction.text import TfidfVectorizer

THRESHOLDS = [step / 100 for step in range(20, 100, 2)]
# Below this SemHash's search returns most of a file, and its F1 has long been falling.
LOWEST_FOR_SEMHASH = 0.6
TOP = 5

name, cache_path, *paths = sys.argv[1:]
cache = {}
if os.path.exists(cache_path):
    with open(cache_path, "rb") as file:
        cache = pickle.load(file)
model = SentenceTransformer(name, device="cpu")


class CachingEncoder:
    def encode(self, texts, **_):
        fresh = sorted(set(texts) - cache.keys())
        cache.update(zip(fresh, model.encode(fresh, normalize_embeddings=True)))
        return np.array([cache[text] for text in texts])


def read(path):
    with open(path, encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    return [f"{row['title']}\n\n{row['body']}" for row in rows], np.array([row["cluster"] for row in rows])


def index_of(texts, rows):
    records = [{"text": texts[row], "row": str(row)} for row in rows]
    return SemHash.from_records(records, columns=["text"], model=CachingEncoder())


def pairs_in(labels):
    return sum(size * (size - 1) // 2 for size in Counter(labels).values())


def f1_of_groups(groups, clusters):
    return 2 * pairs_in(zip(groups, clusters)) / (pairs_in(groups) + pairs_in(clusters))


def by_similarity(similarity, clusters, originals, copies):
    best = originals[np.argsort(-similarity[np.ix_(copies, originals)])[:, :TOP]]
    a, b = np.nonzero(np.triu(similarity, 1) >= THRESHOLDS[0])
    scores, is_right, truth = similarity[a, b], clusters[a] == clusters[b], pairs_in(clusters)
    as_pairs, as_groups = [], []
    for threshold in THRESHOLDS:
        over = scores >= threshold
        as_pairs.append(2 * int(is_right[over].sum()) / (int(over.sum()) + truth))
        links = coo_matrix((np.ones(over.sum()), (a[over], b[over])), shape=similarity.shape)
        as_groups.append(f1_of_groups(connected_components(links, directed=False)[1], clusters))
    return {"topFive": (clusters[best] == clusters[copies, None]).any(axis=1).mean(), "f1": [as_pairs, as_groups]}


def by_semhash(texts, clusters, originals, copies):
    index = index_of(texts, originals).index
    found = index.query_top_k(CachingEncoder().encode([texts[row] for row in copies]), TOP, False)
    hits = [any(clusters[int(item["row"])] == clusters[row] for near in nearest for item in index.items[near])
            for row, (nearest, _) in zip(copies, found)]
    result = index_of(texts, range(len(texts))).self_deduplicate(LOWEST_FOR_SEMHASH)
    curve = []
    for threshold in THRESHOLDS:
        if threshold > result.threshold:
            result.rethreshold(threshold)
        kept = list(range(len(texts)))
        for duplicate in result.filtered:
            kept[int(duplicate.record["row"])] = int(duplicate.duplicate_of["row"])
        curve.append(f1_of_groups(kept, clusters) if threshold >= LOWEST_FOR_SEMHASH else 0)
    return {"topFive": np.mean(hits), "f1": [curve]}


def score(path):
    texts, clusters = read(path)
    originals = np.sort(np.unique(clusters, return_index=True)[1])
    split = (clusters, originals, np.setdiff1d(np.arange(len(texts)), originals))
    words = TfidfVectorizer(sublinear_tf=True, dtype=np.float32).fit_transform(texts)
    vectors = CachingEncoder().encode(texts)
    return {
        "TF-IDF": by_similarity((words @ words.T).toarray(), *split),
        "cosine": by_similarity(vectors @ vectors.T, *split),
        "SemHash": by_semhash(texts, *split),
    }


answer = {"thresholds": THRESHOLDS, "trackers": [score(path) for path in paths]}
with open(cache_path, "wb") as file:
    pickle.dump(cache, file)
print(json.dumps(answer))
