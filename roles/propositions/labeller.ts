// From words to propositions. Each decision is the mean of two opinions, which err in different places: one from the parser's
// states, and one from its tree.
import * as v from "npm:valibot@1.6.0";
import type { ParsedSentence, ParsedWord } from "../../languages/formats/parsed_sentence.ts";
import { Boundaries } from "../../languages/learned/analysis/boundaries.ts";
import { Parser, type Reading } from "../../languages/learned/analysis/parser.ts";
import { Contractions } from "../../languages/learned/contractions.ts";
import { Letters } from "../../languages/learned/letters.ts";
import { Lexicon } from "../../languages/learned/lexicon.ts";
import { type Parts, Texts, type Treebank } from "../../languages/learned/parts.ts";
import { Vocabulary } from "../../nets/vocabulary.ts";
import { commonestFirst, countEach } from "../../text/counting.ts";
import { PropositionLayers } from "./layers.ts";
import { type Argument, labelledTrees, type Proposition } from "./proposition.ts";
import { Senses } from "./senses.ts";
import { LEAST_CHANCE, TreeRoles } from "./tree_roles.ts";
import { type TreeView, viewOf } from "./tree_view.ts";

/** An argument is given from this probability on. F1 gains from any whose probability is above half of F1. */
const LEAST_CONFIDENCE = 1 / 3;
/** The factor on the parser's scores that makes its probabilities fit new text. */
const SHARPNESS = 0.8;
/** A role counts as one that a frame has once, if it came twice in less than this share of the frames that had it. */
const MOST_REPEATED = 0.03;
/** Below this probability, the states alone rule a predicate out. */
const NEGLIGIBLE = 0.002;

/** A sentence as the labeller reads it. */
export interface Labelled {
  words: ParsedWord[];
  /** The parser's state at each word. */
  states: Float32Array[];
  /** The propositions of the predicates that it finds, or of those at the `given` places. */
  propositions(given?: readonly number[]): Proposition[];
}

/** The stages of a proposition network, which are learned or loaded together. */
export class Labeller {
  readonly lexicon: Lexicon;
  readonly boundaries: Boundaries;
  readonly contractions: Contractions;
  readonly #roles: Vocabulary;
  readonly #single: Set<string>;
  readonly #layers: PropositionLayers;
  readonly #parser: Parser;
  readonly #senses: Senses;
  readonly #treeRoles: TreeRoles;

  constructor(parts: Parts, { hidden, rate }: { hidden: number; rate: number }) {
    const letters = new Letters(parts);
    const views = new WeakMap<ParsedSentence, TreeView>();
    const view = (tree: ParsedSentence) =>
      views.get(tree) ?? views.set(tree, viewOf(tree.words, letters)).get(tree)!;
    this.lexicon = new Lexicon(parts, letters);
    this.boundaries = new Boundaries(parts, letters);
    this.contractions = new Contractions(parts, letters);
    this.#roles = new Vocabulary(
      parts.table(
        "roles",
        v.pipe(Texts, v.nonEmpty()),
        (treebank) => commonestFirst(rolesOfFrames(treebank).flat()),
      ),
    );
    this.#single = new Set(parts.table("roles.single", Texts, singleRoles));
    const layers = this.#layers = new PropositionLayers(parts.parameters, hidden, this.#roles);
    this.#parser = new Parser(parts, this.lexicon, { hidden, rate, sideLoss: layers.loss.bind(layers) });
    this.#senses = new Senses(parts, this.lexicon, view);
    this.#treeRoles = new TreeRoles(parts, this.#roles, view);
  }

  /** Reads sentences of one word or more. What it gives lasts until it reads again. */
  read(sentences: readonly (readonly string[])[]): Labelled[] {
    return this.#parser.read(sentences).map((reading) => this.#label(reading));
  }

  #label(reading: Reading): Labelled {
    const { words, tape, states } = reading;
    const tree = viewOf(words, this.lexicon.letters);
    const opinion = this.#layers.read(tape, states);
    const byPaths = this.#treeRoles.reader(tree, this.#parser.attachments(reading, LEAST_CHANCE, SHARPNESS));
    const found = () =>
      words.flatMap((_, at) => {
        const chance = opinion.predicate(at);
        if (chance < NEGLIGIBLE) return [];
        const confidence = (this.#senses.predicate(tree, at) + chance) / 2;
        return confidence > 0.5 ? { at, confidence } : [];
      });
    const complete = ({ at, confidence }: { at: number; confidence: number }): Proposition => {
      const sense = this.#senses.sense(tree, at);
      const ofTree = byPaths(at, sense);
      const places = [...words.keys()].filter((word) =>
        opinion.argument(at, word) + Math.max(...ofTree.get(word) ?? [0]) > 2 * LEAST_CONFIDENCE
      );
      const candidates = opinion.roles(places.map(() => at), places).flatMap((ofStates, pair) => {
        const word = places[pair];
        const [isArgument, ofPaths] = [opinion.argument(at, word), ofTree.get(word)];
        return this.#roles.items.flatMap((role, index) => {
          const chance = confidence * (isArgument * ofStates[index] + Math.min(1, ofPaths?.[index] ?? 0)) / 2;
          return chance > LEAST_CONFIDENCE ? { at: word, role, confidence: chance } : [];
        });
      });
      return { at, sense, confidence, args: this.#compatible(candidates) };
    };
    return {
      words,
      states: words.map((_, at) => states.value.row(at)),
      propositions: (given) => (given?.map((at) => ({ at, confidence: 1 })) ?? found()).map(complete),
    };
  }

  /** The surest first: a word has one role in a frame, and a frame has a role twice only if the corpus's frames do. */
  #compatible(candidates: Required<Argument>[]): Argument[] {
    const chosen: Argument[] = [];
    for (const one of candidates.sort((a, b) => b.confidence - a.confidence)) {
      const clashes = ({ at, role }: Argument) =>
        at === one.at || role === one.role && this.#single.has(role);
      if (!chosen.some(clashes)) chosen.push(one);
    }
    return chosen.sort((a, b) => a.at - b.at);
  }
}

function rolesOfFrames(treebank: Treebank): string[][] {
  return labelledTrees(treebank).flatMap(({ propositions }) =>
    propositions.map(({ args }) => args.map(({ role }) => role))
  );
}

function singleRoles(treebank: Treebank): string[] {
  const uses = rolesOfFrames(treebank).flatMap((roles) => [...countEach(roles)]);
  const repeated = countEach(uses.filter(([, count]) => count > 1).map(([role]) => role));
  return [...countEach(uses.map(([role]) => role))]
    .filter(([role, frames]) => (repeated.get(role) ?? 0) < MOST_REPEATED * frames).map(([role]) => role)
    .sort();
}
