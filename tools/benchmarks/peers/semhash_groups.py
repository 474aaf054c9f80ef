"""Groups texts with SemHash at each threshold. Arguments: STATIC_MODEL TEXTS.jsonl THRESHOLD..., lowest first"""
import json
import sys

from model2vec import StaticModel
from semhash import SemHash

name, path, *given = sys.argv[1:]
thresholds = [float(threshold) for threshold in given]
model = StaticModel.from_pretrained(name)

with open(path, encoding="utf-8") as lines:
    records = [{"text": json.loads(line)["text"], "row": str(row)} for row, line in enumerate(lines)]
result = SemHash.from_records(records, columns=["text"], model=model).self_deduplicate(thresholds[0])

kept_rows = []
for threshold in thresholds:
    if threshold > result.threshold:
        result.rethreshold(threshold)
    kept = list(range(len(records)))
    for duplicate in result.filtered:
        kept[int(duplicate.record["row"])] = int(duplicate.duplicate_of["row"])
    kept_rows.append(kept)
print(json.dumps({"keptRows": kept_rows}))
