// A translator with learned languages. A sentence takes several paths: through the parser, the mapper and the generator,
// through a plain translator, and through that and then the target language. They make different mistakes, so what they
// agree on is better than any one.
import { take } from "../../grammar/collections.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { FStructure } from "../../languages/fstructure.ts";
import type { Mapper } from "../mapper.ts";
import { restoreTransferModel } from "../models.ts";
import type { Candidate } from "../translator/drafter.ts";
import { keyOf, type PlainToken, textOf } from "../../languages/plain/tokens.ts";
import type { PlainPassage } from "../plain/passage.ts";
import { type PlainModel, PlainTranslator, type Scored, type Searched } from "../plain/translator.ts";
import {
  type CombinedLanguages,
  isLearned,
  otherFormsIn,
  sentencesFor,
  treeFor,
  type TreeLanguage,
} from "./languages.ts";
import { COMBINED_KIND, combinedDetails, storedPaths, storedSides } from "./stored.ts";
import { type Ballot, type Counted, vote } from "./voting.ts";
import type { Voting } from "./weights.ts";

/** So many of the mapper's trees, and of the plain translations, are each put into words in so many ways. */
const MOST = { trees: 10, reworded: 4, wordings: 4 };

/** A translation that stood for election. */
export interface Contender {
  /** The translation. */
  text: string;
  /** Which way it came. */
  path: "plain" | "trees" | "reworded";
  /** Its share of all the votes, from 0 to 1. */
  votes: number;
  /** How far it agrees with all the votes, from 0 to 1. The highest wins, unless a close one reads better. */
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
export function isCombined(model: { kind: string }): model is CombinedModel {
  return model.kind === COMBINED_KIND;
}

type TreeBallot = Ballot & { trees?: CombinedPassage["trees"] };

class CombinedTranslator extends PlainTranslator implements CombinedModel {
  override readonly kind = COMBINED_KIND;
  override readonly stored: StoredModel;
  readonly sides: { source?: TreeLanguage; target?: TreeLanguage };
  readonly treeMapper?: Mapper;
  readonly #weights: Voting;

  constructor(stored: StoredModel) {
    const { plain, mapper } = storedPaths(stored);
    super(plain);
    this.stored = stored;
    const { source } = this.sides = storedSides(stored);
    this.treeMapper = mapper && restoreTransferModel(mapper).mapper;
    this.#weights = combinedDetails(stored).voting;
    this.otherForms = isLearned(source) ? otherFormsIn(source) : undefined;
  }

  override trace(text: string): CombinedPassage[] {
    return super.trace(text) as CombinedPassage[];
  }

  protected override *candidatesOf(scanned: PlainToken[], searched: Searched): Iterable<Required<Candidate>> {
    // However many are asked for, the same ones vote, so the best stays the same.
    const ranked = [
      ...this.written({ ...searched, translations: searched.translations.slice(0, searched.voters) }),
    ];
    const [first] = ranked;
    const { target } = this.sides;
    const ballots: TreeBallot[] = [
      ...ranked.map(({ text, score }) => ({
        text,
        path: "plain" as const,
        score: this.#weights.phrases * score,
      })),
      ...this.#generated(scanned, searched, ranked),
    ];
    const counted = vote(
      ballots,
      this.#weights,
      this.targetAnalyser.scanner,
      isLearned(target) ? (text) => target.fluencyOf(text) : undefined,
    );
    let least = first.confidence;
    for (const { text, agreement } of distinct(counted)) {
      const confidence = least = Math.min(least, first.confidence * (agreement / counted[0].agreement || 1));
      const trace = (): CombinedPassage => ({
        ...first.trace(),
        text,
        plainText: first.text,
        trees: ballots.find(({ trees }) => trees)?.trees,
        contenders: counted.map(({ text, path, votes, agreement }) => ({ text, path, votes, agreement })),
      });
      const fault = ranked.find((own) => own.text === text)?.fault ??
        (() => searched.faultOf(this.targetAnalyser.analyse(text)));
      yield { text, confidence, fault, trace };
    }
  }

  /** The translations that the target language writes: for the mapper's trees, and for those of plain translations. */
  #generated(scanned: PlainToken[], read: Searched, ranked: readonly Scored[]): TreeBallot[] {
    const [{ source: from, target: to }, mapper, weights] = [this.sides, this.treeMapper, this.#weights];
    // A parser would take a placeholder for a word, and a generator might inflect it.
    if (!to || scanned.some(({ kind }) => kind === "placeholder")) return [];
    // Marks at the ends that the pairs never had stay where they are, as on the plain path.
    const inner = (tokens: PlainToken[]) => tokens.slice(read.before, tokens.length - read.after);
    const scan = (text: string) => this.targetAnalyser.scanner.scan(text);
    const words = inner(scanned);
    const inPlace = (text: string) =>
      textOf(
        scanned.toSpliced(read.before, words.length, {
          ...words[0],
          text,
          joinsRight: words.at(-1)!.joinsRight,
        }),
      );
    // Names and numbers must come through as often as on the plain path, which sees to that.
    const kept = read.sentence.filter(({ treatment }) => treatment === "kept").map(({ token }) => token.key);
    const keptIn = (text: string) => kept.length > 0 ? countsIn(scan(text), kept) : "";
    const wanted = keptIn(textOf(inner(scan(ranked[0].text))));
    const written = (tree: FStructure, rank: number, path: Ballot["path"], before: number): Ballot[] =>
      sentencesFor(to, tree, rank, MOST.wordings)
        .filter(({ text }) => keptIn(text) === wanted)
        .map(({ text, score }) => ({ text: inPlace(text), path, score: before + weights.generator * score }));

    const reworded = ranked.slice(0, isLearned(to) ? MOST.reworded : 0).flatMap(({ text, score }) => {
      const tree = treeFor(to, textOf(inner(scan(text))));
      return "failure" in tree ? [] : written(tree, 0, "reworded", weights.phrases * score);
    });
    const source = from && treeFor(from, textOf(words));
    if (!source || "failure" in source || !mapper) return reworded;
    const trees = mapper.scoredCandidates?.(source) ?? [{ structure: mapper.map(source), logProbability: 0 }];
    const mapped = [...take(trees, MOST.trees)].flatMap(({ structure: target, logProbability }, rank) =>
      written(target, rank, "trees", weights.mapper * logProbability)
        .map((ballot) => ({ ...ballot, trees: { source, target, text: ballot.text } }))
    );
    return [...mapped, ...reworded];
  }
}

/** How often each of `keys` stands among some tokens, with or without an ending. */
function countsIn(tokens: readonly PlainToken[], keys: readonly string[]): string {
  return keys.map((own) =>
    tokens.filter(({ key }) => key.startsWith(own) && !/^\p{N}/u.test(key.slice(own.length))).length
  ).join();
}

/** Those that differ from all before them in more than their capitals. */
function distinct(counted: readonly Counted<Ballot>[]): Counted<Ballot>[] {
  const seen = new Set<string>();
  return counted.filter(({ text }) => !seen.has(keyOf(text)) && seen.add(keyOf(text)));
}
