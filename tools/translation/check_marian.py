"""Holds the Marian back end to transformers, on a tiny model that Optimum exports as it does the published ones.

From the repository's root, after `npm run build`:

    python -m venv /tmp/marian && /tmp/marian/bin/pip install torch sentencepiece 'optimum-onnx[onnxruntime]'
    /tmp/marian/bin/python tools/translation/check_marian.py
"""

import json
import os
import random
import subprocess
import tempfile
from pathlib import Path

import sentencepiece
import torch
from optimum.exporters.onnx import main_export
from transformers import MarianConfig, MarianMTModel, MarianTokenizer

CLI = Path(__file__).resolve().parents[2] / "dist/cli.js"
WORDS = "rain left stayed dog house train early river green paid".split()
TARGET = ">>pt_br<<"
STEPS = 400

draw = random.Random(1)
torch.manual_seed(1)
torch.set_num_threads(1)


def sentence():
    return " ".join(draw.choices(WORDS, k=draw.randint(2, 6))) + "."


def backwards(text):
    """The language to learn: each word becomes the one at the other end of the list."""
    return " ".join(WORDS[-1 - WORDS.index(word)] for word in text[:-1].split()) + "."


def tokenizer_in(folder):
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=(sentence() for _ in range(300)),
        model_prefix=str(folder / "pieces"),
        vocab_size=32,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    splitter = sentencepiece.SentencePieceProcessor(str(folder / "pieces.model"))
    # As in the published models, vocab.json numbers the pieces differently from source.spm.
    pieces = ["</s>", "<unk>", TARGET, ">>es<<", *sorted(map(splitter.id_to_piece, range(3, len(splitter)))), "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({piece: number for number, piece in enumerate(pieces)}))
    return MarianTokenizer(*(str(folder / name) for name in ["pieces.model", "pieces.model", "vocab.json"]))


def trained(tokenizer):
    sizes = {"layers": 2, "attention_heads": 2, "ffn_dim": 64}
    pad = tokenizer.pad_token_id
    config = MarianConfig(
        vocab_size=len(tokenizer),
        d_model=32,
        max_position_embeddings=128,
        dropout=0,
        init_std=0.15,
        scale_embedding=True,
        pad_token_id=pad,
        decoder_start_token_id=pad,
        **{f"{side}_{name}": size for side in ["encoder", "decoder"] for name, size in sizes.items()},
    )
    model = MarianMTModel(config)
    optimiser = torch.optim.Adam(model.parameters(), 5e-3)
    for _ in range(STEPS):
        texts = [sentence() for _ in range(16)]
        sources = [f"{TARGET} {text}" for text in texts]
        batch = tokenizer(sources, text_target=list(map(backwards, texts)), padding=True, return_tensors="pt")
        batch["labels"][batch["labels"] == pad] = -100
        optimiser.zero_grad()
        model(**batch).loss.backward()
        optimiser.step()
    return model.eval()


def generated(model, tokenizer, text):
    batch = tokenizer(f"{TARGET} {text}", return_tensors="pt")
    pieces = model.generate(**batch, num_beams=1, max_new_tokens=100, bad_words_ids=[[tokenizer.pad_token_id]])
    return tokenizer.decode(pieces[0], skip_special_tokens=True)


with tempfile.TemporaryDirectory() as scratch:
    folder = Path(scratch)
    tokenizer = tokenizer_in(folder)
    model = trained(tokenizer)
    for part in [model, tokenizer]:
        part.save_pretrained(folder / "trained")
    main_export(str(folder / "trained"), folder / "opus-mt-en-pt", task="text2text-generation-with-past")
    # The way back is not compared. It takes the same model, which needs a target.
    (folder / "opus-mt-pt-en").symlink_to(folder / "opus-mt-en-pt")
    vocabulary = folder / "opus-mt-en-pt/vocab.json"
    vocabulary.write_text(vocabulary.read_text().replace(">>es<<", ">>en<<"))

    pairs = "".join(json.dumps({"a": sentence(), "b": sentence()}) + "\n" for _ in range(30))
    settings = {**os.environ, "SAMESAY_MARIAN_MODELS": scratch, "SAMESAY_HOME": str(folder / "home")}
    command = ["node", CLI, "augment", "-", "--to", "pt-BR"]
    output = subprocess.run(command, input=pairs, env=settings, text=True, stdout=subprocess.PIPE, check=True).stdout
    texts = [(row[f"source_{side}"], row[side]) for row in map(json.loads, output.splitlines()) for side in "ab"]
    same = sum(generated(model, tokenizer, source) == ours for source, ours in texts)
    print(f"{same} of {len(texts)} translations are those of transformers; {len({ours for _, ours in texts})} are distinct.")
    raise SystemExit(0 if same == len(texts) > 40 else 1)
