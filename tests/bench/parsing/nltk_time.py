"""Reads lines of JSON {text, sentences}, and writes for each the CPU seconds that NLTK takes to build every tree."""
import json, sys, time
from nltk.grammar import FeatureGrammar
from nltk.parse import FeatureChartParser

for line in sys.stdin:
    case = json.loads(line)
    parser = FeatureChartParser(FeatureGrammar.fromstring(case["text"]))
    start = time.process_time()
    counts = [len(list(parser.parse(sentence.split()))) for sentence in case["sentences"]]
    print(json.dumps({"seconds": time.process_time() - start, "counts": counts}))
