"""Records what Hugging Face transformers gives, for the tests that hold samesay's tokeniser and encoders to it.

From the repository's root, after `npm run build`:

    python -m venv /tmp/references && /tmp/references/bin/pip install -r tools/references/requirements.txt
    /tmp/references/bin/python tools/references/record.py [FOLDER]

The backbones come from huggingface.co, or from FOLDER/OWNER/NAME.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import torch
import transformers
from transformers import AutoModel, AutoModelForSequenceClassification, AutoTokenizer
from transformers.utils import cached_file

ROOT = Path(__file__).resolve().parents[2]
FORMAT = 1
SAMPLED_COLUMNS = 6
BACKBONES = {
    "bert": "sentence-transformers/all-MiniLM-L6-v2",
    "roberta": "cross-encoder/nli-MiniLM2-L6-H768",
    "xlm-roberta": "FacebookAI/xlm-roberta-base",
    "deberta-v2": "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
}

AWKWARD_TEXTS = [
    "Ana paid Bo.",
    "\U0001f600 smile \U0001f44d\U0001f3fdthen go",
    "a \U0001f468\u200d\U0001f469\u200d\U0001f467 family \U0001f1e7\U0001f1f7 \u2764\ufe0f",
    "Caf\u00e9 S\u00e3o Paulo \u00c5ngstr\u00f6m",
    "Cafe\u0301 Sa\u0303o Paulo A\u030angstro\u0308m",
    "\u6211\u7231\u5317\u4eac\u3002\u6771\u4eac\u30bf\u30ef\u30fc \U00020bb7\u91ce\u5bb6",
    "\ud55c\uad6d\uc5b4 \ubb38\uc7a5 \u1112\u1161\u11ab",
    "\u0645\u064e\u0631\u062d\u0628\u0627 \u200f\u05e9\u05c1\u05b8\u05dc\u05d5\u05dd \u202eabc\u202c",
    "\u0928\u092e\u0938\u094d\u0924\u0947 \u0e2a\u0e27\u0e31\u0e2a\u0e14\u0e35",
    "nul\x00bell\x07 esc\x1b del\x7f soft\u00adhyphen \ufffd \ufeffmark",
    "no\u00a0break  two\tthin\u2009wide\u3000zero\u200bwidth",
    "  outer spaces  ",
    "one\ntwo\r\nthree\n\nfour\u2028five\x85six\x0bseven",
    "Is C++ 100% safe? C# isn't; a->b && x<=3.14e-2",
    "\u0130stanbul STRASSE \u00df \ufb01ne \u00bd \uff21\uff22 \u039f\u0394\u039f\u03a3",
    "pneumonoultramicroscopicsilicovolcanoconiosis " + "abc" * 34,
    "type [SEP] or [CLS][MASK] and [UNK] [PAD]",
    "type </s> or <s><mask> and <unk> <pad>",
    "\u200b",
    "",
]

# Of different lengths, so that a batch of them has padding.
PAIRS = [
    ("A man is playing a guitar on stage.", "Someone is making music."),
    ("Ana paid Bo.", "Bo paid Ana."),
    ("Is C++ 100% safe in S\u00e3o Paulo? \U0001f600", "\u6771\u4eac is far,\nand nobody knows."),
]


def run_typescript(source):
    bundler = ["npx", "esbuild", "--bundle", "--platform=node", "--tsconfig=tsconfig.base.json"]
    subprocess.run(["node"], input=subprocess.check_output(bundler, input=source.encode(), cwd=ROOT), check=True)


def write_tiny_backbone(folder, kind, published):
    """A multilingual backbone takes over a gigabyte in fp32, so the tests use seeded weights with its tokeniser."""
    tokenizer_path = str(Path(cached_file(published, "tokenizer.json")).resolve())
    run_typescript(
        "import { writeTinyBackbone } from './libs/testing/src/tiny-backbone';"
        f"writeTinyBackbone({json.dumps(folder)}, '{kind}', {json.dumps(tokenizer_path)});"
    )
    return folder


def record_t5(folder):
    """Of a seeded T5: the first decoder step's logit of piece 7 less that of piece 9."""
    run_typescript(f"import {{ writeTinyT5 }} from './libs/testing/src/tiny-t5'; writeTinyT5({json.dumps(folder)});")
    model = transformers.T5ForConditionalGeneration.from_pretrained(folder)
    for length in (1, 3, 9, 24, 60):
        ids = [(length + 37 * place) % model.config.vocab_size for place in range(length)]
        logits = model(input_ids=torch.tensor([ids]), decoder_input_ids=torch.tensor([[0]])).logits[0, 0]
        yield {"ids": ids, "margin": round((logits[7] - logits[9]).item(), 5)}


def sequence(tokenizer, *texts):
    # A batch of one, since a lone call would take an empty second text for none.
    encoding = tokenizer(*([text] for text in texts), return_token_type_ids=True)
    ids, segments = encoding["input_ids"][0], encoding["token_type_ids"][0]
    # DeBERTa-v3's tokeniser numbers the segments, though its model has no embeddings for them.
    return {"ids": ids, "segments": [0] * len(ids) if "deberta" in tokenizer.name_or_path.lower() else segments}


def record_pieces(tokenizer):
    """Each text alone, with offsets in code points, and as a pair with the text before it."""
    for index, text in enumerate(AWKWARD_TEXTS):
        before = AWKWARD_TEXTS[index - 1]
        yield {
            "text": text,
            "offsets": tokenizer(text, add_special_tokens=False, return_offsets_mapping=True)["offset_mapping"],
            "single": sequence(tokenizer, text),
            "before": before,
            "pair": sequence(tokenizer, before, text),
        }


def record_vectors(tokenizer, model):
    """Of each piece's vector, a few [column, value]; the columns move along from row to row."""
    for a, b in PAIRS:
        pair = sequence(tokenizer, a, b)
        inputs = {"input_ids": torch.tensor([pair["ids"]]), "token_type_ids": torch.tensor([pair["segments"]])}
        vectors = model.base_model(**inputs).last_hidden_state[0]
        width = vectors.shape[1]
        columns = range(0, width, -(-width // SAMPLED_COLUMNS))
        rows = [
            [[(column + row) % width, round(vector[(column + row) % width].item(), 5)] for column in columns]
            for row, vector in enumerate(vectors)
        ]
        record = {"a": a, "b": b, "rows": rows}
        if "entailment" in model.config.label2id:
            shares = model(**inputs).logits[0].double().softmax(0)
            record["entailmentLogOdds"] = round(shares[model.config.label2id["entailment"]].logit().item(), 5)
        yield record


def write(path, records):
    """One record a line."""
    groups = [
        f"{json.dumps(name)}: [\n" + ",\n".join(json.dumps(row, separators=(",", ":")) for row in rows) + "\n]"
        for name, rows in records.items()
    ]
    head = f'{{"format": {FORMAT}, "transformers": "{transformers.__version__}", "records": {{\n'
    (ROOT / path).write_text(head + ",\n".join(groups) + "\n}}\n")


def main(shelf=None):
    torch.set_grad_enabled(False)
    sources = {kind: str(Path(shelf, name)) if shelf else name for kind, name in BACKBONES.items()}
    tokenizers = {
        kind: AutoTokenizer.from_pretrained(source, split_special_tokens=True) for kind, source in sources.items()
    }
    # DeBERTa's own class replaces the normaliser in tokenizer.json, which is the one that the model was trained with.
    tokenizers["deberta-v2"] = transformers.PreTrainedTokenizerFast.from_pretrained(
        sources["deberta-v2"], split_special_tokens=True
    )
    write("libs/core/model/src/pieces.reference.json", {kind: record_pieces(tokenizers[kind]) for kind in sources})
    with tempfile.TemporaryDirectory() as tiny:
        xlm, deberta = (write_tiny_backbone(f"{tiny}/{k}", k, sources[k]) for k in ("xlm-roberta", "deberta-v2"))
        models = {
            "bert": AutoModel.from_pretrained(sources["bert"]),
            "roberta": AutoModelForSequenceClassification.from_pretrained(sources["roberta"]),
            "xlm-roberta": transformers.XLMRobertaModel.from_pretrained(xlm),
            "deberta-v2": AutoModelForSequenceClassification.from_pretrained(deberta),
        }
        vectors = {kind: record_vectors(tokenizers[kind], model) for kind, model in models.items()}
        write("libs/core/training/src/vectors.reference.json", vectors)
        write("libs/core/model/src/t5/margins.reference.json", {"t5": record_t5(f"{tiny}/t5")})


if __name__ == "__main__":
    main(*sys.argv[1:])
