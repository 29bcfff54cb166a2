// Draws sentences at random.
import { meet } from "../advance.ts";
import type { Graph } from "../features/term.ts";
import { type Grammar, indexed } from "../grammar.ts";
import { Budget, MOST_WORDS, withinStack, WorkLimitError } from "../limits.ts";
import type { Nonterminal, Rule } from "../rule.ts";
import { goalOf } from "./goal.ts";
import { type GenerateOptions, type Phrase, type Sentence, sentenceOf } from "./sentence.ts";
import { begin, expand, GOAL_LEVELS } from "./top_down.ts";

/** A sample may have this many levels, and this many words more than the shortest, unless none is so small. */
const USUAL_SIZE = 20;
/** A draw that has gone wrong early is better begun again than mended, so each gets few steps at first. */
const FIRST_STEPS = 5000;

/** Endless independent samples, or none if there is no sentence. `random` gives numbers from 0 up to 1. */
export function* samples(
  grammar: Grammar,
  random: () => number,
  options: GenerateOptions = {},
): Generator<Sentence> {
  const { startNonterminal: start, startCategory: { graph: startGraph } } = indexed(grammar);
  if (start.shortest > MOST_WORDS) return;
  const total = new Budget(options.workLimit);

  function draw(size: number, budget: Budget): Phrase | undefined {
    function* phrases(category: Nonterminal, goal: Graph, room: number, depth: number): Generator<Phrase> {
      if (depth === 0) return;
      const { rules } = category;
      for (const rule of (rules[0]?.probability === undefined ? shuffled : byProbability)(rules, random)) {
        const state = begin(rule, goal, budget);
        if (state) {
          yield* expand(state, room, (part, goal, room) => phrases(part, goal, room, depth - 1), budget);
        }
      }
    }
    for (const phrase of phrases(start, goalOf(startGraph, 0, GOAL_LEVELS), start.shortest + size, size)) {
      if (meet(startGraph, 0, phrase.graph)) return phrase;
    }
  }

  let size = USUAL_SIZE;
  let steps = FIRST_STEPS;
  while (size < MOST_WORDS) {
    total.spend(Math.min(steps, total.limit));
    let phrase: Phrase | undefined;
    try {
      phrase = withinStack(() => draw(size, new Budget(steps)));
    } catch (error) {
      if (!(error instanceof WorkLimitError)) throw error;
      steps = Math.ceil(steps * 1.05);
      continue;
    }
    if (!phrase) size *= 2;
    else {
      total.renew();
      steps = FIRST_STEPS;
      yield sentenceOf(phrase);
    }
  }
}

/** Rules in random order, drawn as they are needed. One of cost c keeps its turn with probability e^-c. */
function* shuffled(rules: readonly Rule[], random: () => number): Generator<Rule> {
  const left = [...rules];
  const putOff: Rule[] = [];
  while (left.length > 0) {
    const at = Math.floor(random() * left.length);
    const rule = left[at];
    left[at] = left[left.length - 1];
    left.pop();
    if (rule.cost === 0 || random() < Math.exp(-rule.cost)) yield rule;
    else putOff.push(rule);
  }
  yield* putOff;
}

/** Rules in random order, each drawn by its probability among those that are left. */
function* byProbability(rules: readonly Rule[], random: () => number): Generator<Rule> {
  for (const left = [...rules]; left.length > 0;) {
    let point = random() * left.reduce((sum, { probability }) => sum + probability!, 0);
    yield* left.splice(left.findIndex(({ probability }) => (point -= probability!) < 0), 1);
  }
}
