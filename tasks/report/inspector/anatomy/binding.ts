// The binding network.
import { storedDetails, type StoredModel } from "../../../../nets/stored_model.ts";
import { DetailsSchema } from "../../../../roles/binding/details.ts";
import { tagOf } from "../../../../roles/binding/tags.ts";
import type { Layer } from "../../charts/diagram.ts";
import { numbered, type RoleAnatomy, several, sizeOf, type Units, type Weights } from "./anatomy.ts";

const ABOUT =
  "A word's vector is the sum of those of its inputs: the word itself, its spelling, and the known phrases " +
  "that it is in. Two recurrent layers read the vectors, one from each end. Each word then gets a tag, and the tags of " +
  "a sentence are chosen together so that they make whole fillers.";

/** Describes a stored binding network. */
export function bindingAnatomy(stored: StoredModel): RoleAnatomy {
  const { settings, inventory: { words, spellings, roles, labels } } = storedDetails(stored, DetailsSchema);
  const toTags = stored.tensors.get("tags.weights")!;
  const tags = tagLabels(roles);
  const vectors = stored.tensors.get("inputs")!;
  const named = ["unknown word", ...words, ...spellings];
  const inputs: Units = ["From input", [
    ...named,
    ...numbered("phrase or entry cue", vectors.rows - named.length),
  ]];
  const gates: Units = ["To gate: input, forget, output, new"];
  const known = new Map<string, [string, Units, Units]>([
    ["inputs", ["Inputs to word vector", inputs, ["To vector unit"]]],
    ["direct", ["Inputs straight to tags", inputs, ["To tag", tags]]],
    ["tags.weights", ["State to tags", ["To tag", tags], ["From state unit"]]],
    ["tags.transitions", ["From one tag to the next", ["From tag", tags], ["To tag", tags]]],
    ["labels.weights", ["Mean state to Action", ["To label", labels.map((label) => label || "none")], [
      "From state unit",
    ]]],
    ...["forwards", "backwards"].flatMap((way): [string, [string, Units, Units]][] => [
      [`${way}.input.weights`, [`Word vector to LSTM, ${way}`, gates, ["From vector unit"]]],
      [`${way}.recurrent`, [`LSTM to itself, ${way}`, gates, ["From LSTM unit"]]],
    ]),
  ]);
  const learned = [...stored.tensors].filter(([name]) => !name.startsWith("adam.")).map(([name, matrix]) => ({
    name,
    matrix,
  }));
  const place = (name: string) => known.has(name) ? [...known.keys()].indexOf(name) : known.size;
  const weights = learned.filter(({ matrix }) => matrix.rows > 1).sort((a, b) =>
    place(a.name) - place(b.name)
  )
    .map(({ name, matrix }): Weights => {
      const [title, rows, columns] = known.get(name) ?? [name, ["Row"], ["Column"]];
      return { title, matrix, rows, columns };
    });
  const layers: Layer[] = [
    { name: "Inputs", size: several(vectors.rows, "feature"), at: [0, 0] },
    { name: "Word vector", size: several(vectors.columns), at: [1.5, 0], learnsFrom: ["Inputs"] },
    { name: "LSTM forwards", size: several(settings.hidden), at: [1, 1], learnsFrom: ["Word vector"] },
    { name: "LSTM backwards", size: several(settings.hidden), at: [2, 1], learnsFrom: ["Word vector"] },
    {
      name: "State",
      size: several(toTags.columns),
      at: [1.5, 2],
      copies: ["Word vector", "LSTM forwards", "LSTM backwards"],
    },
    {
      name: "Tags (CRF)",
      size: several(tags.length, "tag"),
      at: [0, 3],
      learnsFrom: ["State", ...stored.tensors.has("direct") ? ["Inputs"] : []],
    },
  ];
  if (labels.some(Boolean)) {
    layers.push({ name: "Action", size: several(labels.length, "label"), at: [1, 3], learnsFrom: ["State"] });
  }
  if (stored.tensors.has("filler.roles")) {
    layers.push({ name: "Nesting", size: "pointers, markers", at: [2, 3], learnsFrom: ["State"] });
  }
  return {
    title: "The binding network",
    loss: "Mean loss",
    networks: [{ name: "The network", about: ABOUT, layers, weights, size: sizeOf(learned) }],
    words,
    vectorOf: (word) => vectors.row(1 + word),
  };
}

/** Says for each tag which role it has, and which of a filler's words it marks. */
function tagLabels(roles: readonly string[]): string[] {
  const labels = ["outside"];
  roles.forEach((name, role) => {
    labels[tagOf(role, 0, { start: 0, end: 1 })] = `whole ${name}`;
    ["first", "inner", "last"].forEach((place, at) =>
      labels[tagOf(role, at, { start: 0, end: 3 })] = `${place} ${name}`
    );
  });
  return labels;
}
