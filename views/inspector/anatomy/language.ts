// The networks of a learned language, and those of a proposition network, which has the same parser.
import * as v from "npm:valibot@1.6.0";
import { storedDetails, type StoredModel } from "../../../nets/stored_model.ts";
import { Details } from "../../../languages/learned/language.ts";
import { StoredLexicon } from "../../../languages/learned/lexicon.ts";
import type { Layer } from "../../charts/diagram.ts";
import { type Network, type RoleAnatomy, several, sizeOf, type Units, type Weights } from "./anatomy.ts";

const PARSER =
  "Each word is the sum of the vectors of its input features: its spelling, and what the treebank says of it. Two layers " +
  "of LSTMs read the words from both ends. From their states come a word's part of speech and features, a score for each " +
  "possible head, and its relation to that head. The best tree over those scores is the parse.";

/** The small networks, each with its name and what it decides. */
const CLASSIFIERS = [
  ["tokenizer", "The tokenizer", "where a token or a sentence ends"],
  ["expander", "The expander", "which words a contraction stands for"],
  ["lemmatiser", "The lemmatiser", "how to respell a form as its lemma"],
  ["orderer", "The orderer", "which of a word and its dependents comes next"],
  ["inflector", "The inflector", "how to respell a lemma as a form"],
  ["joiner", "The joiner", "what stands between two words"],
  ["predicates", "The finder of predicates", "whether a word of the tree is a predicate"],
  ["senses", "The chooser of senses", "which sense a predicate has"],
  ["paths", "The reader of paths", "which role, if any, lies at the end of a path through the tree"],
];

const PARSER_MATRICES = new Map([
  ["pretrained.weights", "Pretrained vector to word"],
  ["tagging.weights", "Word and states to tagging layer"],
  ["upos.weights", "Tagging layer to part of speech"],
  ["tags", "Tagging layer to features"],
  ["arcs.child.weights", "States to the word as a dependent"],
  ["arcs.parent.weights", "States to the word as a head"],
  ["arcs.wanted.weights", "Dependent to the head that it seeks"],
  ["arcs.distance.weights", "Dependent to the distance of its head"],
  ["relation.child.weights", "Dependent's states to relation layer"],
  ["relation.parent.weights", "Head's states to relation layer"],
  ["relation.output.weights", "Relation layer to relations"],
  ["predicates.weights", "States to being a predicate"],
  ["arguments.child.weights", "States to the word as a predicate"],
  ["arguments.parent.weights", "States to the word as an argument"],
  ["arguments.wanted.weights", "Predicate to the arguments that it seeks"],
  ["arguments.distance.weights", "Predicate to the distance of its arguments"],
  ["role.child.weights", "Argument's states to role layer"],
  ["role.parent.weights", "Predicate's states to role layer"],
  ["role.output.weights", "Role layer to roles"],
  ...[1, 2].flatMap((layer) =>
    ["forward", "backward"].flatMap((way): [string, string][] => [
      [`${way}s${layer}.input.weights`, `Into the ${way} LSTM of layer ${layer}`],
      [`${way}s${layer}.recurrent`, `The ${way} LSTM of layer ${layer} to itself`],
    ])
  ),
]);

/** What a stored language has counted. */
export const Tables = v.object({ tables: v.looseObject({ lexicon: StoredLexicon }) });

/** Describes a stored language. Its words are those that the parser has a vector for, the commonest first. */
export function languageAnatomy(stored: StoredModel): RoleAnatomy {
  const { hidden } = storedDetails(stored, Details).settings;
  const { tables } = storedDetails(stored, Tables);
  const listOf = (name: string) => (tables[name] ?? []) as string[];
  const tensorsOf = (part: string) =>
    [...stored.tensors].filter(([name]) => name.startsWith(`${part}.`)).map(([name, matrix]) => ({
      name: name.slice(part.length + 1),
      matrix,
    }));
  const inputWeights = (part: string): Weights => ({
    title: "Input features to their vectors",
    matrix: stored.tensors.get(`${part}.inputs`)!,
    rows: ["From input feature", listOf(`${part}.inputs`)],
    columns: ["To unit"],
  });

  const rowsOf = (name: string): Units =>
    name === "relation.output.weights"
      ? ["To relation", listOf("parser.relations")]
      : name === "role.output.weights"
      ? ["To role", listOf("roles")]
      : ["To unit"];
  const parser: Network = {
    name: "The parser",
    about: PARSER,
    layers: parserLayers(listOf("parser.inputs").length, hidden),
    weights: [
      inputWeights("parser"),
      ...tensorsOf("parser").filter(({ name }) => PARSER_MATRICES.has(name)).map((
        { name, matrix },
      ): Weights => (
        { title: PARSER_MATRICES.get(name)!, matrix, rows: rowsOf(name), columns: ["From unit"] }
      )),
    ],
    size: sizeOf(tensorsOf("parser")),
  };
  // A language without contractions, say, has nothing for one of them to learn.
  const others = CLASSIFIERS.filter(([part]) => stored.tensors.get(`${part}.inputs`)?.rows).map(
    ([part, name, decides]): Network => {
      const inputs = inputWeights(part);
      return {
        name,
        about: `It sums the vectors of its input features, and from them decides ${decides}.`,
        layers: [
          { name: "Input features", size: several(inputs.matrix.rows), at: [1, 0] },
          {
            name: "Hidden",
            size: several(inputs.matrix.columns),
            at: [1, 1],
            learnsFrom: ["Input features"],
          },
          { name: "Choice", size: "a score for each", at: [1, 2], learnsFrom: ["Hidden"] },
        ],
        weights: [inputs],
        size: sizeOf(tensorsOf(part)),
      };
    },
  );
  const counts = new Map(
    tables.lexicon.entries.toReversed().map(([form, , , count]) => [`word ${form.toLowerCase()}`, count]),
  );
  const own = listOf("parser.inputs").flatMap((input, row) =>
    input.startsWith("word ") ? { input, row, count: counts.get(input) ?? 0 } : []
  ).sort((a, b) => b.count - a.count);
  return {
    title: "A learned language",
    loss: "The parser's loss for each word",
    networks: [parser, ...others],
    words: own.map(({ input }) => input.slice("word ".length)),
    vectorOf: (index) => parser.weights[0].matrix.row(own[index].row),
  };
}

/** Describes a stored proposition network. */
export function propositionAnatomy(stored: StoredModel): RoleAnatomy {
  const anatomy = languageAnatomy(stored);
  const [parser, ...others] = anatomy.networks;
  const layers: Layer[] = [
    ...parser.layers,
    { name: "Propositions", size: "predicates and roles", at: [3, 3], learnsFrom: ["LSTM states"] },
  ];
  const about =
    `${PARSER} The same states say which words are predicates, and which role each word has for them. ` +
    "The answer is the mean of that and of what the small networks read off the tree.";
  return { ...anatomy, title: "A proposition network", networks: [{ ...parser, about, layers }, ...others] };
}

function parserLayers(inputs: number, units: number): Layer[] {
  return [
    { name: "Input features", size: several(inputs), at: [0, 0] },
    { name: "Word", size: several(units), at: [0, 1], learnsFrom: ["Input features"] },
    { name: "LSTM states", size: `2 layers of ${several(2 * units)}`, at: [1.3, 1], learnsFrom: ["Word"] },
    { name: "Tagging", size: several(units), at: [0, 2], learnsFrom: ["Word", "LSTM states"] },
    { name: "Tag", size: "and features", at: [0, 3], learnsFrom: ["Tagging"] },
    { name: "Head", size: "a score for each", at: [1, 3], learnsFrom: ["LSTM states"] },
    { name: "Relation", size: "to that head", at: [2, 3], learnsFrom: ["LSTM states"], copies: ["Head"] },
  ];
}
