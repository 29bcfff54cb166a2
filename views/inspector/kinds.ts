// What depends on the kind of model: its anatomy, its examples, and how it is shown at work.
import type { BuiltNetwork } from "../../nets/builder/network.ts";
import { isDefined } from "../../nets/builder/own_layer.ts";
import { encodePatterns, type Pattern, stepsOf } from "../../nets/builder/patterns.ts";
import type { StoredModel } from "../../nets/stored_model.ts";
import type { LabelledSentence } from "../../roles/frame.ts";
import { modelTokens } from "../../roles/predict.ts";
import type { RoleModel } from "../../roles/role_model.ts";
import { answeredSamples } from "../../roles/samples.ts";
import { InputError } from "../../text/input_error.ts";
import { splitWords, typedWords } from "../../text/words.ts";
import { isCombined } from "../../transfer/combined/translator.ts";
import { FactoredMapper } from "../../transfer/factored/mapper.ts";
import { formatBrackets } from "../../languages/formats/brackets.ts";
import type { NamedPair } from "../../transfer/pairs/pairing.ts";
import { nodesOf, sameStructure } from "../../languages/fstructure.ts";
import type { LearnedLanguage } from "../../languages/learned/language.ts";
import { textOf } from "../../languages/formats/parsed_sentence.ts";
import type { TransferModel } from "../../transfer/models.ts";
import { scan } from "../../languages/plain/tokens.ts";
import { keptPlainPairs } from "../../transfer/plain/learner.ts";
import type { PlainModel } from "../../transfer/plain/translator.ts";
import { plainPart } from "../../transfer/combined/stored.ts";
import { Experiment } from "../experiment.ts";
import type { Content } from "../html.ts";
import type { Model } from "../../models/registry.ts";
import { evenlySpaced } from "../sampling.ts";
import type { Anatomy } from "./anatomy/anatomy.ts";
import { bindingAnatomy } from "./anatomy/binding.ts";
import { builtAnatomy } from "./anatomy/built.ts";
import { combinedAnatomy } from "./anatomy/combined.ts";
import { factoredAnatomy } from "./anatomy/factored.ts";
import { languageAnatomy } from "./anatomy/language.ts";
import { paperAnatomy } from "./anatomy/paper.ts";
import { plainAnatomy } from "./anatomy/plain.ts";
import { studyAnatomy } from "./anatomy/study.ts";
import { isRightAnswer } from "./answers.ts";
import { type Example, type Explorer, type Material, MOST_EXAMPLES, withRoomForWrong } from "./explorer.ts";
import type { InspectOptions } from "./options.ts";
import { networkExplorer } from "./patterns.ts";
import { plainExplorer } from "./phrases.ts";
import { roleExplorer } from "./sentences.ts";
import { mapperExplorer } from "./transfers.ts";
import { languageExplorer, wrongWords } from "./trees.ts";
import { formatInputs } from "./typed_patterns.ts";
import { combinedExplorer } from "./votes.ts";
import { mapperWords, roleWords } from "./words.ts";

/** This many labelled sentences are tried, or pairs with about this many source nodes, in search of wrong answers. */
const SENTENCES_TRIED = 500;
const NODES_TRIED = 2000;
const TREES_TRIED = 200;
/** A larger source structure is passed over unless all are, since its steps alone could fill the page. */
const MOST_NODES = 100;

/** How a model is shown. */
export interface Kind {
  /** What it is called in a message. */
  name: string;
  /** The options that can give it examples. */
  takes: (keyof InspectOptions)[];
  /** Why a page cannot run it, if that is so. */
  obstacle?: string;
  /** The given examples, or else those that the model keeps. */
  material(options: InspectOptions): Material;
  explorer(material: Material): Explorer;
  anatomy(): Anatomy;
  /** Its words in clusters, if it has any. */
  words?(material: Material): Content;
}

/** Each option that gives examples, with what they are called. */
const EXAMPLE_OPTIONS = {
  sentences: "sentences",
  labelled: "sentences",
  pairs: "pairs",
  sentencePairs: "sentences",
  treebank: "sentences",
  patterns: "patterns",
};

/** How to show a model, which was restored from `stored`, or is that of an `experiment` on it. */
export function kindOfModel(model: Model, stored: StoredModel, experiment?: Experiment): Kind {
  if ("mapper" in model) return mapperKind(model);
  if ("translate" in model) return textKind(model);
  if ("generate" in model) return languageKind(model);
  if ("net" in model) return roleKind(model, stored);
  return builtKind((experiment ?? new Experiment(stored)) as Experiment<BuiltNetwork>);
}

/** A kind's material. Throws an `InputError` for examples that it does not take, or an empty list of them. */
export function materialOf(kind: Kind, options: InspectOptions): Material {
  const given = (Object.keys(EXAMPLE_OPTIONS) as (keyof typeof EXAMPLE_OPTIONS)[]).filter((name) =>
    options[name]
  );
  const foreign = given.find((name) => !kind.takes.includes(name));
  if (foreign) throw new InputError(`${kind.name} steps through ${kind.takes.join(" or ")}, not ${foreign}`);
  const material = kind.material(options);
  if (given.length > 0 && material.examples.length === 0) {
    throw new InputError(kind.obstacle ?? `there are no ${EXAMPLE_OPTIONS[given[0]]} to step through`);
  }
  return material;
}

function typedExamples(sentences: readonly string[], hasWords = (text: string) => /\S/.test(text)): Material {
  return { examples: sentences.filter(hasWords).slice(0, MOST_EXAMPLES).map((text) => ({ text })) };
}

function roleKind(model: RoleModel, stored: StoredModel): Kind {
  const anatomy = () => model.net === "binding" ? bindingAnatomy(stored) : studyAnatomy(stored);
  const exampleOf = (words: string[]): Example => ({ text: words.join(" "), words });
  const withoutPlace = ({ words, frame, tagged, entry }: LabelledSentence) => ({
    words,
    frame,
    tagged,
    entry,
  });
  return {
    name: "a role network",
    takes: ["sentences", "labelled"],
    material({ sentences, labelled }) {
      if (labelled) {
        const tried = evenlySpaced(labelled.filter(({ words }) => words.length > 0), SENTENCES_TRIED);
        const isRight = (sentence: LabelledSentence) =>
          isRightAnswer(model.predict(sentence.words), sentence);
        const { chosen, origin } = withRoomForWrong(tried, isRight, "labelled sentences");
        return {
          examples: chosen.map(({ words }) => exampleOf(words)),
          origin,
          known: chosen.map(withoutPlace),
        };
      }
      const known = answeredSamples(stored);
      if (sentences) {
        return { ...typedExamples(sentences, (text) => modelTokens(model, text).length > 0), known };
      }
      const examples = model.samples.map(splitWords).filter(({ length }) => length > 0).map(exampleOf);
      return {
        examples,
        origin: examples.length > 0 ? "The listed sentences are from its training." : "",
        known,
      };
    },
    explorer: (material) => roleExplorer(model, material),
    anatomy,
    words: ({ examples }) =>
      roleWords(anatomy(), examples.map(({ text, words }) => words ?? typedWords(text))),
  };
}

function mapperKind(model: TransferModel): Kind {
  const { mapper, languages, stored } = model;
  return {
    name: "a mapper",
    takes: languages ? ["pairs", "sentences"] : ["pairs"],
    material({ pairs: given, sentences }) {
      if (sentences) return typedExamples(sentences);
      const pairs = given ?? model.pairs();
      if (pairs.length === 0) return { examples: [] };
      const sizeOf = ({ source }: NamedPair) => nodesOf(source).length;
      const small = pairs.filter((pair) => sizeOf(pair) <= MOST_NODES);
      const meanSize = small.reduce((sum, pair) => sum + sizeOf(pair), 0) / small.length;
      const { chosen, origin } = withRoomForWrong(
        small.length > 0 ? evenlySpaced(small, Math.ceil(NODES_TRIED / meanSize)) : pairs.slice(0, 1),
        ({ source, target }) => sameStructure(mapper.map(source), target),
        given ? "given pairs" : "training pairs",
      );
      const examples = chosen.map(({ source, target, sourceText, targetText }) => ({
        text: sourceText ?? formatBrackets(source, { abbreviated: true }),
        pair: { source, target },
        reference: targetText,
      }));
      return { examples, origin };
    },
    explorer: () => mapperExplorer(model),
    anatomy: () => mapper instanceof FactoredMapper ? factoredAnatomy(mapper) : paperAnatomy(stored),
    words: ({ examples }) =>
      mapperWords(mapper, stored.exported ? examples.flatMap(({ pair }) => pair ?? []) : model.pairs()),
  };
}

function textKind(model: PlainModel): Kind {
  const stored = plainPart(model.stored);
  const anatomy = () => isCombined(model) ? combinedAnatomy(model) : plainAnatomy(stored);
  return {
    name: isCombined(model) ? "a combined translator" : "a plain translator",
    takes: ["sentences", "sentencePairs"],
    material({ sentences, sentencePairs }) {
      if (sentences) return typedExamples(sentences);
      const pairs = (sentencePairs ?? keptPlainPairs(stored)).filter(({ source }) => source.trim());
      return {
        examples: evenlySpaced(pairs, MOST_EXAMPLES).map(({ source, target }) => ({
          text: source,
          reference: target,
        })),
        origin: sentencePairs || pairs.length === 0
          ? ""
          : "The listed sentences are from its training, so they come out better than new ones will.",
      };
    },
    explorer: () => isCombined(model) ? combinedExplorer(model) : plainExplorer(model),
    anatomy,
    words: ({ examples }) =>
      roleWords(plainAnatomy(stored), examples.map(({ text }) => scan(text).map(({ key }) => key))),
  };
}

function languageKind(language: LearnedLanguage): Kind {
  const anatomy = () => languageAnatomy(language.stored);
  return {
    name: "a learned language",
    takes: ["sentences", "treebank"],
    material({ sentences = [], treebank }) {
      if (!treebank) return typedExamples(sentences);
      const { chosen, origin } = withRoomForWrong(
        evenlySpaced(treebank, TREES_TRIED),
        (tree) => wrongWords(language.parse(tree), tree).length === 0,
        "sentences",
      );
      return {
        examples: chosen.map(({ tokens, words }) => ({ text: textOf({ tokens }), tree: { tokens, words } })),
        origin,
      };
    },
    explorer: () => languageExplorer(language),
    anatomy,
    words: ({ examples }) => roleWords(anatomy(), examples.map(({ text }) => typedWords(text))),
  };
}

function builtKind(experiment: Experiment<BuiltNetwork>): Kind {
  const network = experiment.model;
  const own = network.assembly.groups.flatMap(({ layer }) => layer?.type === "own" ? layer.definition : []);
  const exampleOf = (given: readonly Pattern[]): Example => {
    // A typed array would not come through JSON as a list.
    const plain = <Value>(value: Value) =>
      ArrayBuffer.isView(value) ? Array.from(value as never) as Value : value;
    const steps = given.map(({ input, target, name }) => ({
      input: plain(input),
      target: plain(target),
      name,
    }));
    const names = steps.flatMap(({ name }) => name ?? []);
    return { text: names.join(" ") || formatInputs(network, steps.map(({ input }) => input)), steps };
  };
  return {
    name: "a network of one's own",
    takes: ["sentences", "patterns"],
    obstacle: own[0] && `the code of its layer "${own[0]}" is not in its file`,
    material({ sentences, patterns }) {
      if (!own.every(isDefined)) return { examples: [] };
      if (sentences) return typedExamples(sentences);
      if (patterns?.length) encodePatterns(patterns, network.inputs, network.outputs);
      const sequences = evenlySpaced(patterns?.map(stepsOf) ?? network.details.samples, MOST_EXAMPLES);
      return {
        examples: sequences.map(exampleOf),
        origin: patterns || sequences.length === 0 ? "" : "The listed patterns are from its training.",
      };
    },
    explorer: (material) => networkExplorer(experiment, material),
    anatomy: () => builtAnatomy(network),
  };
}
