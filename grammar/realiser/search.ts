// Chart generation from the top down. Each goal is worked on once, however many rules wait for it, so left
// recursion ends; and the cheapest item is always taken next, so sentences come out in order.
import TinyQueue from "npm:tinyqueue@3.0.0";
import { InputError } from "../../text/input_error.ts";
import { conclude, mayMeet, unified } from "../advance.ts";
import type { Cell } from "../features/cell.ts";
import { GraphMap } from "../features/graph_map.ts";
import { featuresOf, Graph, Kind, SLASH, structureTerm, Term, TYPE } from "../features/term.ts";
import { goalOf } from "../generator/goal.ts";
import { type Phrase, wordsKey } from "../generator/sentence.ts";
import { type Budget, STORING_STEPS } from "../limits.ts";
import type { Nonterminal, Rule } from "../rule.ts";
import type { Candidates } from "./candidates.ts";
import { forEachTying } from "./coherence.ts";
import { closeStructures, repeats } from "./completeness.ts";
import { ingredientTests, type PhraseTest } from "./ingredients.ts";
import { type Input, PART } from "./input.ts";
import type { RuleIndex } from "./rule_index.ts";

/** Deep enough for a structure that a slash category or a list of arguments points at. */
const GOAL_LEVELS = 4;

// A chart's records are no literals, for the reason that `termsOf` gives in cell.ts.
const NONE: readonly never[] = [];

class Goal {
  readonly phrases: Phrase[] = NONE.slice();
  /** The items that need it. */
  readonly waiting: Item[] = NONE.slice();
  /** For each graph that its items have reached, the wordings that were kept. */
  readonly kept = new GraphMap<string[]>();
}

/** A rule at work for a goal. Once no daughter is left, it is a phrase. */
class Item implements Phrase {
  /** While it waits, the root of its graph that does. */
  place = 0;
  words: readonly string[] = NONE;

  constructor(
    readonly goal: Goal,
    readonly rule: Rule,
    /** The mother, then the daughters still to be made, whose positions in the rule are `left`. */
    readonly graph: Graph,
    readonly left: readonly number[],
    /** By position, the words of the daughters made so far. */
    readonly made: readonly (readonly string[])[],
    readonly cost: number,
    readonly length: number,
    readonly order: number,
  ) {}
}

/** The chart for one input. */
export class Search {
  /** Every phrase that was made. */
  readonly phrases: Phrase[] = NONE.slice();
  readonly #goals = new GraphMap<Goal>();
  readonly #agenda = new TinyQueue<Item>(
    [],
    (a, b) => a.cost - b.cost || a.length - b.length || a.order - b.order,
  );
  readonly #tests: PhraseTest[];
  readonly #top: Goal;
  #items = 0;

  /** Of phrases that differ only in their words, the cheapest `breadth` are kept. */
  constructor(
    private readonly index: RuleIndex,
    private readonly input: Input,
    private readonly candidates: Candidates,
    private readonly breadth: number,
    private readonly budget: Budget,
  ) {
    this.#tests = ingredientTests(index.grammar, input);
    const start = index.grammar.nonterminals.get(input.category);
    if (!start) throw new InputError(`the grammar has no category ${input.category}`);
    const wanted = structureTerm([...featuresOf(input.root.term!), [TYPE, new Term(Kind.Atom, start.name)]]);
    this.#top = this.#goal(start, new Graph([wanted]));
  }

  /** The next cheapest phrase for the first goal. It is coherent, but may not be complete. */
  next(): Phrase | undefined {
    for (let item = this.#agenda.pop(); item; item = this.#agenda.pop()) {
      if (!this.#keep(item)) continue;
      if (item.left.length > 0) {
        this.#await(item);
        continue;
      }
      item.words = wordsOf(item);
      this.phrases.push(item);
      item.goal.phrases.push(item);
      for (const waiter of item.goal.waiting) this.#combine(waiter, item);
      if (item.goal === this.#top) return item;
    }
  }

  /** Records an item's wording, unless it repeats one or its like already have `breadth` cheaper ones. */
  #keep(item: Item): boolean {
    const { goal, graph, rule, left } = item;
    // Finished phrases are alike whatever their rules; other items only at the same point of one rule.
    const use = left.reduce((sum, position) => sum * 31 + position + 1, left.length > 0 ? rule.id + 1 : 0);
    const wordings = goal.kept.obtain(graph, use, () => []);
    if (wordings.length === this.breadth) return false;
    const wording = this.breadth === 1 ? "" : wordingOf(item);
    if (wordings.includes(wording)) return false;
    wordings.push(wording);
    return true;
  }

  #goal(category: Nonterminal, graph: Graph): Goal {
    let isNew = false;
    const goal = this.#goals.obtain(graph, 0, () => {
      isNew = true;
      return new Goal();
    });
    if (!isNew) return goal;
    for (const rule of this.candidates.rulesFor(category, graph.root())) {
      if (mayMeet(rule.graph, 0, graph)) this.#begin(rule, goal, graph);
      else this.budget.spend(2);
    }
    return goal;
  }

  #begin(rule: Rule, goal: Goal, wanted: Graph): void {
    this.#tie(() => unified(rule.graph, 0, wanted), (cells) => {
      const { made, left } = this.index.outlineOf(rule);
      this.#offer(goal, rule, cells, left, made, rule.cost, made.length - left.length);
    });
  }

  #await(item: Item): void {
    const place = item.place = this.#choosePlace(item);
    const category = item.rule.daughters[item.left[place - 1]] as Nonterminal;
    const goal = this.#goal(category, this.#goalFor(item.graph, place));
    goal.waiting.push(item);
    for (const phrase of goal.phrases) this.#combine(item, phrase);
  }

  /**
   * A daughter that holds some of the input is asked for by that alone, and by the features that choose words:
   * it is cheaper to make its few variants once than to have a goal for each context.
   */
  #goalFor(state: Graph, place: number): Graph {
    const daughter = state.root(place);
    const isCoarse = holdsInput(state, place);
    return goalOf(state, place, GOAL_LEVELS, (structure, key, value) => {
      if (key === SLASH || key === PART) return true;
      if (isTied(state, structure)) return false;
      return !isCoarse || structure !== daughter || key === TYPE || key === this.index.carrier ||
        isTied(state, value) || this.index.selectors.has(key);
    });
  }

  /** Daughters that hold some of the input go first, and of those the words, which constrain the others. */
  #choosePlace({ graph, rule, left }: Item): number {
    if (left.length === 1) return 1;
    let best = 0;
    for (let place = 1; place <= left.length; place++) {
      if (!holdsInput(graph, place)) continue;
      if (this.index.lexical.has(rule.daughters[left[place - 1]] as Nonterminal)) return place;
      best ||= place;
    }
    return best || 1;
  }

  #combine(item: Item, phrase: Phrase): void {
    const { place } = item;
    // Most attempts end here, before any closure is made.
    if (!mayMeet(item.graph, place, phrase.graph)) this.budget.spend(2);
    else if (!repeats(this.index, item.graph, place, phrase.graph)) this.#take(item, phrase);
  }

  #take({ goal, rule, graph, left, made, cost, length, place }: Item, phrase: Phrase): void {
    this.#tie(() => unified(graph, place, phrase.graph), (cells) => {
      const daughter = cells[place];
      for (let at = place + 1; at < cells.length; at++) cells[at - 1] = cells[at];
      cells.pop();
      if (!closeStructures(this.input, this.index, daughter, cells)) return;
      const rest = left.filter((_, at) => at !== place - 1), words = made.slice();
      words[left[place - 1]] = phrase.words;
      this.#offer(goal, rule, cells, rest, words, cost + phrase.cost, length + phrase.words.length);
    });
  }

  #tie(make: () => Cell[] | undefined, use: (cells: Cell[]) => void): void {
    const attempt = () => {
      this.budget.spend(2);
      return make();
    };
    forEachTying(this.input, attempt, use);
  }

  #offer(
    goal: Goal,
    rule: Rule,
    cells: Cell[],
    left: readonly number[],
    made: Item["made"],
    cost: number,
    length: number,
  ): void {
    if (left.length === 0 && this.candidates.isHopeless(rule.mother, cells[0].current)) return;
    const graph = conclude(cells);
    this.budget.spend(2 * STORING_STEPS + graph.shared.length + (graph.roots[0].size + length >> 2));
    if (left.length === 0 && !this.#tests.every((test) => test(rule.mother, graph))) return;
    this.#agenda.push(new Item(goal, rule, graph, left, made, cost, length, this.#items++));
  }
}

function isTied(graph: Graph, term: Term): boolean {
  return graph.resolve(term).get(PART) !== undefined;
}

/** Whether a feature of the daughter at `place` is tied to a part of the input. */
function holdsInput(graph: Graph, place: number): boolean {
  return graph.root(place).parts.some((value) => isTied(graph, value));
}

function wordsOf({ made }: Item): readonly string[] {
  if (made.length === 1) return made[0];
  const words: string[] = [];
  for (const own of made) for (const word of own) words.push(word);
  return words;
}

/** While daughters are missing, it matters on which side of them each word stands. */
function wordingOf(item: Item): string {
  const { left, made } = item;
  return left.length > 0 ? made.map(wordsKey).join("\t") : wordsKey(wordsOf(item));
}
