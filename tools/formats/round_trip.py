"""Sends a file of each format through `dedupe`, and checks that pandas or pyarrow reads the same values back.

python round_trip.py PATH_OF_SAMESAY [CHECK...]
"""

import datetime as dt
import json
import os
import subprocess
import sys
import tempfile
import uuid
from decimal import Decimal

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

ADDED = ["group", "duplicate_of", "probability", "error"]
TEXTS = ["How do I reset my password?", 'Pump 3; "failed",\nagain — 😀', "How do I reset my password?"]
NOTES = ["007", " <b>&amp;</b>\tx ", "2024-01-02"]
FORMULAS = ["=1+1", "-x", "@home"]
MOMENTS = [dt.datetime(2024, 1, 2, 13), dt.datetime(1969, 12, 31, 23, 59, 59, 999000), None]


def dedupe(source, out, *flags):
    subprocess.run([sys.argv[1], "dedupe", source, "--out", out, *flags], check=True, stderr=subprocess.PIPE)
    return out


def same_frames(source, out, read):
    before, after = read(source), read(out)
    assert list(after.columns) == list(before.columns) + ADDED, list(after.columns)
    pd.testing.assert_frame_equal(after[before.columns], before, check_exact=True)
    assert after["duplicate_of"].iloc[2] == before["id"].iloc[0], after["duplicate_of"]


def check_delimited():
    frame = pd.DataFrame({"id": ["T1", "T2", "T3"], "text": TEXTS, "note": NOTES, "sum": ["-1.50", "", "1e5"]})
    for name, sep, encoding in [("a.csv", ",", "utf-8"), ("b.csv", ";", "utf-8-sig"), ("c.tsv", "\t", "utf-8")]:
        frame.to_csv(name, sep=sep, encoding=encoding, index=False)
        out = dedupe(name, f"out-{name}")
        same_frames(name, out, lambda path: pd.read_csv(path, sep=sep, dtype=str, keep_default_na=False))
        assert open(out, "rb").read(3) == open(name, "rb").read(3), "the byte-order mark"


def check_formulas_in_csv():
    """The one value that changes: a spreadsheet would run it."""
    pd.DataFrame({"text": TEXTS, "formula": FORMULAS}).to_csv("f.csv", index=False)
    dedupe("f.csv", "out-f.csv", "--removed", "removed.xlsx")
    assert list(pd.read_csv("out-f.csv")["formula"]) == [f"'{text}" for text in FORMULAS]
    removed = pd.read_excel("removed.xlsx")[["formula", "duplicate_of", "kept_text", "reason"]]
    assert removed.values.tolist() == [["@home", 1, TEXTS[0], "same text"]]


def check_json():
    rows = [
        {"id": 2**62 + at, "text": text, "note": NOTES[at], "formula": FORMULAS[at], "share": [0.1, 1e-7, None][at]}
        | {"meta": {"tags": ["a"] * at, "seen": at > 0}}
        for at, text in enumerate(TEXTS)
    ]
    json.dump(rows, open("a.json", "w"))
    open("a.jsonl", "w").writelines(json.dumps(row) + "\n" for row in rows)
    for name in ["a.json", "a.jsonl"]:
        out = dedupe(name, f"out-{name}", "--removed", "removed.parquet")
        lines = name.endswith("l")
        found = [json.loads(line) for line in open(out)] if lines else json.load(open(out))
        assert [{key: row.pop(key) for key in ADDED}["duplicate_of"] for row in found] == [None, None, 2**62]
        assert found == rows
        before, after = (pd.read_json(path, lines=lines) for path in (name, out))
        pd.testing.assert_frame_equal(after[before.columns], before, check_exact=True)
        assert pq.read_table("removed.parquet", columns=list(rows[0])).to_pylist() == rows[2:]


def check_xlsx():
    columns = {
        "id": [1, 2, 3],
        "text": TEXTS,
        "note": NOTES,
        "formula": FORMULAS,
        "share": [0.15, -2.5e-9, None],
        "open": [True, False, None],
        "day": [dt.date(2024, 2, 29), "2024-02-28", "soon"],
        "moment": MOMENTS,
        "time": [dt.time(13), dt.time(0, 0, 1), None],
        "took": [dt.timedelta(hours=36), dt.timedelta(minutes=5), None],
    }
    book = openpyxl.Workbook()
    for row in [list(columns), *zip(*columns.values())]:
        book.active.append(row)
    book.active["D2"].data_type = "s"
    book.active["E2"].number_format = book.active["E3"].number_format = "0.00%"
    book.save("a.xlsx")
    out = dedupe("a.xlsx", "out.xlsx")
    same_frames("a.xlsx", out, lambda path: pd.read_excel(path, dtype=object))
    before, after = (openpyxl.load_workbook(path).active for path in ("a.xlsx", out))
    for cell in (cell for row in before for cell in row if cell.value is not None):
        other = after[cell.coordinate]
        assert (other.value, other.data_type) == (cell.value, cell.data_type), cell
        assert cell.data_type == "s" or other.number_format == cell.number_format, cell


def check_parquet():
    turn = pa.struct([("role", pa.string()), ("at", pa.timestamp("us"))])
    table = pa.table(
        {
            "id": pa.array([2**64 - 1, 2, 3], pa.uint64()),
            "text": pa.array(TEXTS, pa.large_string()),
            "formula": FORMULAS,
            "small": pa.array([-128, None, 5], pa.int8()),
            "unsigned": pa.array([2**32 - 1, None, 5], pa.uint32()),
            "single": pa.array([0.1, None, float("inf")], pa.float32()),
            "double": [float("nan"), None, -0.0],
            "price": pa.array([Decimal("12345678901234567890.1200"), Decimal("-0.0001"), None], pa.decimal128(38, 4)),
            "bytes": [b"\x00\xff", b"", None],
            "words": [b"plain", b"", None],
            "fixed": pa.array([b"ab", b"\x00\x01", None], pa.binary(2)),
            "uuid": pa.array([uuid.UUID(int=7).bytes, None, None], pa.uuid()),
            "day": [dt.date(1, 1, 1), dt.date(2024, 2, 29), None],
            "time": pa.array([dt.time(9, 30, 0, 1), dt.time(0), None], pa.time64("us")),
            "nanos": pa.array([1704164645678901234, -1, None], pa.timestamp("ns")),
            "zoned": pa.array(MOMENTS, pa.timestamp("ms", "Europe/Oslo")),
            "took": pa.array([dt.timedelta(hours=36), None, dt.timedelta(0)], pa.duration("us")),
            "team": pa.array(["web", None, "web"]).dictionary_encode(),
            "vector": pa.array([[1, 2], [3, 4], [5, 6.5]], pa.list_(pa.float32(), 2)),
            "turns": pa.array([[{"role": "user", "at": MOMENTS[0]}, None], [], None], pa.list_(turn)),
            "grid": [[[1], [], None], None, [[None]]],
            "counts": pa.array([[(1, "a"), (2, None)], [], None], pa.map_(pa.int32(), pa.string())),
            "nothing": [None, None, None],
        }
    )
    table = table.append_column(pa.field("needed", pa.bool_(), nullable=False), [[True, False, True]])
    pq.write_table(table, "a.parquet")
    before, after = pq.read_table("a.parquet"), pq.read_table(dedupe("a.parquet", "out.parquet"))
    for field in before.schema:
        assert after.field(field.name).equals(field), (field, after.field(field.name))
        # By their text, in which NaN equals itself and -0.0 is not 0.0.
        assert repr(after[field.name].to_pylist()) == repr(before[field.name].to_pylist()), after[field.name]
    assert [str(after.field(name).type) for name in ADDED] == ["int64", "uint64", "double", "string"]


def check_shards_from_pandas():
    frame = pd.DataFrame({"id": ["a", "b", "c"], "text": TEXTS, "votes": pd.array([1, None, 3], "Int64")})
    frame = frame.assign(seen=pd.to_datetime(MOMENTS).tz_localize("Asia/Tokyo")).set_axis(pd.Index([7, 3, 5], name="n"))
    os.mkdir("shards")
    frame[:2].to_parquet("shards/part-0.parquet", index=True)
    frame[2:].to_parquet("shards/part-1.parquet", index=True)
    after = pd.read_parquet(dedupe("shards", "joined.parquet"))
    pd.testing.assert_frame_equal(after[frame.columns], frame, check_exact=True)
    assert (after["duplicate_of"].iloc[2], after["source_file"].iloc[2]) == ("a", "shards/part-1.parquet")


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for name, check in list(globals().items()):
        if name.startswith("check_") and (len(sys.argv) < 3 or name[6:] in sys.argv[2:]):
            check()
            print(f"{name[6:].replace('_', ' ')}: ok", flush=True)
