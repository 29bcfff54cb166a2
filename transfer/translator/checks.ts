// What every translation must keep of its sentence.
import { sureMarksOf, unpaired } from "../../languages/plain/brackets.ts";
import { isPositionalStandIn, keyOf, scan } from "../../languages/plain/tokens.ts";
import type { Candidate, Demands } from "./drafter.ts";
import { usesTerm } from "./glossary.ts";
import { standInsOf, withoutStandIns } from "./syntax.ts";

/** Gives the first fault of a candidate for a shielded sentence, as the end of "the translation …", or nothing. */
export function checkerOf(
  sentence: string,
  { negations, terms }: Pick<Demands, "negations" | "terms">,
): (candidate: Candidate) => string | undefined {
  const [standIns, numbers, marks] = [standInsOf(sentence), numbersOf(sentence), unpairedIn(sentence)];
  return (candidate) => {
    const { text } = candidate;
    const translated = negations.mentioned.filter((word) => !keyOf(text).includes(word));
    if (negations.count(text) < negations.least + translated.length) return "loses a negation";
    if (negations.count(text, false) > negations.most) return "makes up a negation";
    const own = standInsOf(text);
    const lostSyntax = missing(standIns, own);
    if (lostSyntax) return `loses "${lostSyntax}"`;
    if (own.length > standIns.length) return "repeats a placeholder";
    if (`${own.filter(isPositionalStandIn)}` !== `${standIns.filter(isPositionalStandIn)}`) {
      return "swaps placeholders that go by their order";
    }
    const lostNumber = missing(numbers, numbersOf(text));
    if (lostNumber) return `loses the number ${lostNumber}`;
    if (unpairedIn(text) !== marks && unpairedIn(text)) {
      return "has a bracket or a quotation mark without its partner";
    }
    const unused = terms.find((term) => !usesTerm(text, term));
    if (unused) return `does not have "${unused.target}" for "${unused.source}"`;
    return text.trim() ? candidate.fault?.() : "is empty";
  };
}

/** The first of some items that `others` has less often. */
function missing(items: readonly string[], others: readonly string[]): string | undefined {
  const left = [...others];
  return items.find((item) => !left.includes(item) || !left.splice(left.indexOf(item), 1));
}

/** Without the marks inside them, which differ from language to language. */
function numbersOf(text: string): string[] {
  const numbers = withoutStandIns(text).match(/(?<!\p{Lu}|\p{Ll}|\d)\d+(?:[.,:]\d+)*/gu) ?? [];
  return numbers.map((number) => number.replace(/\D/g, ""));
}

function unpairedIn(text: string): string {
  return unpaired(sureMarksOf(scan(text)));
}
