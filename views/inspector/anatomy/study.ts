// The study's Model 1 and Model 2 (its Figure 1), and whatever lies between them.
import type { StoredModel } from "../../../nets/stored_model.ts";
import { readDetails } from "../../../roles/study/details.ts";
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

/** Describes a stored study network. */
export function studyAnatomy(stored: StoredModel): RoleAnatomy {
  const { net, details: { settings, words: keys, pairs, salt } } = readDetails(stored);
  const words = salt === undefined ? keys : numbered("word", keys.length);
  const { hidden, direct, splitState, decay } = settings;
  const outputs = pairs.map((pair) => pair.join("="));
  const weightsOf = (name: string, title: string, rows: Units, columns: Units): Weights[] => {
    const matrix = stored.tensors.get(`${name}.weights`);
    return matrix ? [{ title, matrix, rows, columns }] : [];
  };
  const fromWords = [
    ...weightsOf("wordToHidden", "Words to hidden units", ["From word", words], ["To hidden unit"]),
    ...weightsOf("wordToOutput", "Words straight to outputs", ["From word", words], ["To output", outputs]),
  ];
  const weights = [
    ...fromWords,
    ...weightsOf("stateToHidden", "State to hidden units", ["To hidden unit"], [
      "From state unit",
      [...numbered("hidden", hidden), ...splitState ? [] : outputs, "bias"],
    ]),
    ...weightsOf("hiddenToOutput", `Hidden units${splitState ? " and output state" : ""} to outputs`, [
      "To output",
      outputs,
    ], [
      "From unit",
      [...numbered("hidden", hidden), ...splitState ? outputs : [], "bias"],
    ]),
  ];
  const only = (condition: boolean, name: string) => condition ? [name] : [];
  const layers: Layer[] = [
    { name: "Input", size: several(words.length, "word"), at: [0, 0] },
    {
      name: "Hidden",
      size: several(hidden),
      at: [1, 1],
      learnsFrom: ["Input", "Hidden state", ...only(!splitState, "Output state")],
    },
    {
      name: "Output",
      size: several(pairs.length, "role/filler"),
      at: [0, 2],
      learnsFrom: ["Hidden", ...only(direct, "Input"), ...only(splitState, "Output state")],
    },
    { name: "Hidden state", size: several(hidden), at: [2, 0], copies: ["Hidden"] },
    { name: "Output state", size: several(pairs.length), at: [2, 2], copies: ["Output"] },
  ];
  const about =
    "One input unit is on at a time: the current word's. Each output unit stands for a role with its filler. " +
    `Before the next word, each state unit keeps ${decay} of its activation and adds that of the unit it follows. ` +
    "That is the network's only memory.";
  return {
    title: net === "srn"
      ? "Model 1, the simple recurrent network"
      : "Model 2, the modified recurrent network",
    loss: "RMS error",
    networks: [{ name: "The network", about, layers, weights, size: sizeOf(weights) }],
    ...wordsOfKeys(keys, salt),
    vectorOf: (word) => fromWords.flatMap(({ matrix }) => [...matrix.row(word)]),
  };
}
