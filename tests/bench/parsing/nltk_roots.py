"""Reads lines of JSON {text, sentences}, and writes for each the roots of NLTK's trees for every sentence.

A root is written in the grammar notation. null stands for a grammar or a sentence that NLTK cannot finish.

usage: nltk_roots.py SECONDS_FOR_EACH_SENTENCE
"""
import json, signal, sys
from collections import Counter
from nltk.featstruct import SLASH, TYPE, FeatStruct, FeatureValueConcat, FeatureValueUnion
from nltk.grammar import FeatureGrammar
from nltk.parse import FeatureChartParser
from nltk.sem import logic


def formula(value):
    """Brackets every part, as NLTK's own text can be read in two ways."""
    if isinstance(value, logic.ApplicationExpression):
        return f"({formula(value.function)})(({formula(value.argument)}))"
    if isinstance(value, logic.VariableBinderExpression):
        binder = "\\" if isinstance(value, logic.LambdaExpression) else value.getQuantifier()
        return f"{binder} {value.variable}.({formula(value.term)})"
    if isinstance(value, logic.BinaryExpression):
        return f"({formula(value.first)}) {value.getOp()} ({formula(value.second)})"
    return f"-({formula(value.term)})" if isinstance(value, logic.NegatedExpression) else str(value)


def write(value):
    """Writes shared structures out in full: NLTK's own tags do not always read back."""
    if isinstance(value, FeatStruct) and isinstance(value, dict):
        names = {TYPE: "*type*", SLASH: "*slash*"}
        return "[" + ", ".join(f"{names.get(name, name)}={write(inner)}" for name, inner in value.items()) + "]"
    if isinstance(value, (list, tuple, frozenset)):
        ends = "[]" if isinstance(value, list) else "()" if isinstance(value, tuple) else "{}"
        separator = " + " if isinstance(value, (FeatureValueConcat, FeatureValueUnion)) else ", "
        return ends[0] + separator.join(map(write, value)) + ends[1]
    if isinstance(value, logic.Expression):
        return f"<{formula(value)}>"
    return str(value) if isinstance(value, logic.Variable) else repr(value)


def give_up(*_):
    raise TimeoutError


def attempt(job):
    signal.setitimer(signal.ITIMER_VIRTUAL, float(sys.argv[1]))
    try:
        return job()
    except (ValueError, TypeError, RecursionError, TimeoutError):
        return None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)


signal.signal(signal.SIGVTALRM, give_up)
for line in sys.stdin:
    case = json.loads(line)
    parser = attempt(lambda: FeatureChartParser(FeatureGrammar.fromstring(case["text"])))
    roots = lambda words: list(Counter(write(tree.label()) for tree in parser.parse(words)).items())
    print(json.dumps(parser and [attempt(lambda: roots(sentence.split())) for sentence in case["sentences"]]))
