"""spaCy's small pipeline, without pretrained weights.

usage: spacy_peer.py train CODE TRAIN DEV   trains for 10 epochs, into ./spacy
       spacy_peer.py parse CONLLU           parses its words, and writes CoNLL-U
"""
import sys
from pathlib import Path

import spacy
from spacy.cli.init_config import init_config
from spacy.cli.train import train
from spacy.tokens import Doc, DocBin
from spacy.training.converters import conllu_to_docs

if sys.argv[1] == "train":
    code, *paths = sys.argv[2:]
    for name, path in zip(["train", "dev"], paths):
        docs = conllu_to_docs(Path(path).read_text(), n_sents=1, no_print=True)
        DocBin(docs=docs).to_disk(f"{name}.spacy")
    init_config(lang=code, pipeline=["morphologizer", "trainable_lemmatizer", "parser"]).to_disk("spacy.cfg")
    # As ours, it is not scored while it trains.
    settings = {"training.max_epochs": 10, "training.patience": 0, "training.eval_frequency": 10**6}
    settings["corpora.train.gold_preproc"] = True
    train("spacy.cfg", "spacy", overrides={"paths.train": "train.spacy", "paths.dev": "dev.spacy", **settings})
else:
    nlp = spacy.load("spacy/model-last")
    blocks = [[row.split("\t") for row in block.splitlines()] for block in Path(sys.argv[2]).read_text().split("\n\n")]
    sentences = [words for rows in blocks if (words := [row[1] for row in rows if row[0].isdigit()])]
    docs = (Doc(nlp.vocab, words, sent_starts=[True] + [False] * (len(words) - 1)) for words in sentences)
    for doc in nlp.pipe(docs):
        for word in doc:
            head = 0 if word.head == word else word.head.i + 1
            cells = [word.i + 1, word.text, word.lemma_, word.pos_, "", word.morph, head, word.dep_.lower(), "", ""]
            print("\t".join(str(cell) or "_" for cell in cells))
        print()
