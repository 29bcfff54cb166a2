// The binding network.
import { Matrix } from "../../../blas/matrix.ts";
import { argmax } from "../../../nets/layers/softmax.ts";
import { NO_EVIDENCE } from "../../../nets/margin_classifier.ts";
import { storedDetails, type StoredModel, VECTORS } from "../../../nets/stored_model.ts";
import { DetailsSchema } from "../../../roles/binding/details.ts";
import { inputNames } from "../../../roles/binding/inputs.ts";
import { countTags, tagPartNames } from "../../../roles/binding/tags.ts";
import { DIRECT, DirectPath } from "../../../roles/intents/direct_path.ts";
import type { Layer } from "../../charts/diagram.ts";
import {
  numbered,
  type RoleAnatomy,
  several,
  sizeOf,
  type Units,
  type Weights,
  wordsOfKeys,
} from "./anatomy.ts";

const ABOUT =
  "A word's vector is the sum of those of its inputs: the word itself, its spelling, and the known phrases " +
  "that it is in. Two recurrent layers read the vectors, one from each end. Each word then gets a tag, and the tags of " +
  "a sentence are chosen together so that they make whole fillers.";

const ABOUT_DIRECT =
  "The Action also has a direct path from the sentence's words, their letters and their pairs.";
const TELLING_WORDS = 60;

/** Describes a stored binding network. */
export function bindingAnatomy(stored: StoredModel): RoleAnatomy {
  const { settings, inventory, intents, salt } = storedDetails(stored, DetailsSchema);
  const { words, roles, labels } = inventory;
  const [vectors, toTags] = ["inputs", "tags.parts"].map((name) => stored.tensors.get(name)!);
  const learned = [...stored.tensors].filter(([name]) =>
    !name.startsWith("adam.") && !name.startsWith(DIRECT) && !name.startsWith(VECTORS)
  );
  const layers: Layer[] = [
    { name: "Inputs", size: several(vectors.rows, "feature"), at: [1, 0] },
    { name: "Word vector", size: several(vectors.columns), at: [1, 1], learnsFrom: ["Inputs"] },
    { name: "LSTM forwards", size: several(settings.hidden), at: [0.2, 2], learnsFrom: ["Word vector"] },
    { name: "LSTM backwards", size: several(settings.hidden), at: [1.8, 2], learnsFrom: ["Word vector"] },
    {
      name: "State",
      size: several(toTags.columns),
      at: [1, 3],
      copies: ["Word vector", "LSTM forwards", "LSTM backwards"],
    },
    { name: "Tags (CRF)", size: several(countTags(roles.length), "tag"), at: [1, 4], learnsFrom: ["State"] },
  ];
  const direct = intents && DirectPath.restore(stored, intents.classes.length);
  if (direct) {
    const learnsFrom = intents.several ? ["N-grams"] : ["N-grams", "State"];
    layers.push(
      { name: "N-grams", size: several(direct.index.hashes.length, "feature"), at: [0, 3] },
      { name: "Action", size: several(intents.classes.length, "label"), at: [0, 4], learnsFrom },
    );
  } else if (labels.some(Boolean)) {
    layers.push({ name: "Action", size: several(labels.length, "label"), at: [0, 4], learnsFrom: ["State"] });
  }
  if (stored.tensors.has("filler.roles")) {
    layers.push({ name: "Nesting", size: "pointers, markers", at: [2, 4], learnsFrom: ["State"] });
  }
  const weights = describeWeights(
    learned,
    salt === undefined ? inventory : {
      ...inventory,
      words: numbered("word", words.length),
      spellings: numbered("spelling", inventory.spellings.length),
    },
  );
  if (direct && salt === undefined) weights.push(directWeights(direct, intents.classes, words));
  const size = sizeOf(learned.map(([, matrix]) => ({ matrix }))) +
    (direct?.classifier.weights.values.length ?? 0);
  return {
    title: "The binding network",
    loss: "Mean loss",
    networks: [{
      name: "The network",
      about: direct ? `${ABOUT} ${ABOUT_DIRECT}` : ABOUT,
      layers,
      weights,
      size,
    }],
    ...wordsOfKeys(words, salt),
    vectorOf: (word) => vectors.row(1 + word),
  };
}

/** The path has too many features to draw, so this is the part of it that starts from the most telling words. */
function directWeights({ index, classifier }: DirectPath, classes: string[], words: string[]): Weights {
  const rows = words.map((word) => {
    const input = { features: [Math.max(0, index.featureOf(word))], values: [1] };
    const weights = classifier.scores(input).subarray(0, classes.length).map((score) =>
      input.features[0] > 0 ? score - NO_EVIDENCE : 0
    );
    return { word, weights, best: argmax(weights) };
  }).sort((a, b) => b.weights[b.best] - a.weights[a.best]).slice(0, TELLING_WORDS).sort((a, b) =>
    a.best - b.best
  );
  const matrix = new Matrix(rows.length, classes.length);
  rows.forEach(({ weights }, row) => matrix.row(row).set(weights));
  return {
    title: "The most telling words to Action",
    matrix,
    rows: ["From word", rows.map(({ word }) => word)],
    columns: ["To label", classes.map((label) => label || "none")],
  };
}

/** The matrices in the order in which they are explained. A single row, such as a bias, is left out. */
function describeWeights(
  tensors: [name: string, matrix: Matrix][],
  inventory: Parameters<typeof inputNames>[0],
): Weights[] {
  const parts = tagPartNames(inventory.roles);
  const tags = parts.slice(0, countTags(inventory.roles.length));
  const labels = inventory.labels.map((label) => label || "none");
  const gates: Units = ["To gate: input, forget, output, new"];
  const state: Units = ["From state unit"];
  const known = new Map<string, [title: string, rows: Units, columns: Units]>([
    ["inputs", ["Inputs to word vector", ["From input", inputNames(inventory)], ["To vector unit"]]],
    ["pretrained.weights", ["Pretrained vector to word vector", ["To vector unit"], ["From component"]]],
    ["tags.parts", ["State to tags", ["To tag, or all of a place or role", parts], state]],
    ["tags.transitions", ["From one tag to the next", ["From tag", tags], ["To tag", tags]]],
    ["labels.weights", ["Mean state to Action", ["To label", labels], state]],
  ]);
  for (const way of ["forwards", "backwards"]) {
    known.set(`${way}.input.weights`, [`Word vector to LSTM, ${way}`, gates, ["From vector unit"]]);
    known.set(`${way}.recurrent`, [`LSTM to itself, ${way}`, gates, ["From LSTM unit"]]);
  }
  const place = (name: string) => known.has(name) ? [...known.keys()].indexOf(name) : known.size;
  return tensors.filter(([, matrix]) => matrix.rows > 1)
    .sort(([a], [b]) => place(a) - place(b))
    .map(([name, matrix]) => {
      const [title, rows, columns] = known.get(name) ?? [name, ["Row"], ["Column"]];
      return { title, matrix, rows, columns };
    });
}
