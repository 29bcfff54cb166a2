"""Propositions by CRFsuite, from words alone: one tagger for parts of speech, one for predicates, and one that goes over
the sentence again for each predicate and tags the head words of its arguments.

usage: crf_propositions.py TRAINING_JSON TEST_JSON, each a list of {"words", "tags", "propositions": [{"at", "args"}]}
It prints a list of propositions for each test sentence.
"""
import json, sys, tempfile
import pycrfsuite

def trained(examples):
    trainer = pycrfsuite.Trainer(verbose=False, params={"c1": 0.05, "c2": 0.05, "max_iterations": 60})
    for features, labels in examples:
        trainer.append(features, labels)
    tagger = pycrfsuite.Tagger()
    with tempfile.NamedTemporaryFile() as model:
        trainer.train(model.name)
        tagger.open(model.name)
    return tagger

def around(name, items, at):
    return [f"{name}{by}={items[at + by].lower() if 0 <= at + by < len(items) else ''}" for by in range(-2, 3)]

def of_words(words, tags=()):
    return [around("w", words, at) + around("t", tags, at) + [f"capital={word[0].isupper()}", f"start={word[:3]}"]
            + [f"end={word[-length:]}" for length in (1, 2, 3)] for at, word in enumerate(words)]

def of_pairs(words, tags, verb):
    def of_pair(at):
        place, side = max(-8, min(8, at - verb)), (at > verb) - (at < verb)
        between = tags[min(at, verb) + 1:max(at, verb)]
        own = [f"word={words[at].lower()}", f"verb={words[verb].lower()}", f"end={words[verb][-2:]} {tags[verb]}",
               f"before={words[verb - 1].lower()}", f"place={place}", f"between={between[:4]} {len(between) > 4}",
               *(f"{tag}={min(2, between.count(tag))}" for tag in ("VERB", "NOUN", "PUNCT", "ADP"))]
        return around("w", words, at) + around("t", tags, at) + [f"{side} {tags[at]} {one}" for one in own] + own[4:]
    return [of_pair(at) for at in range(len(words))]

def labels(count, marks):
    return [marks.get(at, "O") for at in range(count)]

training, test = (json.load(open(path, encoding="utf8")) for path in sys.argv[1:])
parts = trained((of_words(s["words"]), s["tags"]) for s in training)
predicates = trained((of_words(s["words"], s["tags"]), labels(len(s["words"]), {p["at"]: "Y" for p in s["propositions"]}))
                     for s in training)
roles = trained((of_pairs(s["words"], s["tags"], p["at"]), labels(len(s["words"]), {a["at"]: a["role"] for a in p["args"]}))
                for s in training for p in s["propositions"])

def propositions(words):
    tags = parts.tag(of_words(words))
    return [{"at": verb, "sense": "", "args": [{"at": at, "role": role}
             for at, role in enumerate(roles.tag(of_pairs(words, tags, verb))) if role != "O"]}
            for verb, label in enumerate(predicates.tag(of_words(words, tags))) if label == "Y"]

json.dump([propositions(s["words"]) for s in test], sys.stdout)
