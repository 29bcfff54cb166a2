// Generation from a given structure.
import { meet } from "../advance.ts";
import type { Structure } from "../features/structure.ts";
import { SLASH } from "../features/term.ts";
import { type GenerateOptions, type Sentence, sentenceOf, wordsKey } from "../generator/sentence.ts";
import { type Grammar, indexed } from "../grammar.ts";
import { Budget, withinStack } from "../limits.ts";
import { Candidates } from "./candidates.ts";
import { omissions } from "./completeness.ts";
import { Input } from "./input.ts";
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
  const index = RuleIndex.of(indexed(grammar));
  const input = withinStack(() => new Input(structure, grammar.start));
  if ([...input.root.features!.keys()].some((key) => !index.features.has(key))) return;
  const candidates = new Candidates(index, input);
  const budget = new Budget(options.workLimit);
  const isSentence = input.category === grammar.start && !input.root.features!.has(SLASH);
  const given = new Set<string>();

  function next(search: Search): Sentence | undefined {
    for (let phrase = search.next(); phrase; phrase = search.next()) {
      const { graph, words } = phrase;
      if (given.has(wordsKey(words)) || omissions(input, graph, graph.root(), input.root).length > 0) {
        continue;
      }
      if (!isSentence || meet(index.grammar.startCategory.graph, 0, graph)) return sentenceOf(phrase);
    }
  }

  // A search that keeps n wordings of each phrase finds the best n sentences. More need a broader one.
  for (let breadth = 1;; breadth *= 4) {
    const search = withinStack(() => new Search(index, input, candidates, breadth, budget));
    while (given.size < breadth) {
      const sentence = withinStack(() => next(search));
      if (!sentence) return;
      given.add(wordsKey(sentence.words));
      budget.renew();
      yield sentence;
    }
  }
}
