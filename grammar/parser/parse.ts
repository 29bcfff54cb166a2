// Parsing a sentence, and what can be asked of the result.
import { meet } from "../advance.ts";
import { Heap } from "../collections.ts";
import { type Structure, structureOf } from "../features/structure.ts";
import { type Grammar, indexed } from "../grammar.ts";
import { Budget, MOST_WORDS, withinStack, WorkLimitError } from "../limits.ts";
import { readCategory } from "../notation/rules.ts";
import { Scanner } from "../notation/scanner.ts";
import { InputError } from "../text/input_error.ts";
import { Chart, type Node } from "./chart.ts";
import { distinctTrees, survey } from "./distinct.ts";
import { explainFailure } from "./explain.ts";
import { countDerivations, Ranking } from "./ranking.ts";
import { type Tree, treeOf } from "./tree.ts";
import { lean, type View, whole } from "./views.ts";

/** All the parses of a sentence, packed. */
export interface Forest {
  /** Whether there is any. */
  readonly parsed: boolean;
  /** How many trees there are. None is built. */
  count(): bigint;
  /** The trees from the cheapest, each built when it is asked for. */
  trees(): Generator<Tree>;
  /** The different root categories from the cheapest, each with the cost of its cheapest tree. */
  structures(): Generator<{ structure: Structure; cost: number }>;
  /** Why there is no parse: an unknown word, two values that clashed, or phrases that no rule joins. */
  explain(): string;
}

/** How to parse. */
export interface ParseOptions {
  /** The category to find, such as `NP[NUM=sg]`, in place of the grammar's start category. */
  start?: string;
  /** The steps after which to throw a `WorkLimitError`. */
  workLimit?: number;
}

/** Parses a sentence. A list in place of a word gives its possible spellings. */
export function parse(
  grammar: Grammar,
  words: readonly (string | readonly string[])[],
  options: ParseOptions = {},
): Forest {
  if (words.length > MOST_WORDS) throw new WorkLimitError(`longer than the limit of ${MOST_WORDS} words`);
  const rules = indexed(grammar);
  const { name, graph: goal } = options.start
    ? readCategory(new Scanner(options.start))
    : rules.startCategory;
  const start = rules.nonterminals.get(name);
  if (!start) throw new InputError(`the grammar has no category ${options.start}`);
  const spellings = words.map((word) => typeof word === "string" ? [word] : [...new Set(word)]);
  const budget = new Budget(options.workLimit);
  const task = { grammar: rules, words: spellings, start, goal };
  const rootsIn = (view: View) =>
    withinStack(() => new Chart(task, view, budget).spanning.filter(({ graph }) => meet(goal, 0, graph)));
  const view = options.start ? whole : lean(rules);
  const roots = rootsIn(view);
  const reparse = view === whole ? undefined : () => rootsIn(whole);
  let distinct: Node[] | undefined;
  const trees = () => distinct ??= withinStack(() => distinctTrees(roots, budget, reparse));
  return {
    parsed: roots.length > 0,
    count: () => withinStack(() => countDerivations(trees())),
    trees: () => rankedTrees(trees()),
    structures() {
      return rankedStructures(withinStack(() => survey(roots).cyclic) ? trees() : reparse?.() ?? roots);
    },
    explain: () => roots.length > 0 ? "" : withinStack(() => explainFailure(task, view)),
  };
}

function* rankedTrees(roots: readonly Node[]): Generator<Tree> {
  const ranking = new Ranking();
  const next = new Heap<{ root: number; rank: number; cost: number }>((a, b) =>
    a.cost - b.cost || a.root - b.root
  );
  const offer = (root: number, rank: number) => {
    const cost = withinStack(() => ranking.cost(roots[root], rank));
    if (cost !== undefined) next.push({ root, rank, cost });
  };
  roots.forEach((_, root) => offer(root, 0));
  for (let best = next.pop(); best; best = next.pop()) {
    const { root, rank } = best;
    yield withinStack(() => treeOf(ranking.derivation(roots[root], rank)));
    offer(root, rank + 1);
  }
}

function* rankedStructures(roots: readonly Node[]): Generator<{ structure: Structure; cost: number }> {
  const ranking = new Ranking();
  const costed = withinStack(() => roots.map((root) => ({ root, cost: ranking.cost(root, 0)! })));
  for (const { root, cost } of costed.sort((a, b) => a.cost - b.cost)) {
    yield { structure: withinStack(() => structureOf(root.graph)), cost };
  }
}
