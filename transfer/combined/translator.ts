// A translator with learned languages. A sentence takes two paths: through the parser, the mapper and the generator, and
// through a plain translator. They make different mistakes, so what they agree on is better than either.
import { take } from "../../grammar/collections.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { FStructure } from "../fstructure.ts";
import type { Mapper } from "../mapper.ts";
import { restoreTransferModel } from "../models.ts";
import { textOf } from "../plain/language/sentences.ts";
import { keyOf, type PlainToken } from "../plain/language/tokens.ts";
import { VOTERS } from "../plain/mapper.ts";
import type { PlainPassage } from "../plain/passage.ts";
import { type PlainModel, PlainTranslator, type Translated } from "../plain/translator.ts";
import {
  type CombinedLanguages,
  isLearned,
  orFailure,
  otherFormsIn,
  sentencesFor,
  treeFor,
  type TreeLanguage,
} from "./languages.ts";
import { combinedDetails, storedPaths, storedSides } from "./stored.ts";
import { type Ballot, type Counted, vote, type Voting } from "./voting.ts";

/** So many of the mapper's trees are each put into words in so many ways. */
const MOST = { trees: 10, wordings: 4 };

/** A translation that stood for election. */
export interface Contender {
  /** The translation. */
  text: string;
  /** Which way it came. */
  path: "plain" | "trees";
  /** Its share of all the votes, from 0 to 1. */
  votes: number;
  /** How far it agrees with all the votes, from 0 to 1. The highest wins. */
  agreement: number;
}

/** One sentence on its way through a combined translator. `source` and `steps` are those of its plain path. */
export interface CombinedPassage extends PlainPassage {
  /** The plain translator's own choice. */
  plainText: string;
  /** The sentence's tree, the mapper's best tree for it and that in words, unless it did not go through trees. */
  trees?: { source: FStructure; target: FStructure; text: string };
  /** All the translations, the winner first. */
  contenders: Contender[];
}

/** A translator that was learned from sentence pairs with the help of treebanks. Use it through `translate`. */
export interface CombinedModel extends PlainModel {
  /** Its languages. */
  readonly sides: CombinedLanguages;
  /** What carries its trees over. It has none if a side is plain. */
  readonly treeMapper?: Mapper;
  /** What each sentence of a text goes through. */
  trace(text: string): CombinedPassage[];
}

/** The translator in a stored model. Throws a `ModelError` if the model is of another kind, or damaged. */
export function restoreCombinedModel(stored: StoredModel): CombinedModel {
  return new CombinedTranslator(stored);
}

/** Whether a model is a combined translator. */
export function isCombined(model: object): model is CombinedModel {
  return "sides" in model;
}

type TreeBallot = Ballot & { trees?: CombinedPassage["trees"] };

class CombinedTranslator extends PlainTranslator implements CombinedModel {
  override readonly stored: StoredModel;
  readonly sides: { source?: TreeLanguage; target?: TreeLanguage };
  readonly treeMapper?: Mapper;
  readonly #weights: Voting;
  readonly #otherForms?: (key: string) => string[];

  constructor(stored: StoredModel) {
    const { plain, mapper } = storedPaths(stored);
    super(plain);
    this.stored = stored;
    const { source } = this.sides = storedSides(stored);
    this.treeMapper = mapper && restoreTransferModel(mapper).mapper;
    this.#weights = combinedDetails(stored).voting;
    this.#otherForms = isLearned(source) ? otherFormsIn(source) : undefined;
  }

  override trace(text: string): CombinedPassage[] {
    return super.trace(text) as CombinedPassage[];
  }

  protected override translateSentence(scanned: PlainToken[], best: number): Translated {
    // However many are asked for, the same ones vote, so the best stays the same.
    const plain = super.translateSentence(scanned, 1, { most: VOTERS, otherForms: this.#otherForms });
    const [first] = plain.ranked;
    const throughTrees = this.#throughTrees(scanned, plain);
    const ballots: TreeBallot[] = [
      ...plain.ranked.map(({ text, score }) => ({
        text,
        path: "plain" as const,
        score: this.#weights.plain * score,
      })),
      ...throughTrees,
    ];
    const { target } = this.sides;
    const counted = vote(ballots, this.#weights, (text) => {
      const fluency = isLearned(target) ? orFailure(() => target.fluencyOf(text)) : undefined;
      return fluency && "failure" in fluency ? undefined : fluency;
    });
    const ranked = distinct(counted).slice(0, best).map(({ text, agreement }) => (
      { text, confidence: first.confidence * (agreement / counted[0].agreement || 1), score: 0 }
    ));
    const passage = (): CombinedPassage => ({
      ...plain.passage(),
      text: ranked[0].text,
      plainText: first.text,
      trees: throughTrees[0]?.trees,
      contenders: counted.map(({ text, path, votes, agreement }) => ({ text, path, votes, agreement })),
    });
    return { ...plain, ranked, passage };
  }

  #throughTrees(scanned: PlainToken[], { read }: Translated): TreeBallot[] {
    const { sides: { source: from, target: to }, treeMapper: mapper } = this;
    // A parser would cut a placeholder up, and a generator might move a word across a tag.
    if (!read || !from || !to || !mapper || scanned.some(({ kind }) => kind === "placeholder")) return [];
    // Marks at the ends that the pairs never had stay where they are, as on the plain path.
    const inner = scanned.slice(read.before, scanned.length - read.after);
    const inPlace = (text: string) =>
      textOf(
        scanned.toSpliced(read.before, inner.length, {
          ...inner[0],
          text,
          joinsRight: inner.at(-1)!.joinsRight,
        }),
      );
    const kept = read.sentence.filter(({ treatment }) => treatment === "kept").map(({ token }) => token.key);
    const source = treeFor(from, textOf(inner));
    if ("failure" in source) return [];
    const trees = mapper.scoredCandidates?.(source) ?? [{ structure: mapper.map(source), logProbability: 0 }];
    return [...take(trees, MOST.trees)].flatMap(({ structure: target, logProbability }, rank) =>
      sentencesFor(to, target, rank, MOST.wordings)
        .filter(({ text }) => kept.every((key) => keyOf(text).includes(key)))
        .map(({ text, score }): TreeBallot => ({
          text: inPlace(text),
          path: "trees",
          score: this.#weights.mapper * logProbability + this.#weights.generator * score,
          trees: { source, target, text: inPlace(text) },
        }))
    );
  }
}

/** Those that differ from all before them in more than their capitals. */
function distinct(counted: readonly Counted<Ballot>[]): Counted<Ballot>[] {
  const seen = new Set<string>();
  return counted.filter(({ text }) => !seen.has(keyOf(text)) && seen.add(keyOf(text)));
}
