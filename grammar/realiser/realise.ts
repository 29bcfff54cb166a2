// Generation from a given structure.
import { meet } from "../advance.ts";
import { formatStructure, quoteAtom } from "../features/format.ts";
import type { Structure } from "../features/structure.ts";
import { featureName, Graph, Kind, SLASH, structureTerm, Term, TYPE } from "../features/term.ts";
import { type GenerateOptions, type Sentence, sentenceOf, wordsKey } from "../generator/sentence.ts";
import { type Grammar, indexed } from "../grammar.ts";
import { Budget, withinStack } from "../limits.ts";
import { InputError } from "../text/input_error.ts";
import { nearestWord } from "../text/nearest.ts";
import { type Omission, omissions } from "./completeness.ts";
import { countSymbols } from "./ingredients.ts";
import { Input, type Part } from "./input.ts";
import { RuleIndex } from "./rule_index.ts";
import { Search } from "./search.ts";

/**
 * The sentences that say all of a root category and add no sub-structure to it, from the cheapest, and among
 * equals from the shortest. The grammar supplies the atoms that it leaves out.
 */
export function* realise(
  grammar: Grammar,
  structure: Structure,
  options: GenerateOptions = {},
): Generator<Sentence> {
  const input = withinStack(() => new Input(structure));
  const budget = new Budget(options.workLimit);
  const start = (structure.category ?? grammar.start) === grammar.start &&
    indexed(grammar).startCategory.graph;
  const given = new Set<string>();
  // A search that keeps n wordings of each phrase finds the best n sentences. More need a broader one.
  for (let breadth = 1, enough = true; enough; enough = given.size === breadth, breadth *= 4) {
    const search = withinStack(() => startSearch(grammar, structure, input, breadth, budget));
    for (let phrase; given.size < breadth && (phrase = withinStack(() => search.next()));) {
      const { graph, words } = phrase;
      if (given.has(wordsKey(words)) || omissions(input, graph, graph.root(), input.root).length > 0) {
        continue;
      }
      if (start && !input.root.features!.has(SLASH) && !meet(start, 0, graph)) continue;
      given.add(wordsKey(words));
      budget.renew();
      yield sentenceOf(phrase);
    }
  }
}

function startSearch(
  grammar: Grammar,
  structure: Structure,
  input: Input,
  breadth: number,
  budget: Budget,
): Search {
  const name = structure.category ?? grammar.start;
  const start = indexed(grammar).nonterminals.get(name);
  if (!start) throw new InputError(`the grammar has no category ${name}`);
  const { keys, parts } = input.root.term!;
  const goal = structureTerm([
    [TYPE, new Term(Kind.Atom, name)],
    ...keys.map((key, i): [number, Term] => [key, parts[i]]),
  ]);
  return new Search(RuleIndex.of(indexed(grammar)), input, start, new Graph([goal]), breadth, budget);
}

/** Why `realise` gives nothing: a value that the grammar lacks, or the smallest part that it cannot say. */
export function whyUnrealised(grammar: Grammar, structure: Structure): string {
  return withinStack(() => {
    const index = RuleIndex.of(indexed(grammar));
    const input = new Input(structure);
    return unknownValue(index, input) ??
      unsaidPart(index, input, startSearch(grammar, structure, input, 1, new Budget()));
  });
}

function unknownValue(index: RuleIndex, input: Input): string | undefined {
  for (const { features = new Map<number, Part>() } of input.parts) {
    for (const [key, part] of features) {
      if (!index.features.has(key)) return `the grammar has no feature ${featureName(key)}`;
      if (part.features || part.members) continue;
      const graph = input.graphOf(part);
      for (const symbol of countSymbols(graph, graph.roots[0]).keys()) {
        if (
          typeof symbol !== "string" || index.symbols.has(symbol) || index.grammar.guessed(symbol).length > 0
        ) continue;
        const nearest = nearestWord(symbol, [...index.symbols].map(String));
        return `no rule or word has ${featureName(key)}${part.term ? "=" : " with "}${quoteAtom(symbol)}` +
          (nearest ? `; the nearest is ${quoteAtom(nearest)}` : "");
      }
    }
  }
}

function unsaidPart(index: RuleIndex, input: Input, search: Search): string {
  while (search.next());
  const fewest = new Map<Part, Omission[]>();
  for (const { graph } of search.phrases) {
    for (const term of [graph.root(), ...graph.root().parts.map((part) => graph.resolve(part))]) {
      const part = input.partOf(term);
      const left = part && omissions(input, graph, term, part);
      if (left && left.length < (fewest.get(part)?.length ?? Infinity)) fewest.set(part, left);
    }
  }
  const describe = (part: Part) => {
    const head = part.features?.get(index.head);
    return head ? `"${head.value}"` : formatStructure(part.value);
  };
  const failed = input.parts.find((part) => fewest.get(part)?.length);
  if (!failed) return "its parts fit together in no sentence";
  const [{ owner, key }] = fewest.get(failed)!;
  const given = owner.features!.get(key)!;
  const feature = `${featureName(key)}=${given.members?.map(describe).join(" and ") ?? describe(given)}`;
  return owner === input.root
    ? `no sentence has ${feature}`
    : `no phrase for ${describe(owner)} also has ${feature}`;
}
