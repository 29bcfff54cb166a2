// What is probably a mistake in a grammar, though it can be read.
import { located, type Place } from "../text/input_error.ts";
import { nearestWord } from "../text/nearest.ts";
import { featureName, type Term } from "./features/term.ts";
import { categoriesAmong, type Nonterminal, type Rule } from "./rule.ts";

/** What is looked at of a grammar. */
interface Rules {
  rules: readonly Rule[];
  nonterminals: ReadonlyMap<string, Nonterminal>;
  startNonterminal: Nonterminal;
  startCategory: { place: Place };
  words(): Iterable<string>;
}

/** Spelling is checked for this many categories, as each check reads every name. */
const MOST_HINTS = 20;

/** A warning for each undefined, unreachable or endless category, each word with a space, and each mistyped feature. */
export function findWarnings(grammar: Rules): string[] {
  const start = grammar.startNonterminal;
  const firstUse = new Map<Nonterminal | string, Place>([[start, grammar.startCategory.place]]);
  for (const { daughters, place } of grammar.rules) {
    for (const daughter of daughters) if (!firstUse.has(daughter)) firstUse.set(daughter, place);
  }
  const reachable = new Set([start]);
  for (const { rules } of reachable) {
    for (const part of rules.flatMap(({ daughters }) => categoriesAmong(daughters))) reachable.add(part);
  }
  const categories = [...grammar.nonterminals.values()];
  const defined = categories.filter(({ rules }) => rules.length > 0);
  const missing = categories.filter(({ shortest, rules }) => rules.length === 0 && shortest === Infinity);
  // Every category above an undefined one would seem endless too.
  const endless = missing.length > 0 ? [] : defined.filter(({ shortest }) => shortest === Infinity);
  const untypable = [...grammar.words()].filter((word) => !/^\S+$/.test(word));
  return [
    ...missing.map((category, i) => {
      const nearest = i < MOST_HINTS && nearestWord(category.name, defined.map(({ name }) => name));
      const hint = nearest ? `; did you mean ${nearest}?` : "";
      return located(
        `the category ${category.name} is undefined: no rule makes it${hint}`,
        firstUse.get(category)!,
      );
    }),
    ...defined.filter((category) => !reachable.has(category)).map(({ name, rules }) =>
      located(`the category ${name} is unreachable from the start category ${start.name}`, rules[0].place)
    ),
    ...endless.map(({ name, rules }) => located(`the rules for ${name} never end in words`, rules[0].place)),
    ...untypable.map((word) =>
      located(`the word '${word}' matches no typed word, as white space separates words`, firstUse.get(word)!)
    ),
    ...mistypedFeatures(grammar.rules),
  ];
}

/**
 * Features that occur once and are spelled nearly as a commoner one in the same place is. A lone feature that resembles
 * none is left alone, since it may be there for whoever reads the parse.
 */
function mistypedFeatures(rules: readonly Rule[]): string[] {
  // The alternatives of a rule repeat its mother, so it is lines that are counted.
  const uses = new Map<number, { place: Place; isRepeated: boolean; parents: Set<number | string> }>();
  for (const { graph, place } of rules) {
    const here = new Set<number>();
    const visit = ({ keys, parts }: Term, parent: number | string) => {
      for (const key of keys.filter((key) => key >= 0)) {
        const use = uses.get(key) ?? { place, isRepeated: false, parents: new Set() };
        use.parents.add(parent);
        use.isRepeated ||= here.has(key) || use.place.line !== place.line || use.place.file !== place.file;
        uses.set(key, use);
        here.add(key);
      }
      parts.forEach((part, at) => visit(part, keys[at]));
    };
    for (const term of graph.roots) visit(term, "category");
    for (const term of graph.shared) visit(term, "shared");
  }
  const written = [...uses].map(([key, use]) => ({ name: featureName(key), ...use }))
    .filter(({ name }) => !name.startsWith("*"));
  // Any two names of one or two letters are nearly alike.
  const usual = written.filter(({ name, isRepeated }) => isRepeated && name.length > 2);
  return written.filter(({ isRepeated }) => !isRepeated).slice(0, MOST_HINTS).flatMap((lone) => {
    const others = usual.filter(({ parents }) => [...lone.parents].some((one) => parents.has(one))).map((
      { name },
    ) => name);
    const nearest = nearestWord(lone.name, others, Math.max(1, Math.floor(lone.name.length / 5)));
    // A nested feature may well be there for the reader, as "obl" is beside "obj", so it must have the same letters.
    const lettersOf = (name: string) => [...name.toLowerCase()].sort().join("");
    return nearest && (lone.parents.has("category") || lettersOf(nearest) === lettersOf(lone.name))
      ? located(`the feature ${lone.name} occurs only once; did you mean ${nearest}?`, lone.place)
      : [];
  });
}
