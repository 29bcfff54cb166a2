// The trained factored mapper: its best structure, its next best ones, and its reasons.
import type { ChoiceNetwork } from "../../nets/choice/network.ts";
import { type FStructure, nodesOf } from "../../languages/fstructure.ts";
import type { Alternative, Decision, Mapper, Proposal, ScoredCandidate, Step, Trace } from "../mapper.ts";
import { withEscorts } from "./completion.ts";
import { doubtsAbout, weighFork } from "./doubts.ts";
import { addressOf, type Draft, nameIn, NONE, type Stage, type Tables } from "./draft.ts";
import { isKnown } from "./heads.ts";
import { type Choice, derivations, likeliest, run, type Searched } from "./search.ts";
import { readSource, wordInput } from "./source.ts";

/** The most derivations that `candidates` tries, and that `proposals` does. */
const [MOST_CANDIDATES, MOST_PROPOSALS] = [200, 16];
/** Less likely answers lead to no candidate. */
const LEAST_PROBABILITY = 1e-4;
/** A structure this much less likely than the best is not worth offering to a grammar. */
const LEAST_ODDS = 0.01;
const RUNNERS_UP = 3;

/** Maps with one network for each stage. */
export class FactoredMapper implements Mapper {
  readonly kind = "factored";

  constructor(readonly tables: Tables, readonly networks: ReadonlyMap<Stage, ChoiceNetwork>) {}

  map(source: FStructure): FStructure {
    return likeliest(this.#search(source));
  }

  *candidates(source: FStructure): Iterable<FStructure> {
    for (const { structure } of this.scoredCandidates(source)) yield structure;
  }

  *scoredCandidates(source: FStructure): Iterable<ScoredCandidate> {
    for (const { draft, choices } of derivations(this.#search(source), MOST_CANDIDATES, LEAST_PROBABILITY)) {
      const logProbability = choices.reduce(
        (sum, { probabilities, taken }) => sum + Math.log(probabilities[taken]),
        0,
      );
      yield { structure: draft.root.node, logProbability };
    }
  }

  proposals(source: FStructure, free: readonly string[]): Iterable<Proposal> {
    return propose(this.#search(source), free);
  }

  trace(source: FStructure): Trace {
    const { draft, choices } = run(this.#search(source));
    return { source, target: draft.root.node, steps: stepsOf(draft, choices) };
  }

  unknownWords(source: FStructure): string[] {
    return [...new Set(nodesOf(source).map(({ head }) => head))].filter((head) =>
      !isKnown(this.tables.candidates, head)
    );
  }

  wordVector(word: string): Float32Array | undefined {
    if (!isKnown(this.tables.candidates, word)) return undefined;
    return Float32Array.from(
      [...this.networks.values()].flatMap((network) => [...network.vectorOf(wordInput(word.toLowerCase()))]),
    );
  }

  #search(source: FStructure): Searched {
    return { source: readSource(source), tables: this.tables, networks: this.networks };
  }
}

function* propose(searched: Searched, free: readonly string[]): Generator<Proposal> {
  const weighed: Searched = {
    ...searched,
    leastOdds: LEAST_ODDS,
    weigh: (fork, earlier) => weighFork(searched.tables, free, fork, earlier),
  };
  for (const derivation of derivations(weighed, MOST_PROPOSALS, LEAST_PROBABILITY)) {
    const { node } = derivation.draft.root;
    for (const structure of new Set([withEscorts(searched.tables.candidates, node), node])) {
      yield { structure, doubts: () => doubtsAbout(derivation, free) };
    }
  }
}

/** One step for each question, in the order in which they were asked. */
function stepsOf(draft: Draft, choices: readonly Choice[]): Step[] {
  const numbers = new Map(nodesOf(draft.root!.node).map((node, index) => [node, index]));
  const heads = new Map(draft.nodes.map((node) => [addressOf(node), node.node.head]));
  const steps: Step[] = [];
  let last: Choice | undefined;
  for (const choice of choices) {
    const { stage, about: { source, turn } } = choice;
    const target = draft.yields[source.index][turn];
    if (stage !== last?.stage || choice.about !== last.about) {
      const inputs: Step["inputs"] = [];
      const decided = stage === "head" || stage === "companion"
        ? draft.yields[source.index][turn - 1]
        : target;
      if (decided) inputs.push([stage === "companion" ? "after" : "head", decided.node.head]);
      if ((stage === "role" || stage === "features") && target.parent) {
        inputs.push(["p-head", target.parent.node.head]);
      }
      if (stage === "features") inputs.push(["role", target.node.role]);
      if (choice.byRoutine) inputs.push(["settled by", "routine"]);
      steps.push({
        network: `${stage} network`,
        source: source.index,
        target: target && numbers.get(target.node),
        inputs,
        decisions: [],
      });
    }
    steps.at(-1)!.decisions.push(decisionOf(choice, heads));
    last = choice;
  }
  steps.at(-1)!.assembled = draft.root!.node;
  return steps;
}

function decisionOf(
  { stage, topic, options, probabilities, taken }: Choice,
  heads: Map<string, string>,
): Decision {
  const alternatives = options.map(({ answer }, option): Alternative => ({
    choice: answer === NONE ? "NIL" : stage === "parent" ? heads.get(answer)! : nameIn(answer),
    score: probabilities[option],
  }));
  const [chosen] = alternatives.splice(taken, 1);
  return {
    question: stage === "features" ? `feature ${topic}` : topic,
    ...chosen,
    runnersUp: alternatives.sort((a, b) => b.score - a.score).slice(0, RUNNERS_UP),
  };
}
