"""Groups texts with SemHash at each threshold. Arguments: MODEL TEXTS.jsonl THRESHOLD..., lowest first"""
import json
import sys
import time

from semhash import SemHash
from sentence_transformers import SentenceTransformer

name, path, *given = sys.argv[1:]
thresholds = [float(threshold) for threshold in given]
model = SentenceTransformer(name, device="cpu")
ready = time.perf_counter()

with open(path, encoding="utf-8") as lines:
    records = [{"text": json.loads(line)["text"], "row": str(row)} for row, line in enumerate(lines)]
result = SemHash.from_records(records, columns=["text"], model=model).self_deduplicate(thresholds[0])
work_seconds = time.perf_counter() - ready

kept_rows = []
for threshold in thresholds:
    if threshold > result.threshold:
        result.rethreshold(threshold)
    kept = list(range(len(records)))
    for duplicate in result.filtered:
        kept[int(duplicate.record["row"])] = int(duplicate.duplicate_of["row"])
    kept_rows.append(kept)
print(json.dumps({"workSeconds": work_seconds, "keptRows": kept_rows}))
