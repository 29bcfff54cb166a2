// After St. John and McClelland's sentence gestalt model (1990). The network reads a sentence word by word into one
// pattern, the gestalt, and learns to answer questions about the event from that alone. It comes to undo the passive,
// to pick the right sense of "bat", and to fill in what the sentence never said. Look at how it changes its mind.
//
//   deno run -A examples/sentence_gestalt.ts [SEED]
import { beside, createNetwork, dense, heatMapSvg, lstm, Random, select, trainNetwork } from "../mod.ts";

const seed = Number(Deno.args[0] ?? 1);

const ROLES = ["Agent", "Action", "Theme", "Instrument"];
const PEOPLE = ["teacher", "driver", "girl", "boy"];
// What happens in this world: an action, what it is done to, and with what. Both kinds of bat have the same word.
const DEEDS = [
  ["served", "soup", "spoon"],
  ["served", "steak", "fork"],
  ["cut", "steak", "knife"],
  ["dropped", "soup", "hands"],
  ["swung", "bat(club)", "hands"],
  ["caught", "bat(animal)", "net"],
  ["caught", "ball", "hands"],
  ...PEOPLE.flatMap((person) => [["pushed", person, "hands"], ["fed", person, "spoon"]]),
];
const events = PEOPLE.flatMap((agent) =>
  DEEDS.filter(([, theme]) => theme !== agent).map((deed) => [agent, ...deed])
);

// Each event can be told in the active or the passive, with or without its instrument.
const stories = events.flatMap((event) => {
  const [agent, action, theme, instrument] = event.map((concept) => concept.replace(/\(.*/, ""));
  return [`${agent} ${action} ${theme}`, `${theme} was ${action} by ${agent}`]
    .flatMap((sentence) => [sentence, `${sentence} with ${instrument}`])
    .map((sentence) => ({ sentence, event }));
});
const words = [...new Set(stories.flatMap(({ sentence }) => sentence.split(" ")))];
const concepts = [...new Set(events.flat())];

// The question goes round the gestalt, so that the gestalt must hold the answers to all questions at once.
const network = createNetwork({
  inputs: [...words, ...ROLES],
  layers: [
    beside([select(words), lstm(24, { name: "gestalt" })], select(ROLES)),
    dense(32, { activation: "tanh" }),
    dense(concepts, { activation: "softmax" }),
  ],
  seed,
});
const inputsFor = (sentence: string, role: string) => sentence.split(" ").map((word) => [word, role]);
const answers = (sentence: string, role: string) => network.runSequence(inputsFor(sentence, role));
const understand = (sentence: string) =>
  ROLES.map((role) => network.strongest(answers(sentence, role).at(-1)!));

// It never hears the sentences that are shown below, nor a tenth of the others. It is asked after every word.
const SHOWN = ["girl was pushed by boy", "driver swung bat", "driver caught bat", "teacher served soup"];
const random = new Random(seed);
const unheard = stories.filter(({ sentence }) => SHOWN.includes(sentence) || random.uniform() < 0.1);
const patterns = stories.filter((story) => !unheard.includes(story)).flatMap(({ sentence, event }) =>
  ROLES.map((role, at) => inputsFor(sentence, role).map((input) => ({ input, target: event[at] })))
);
await trainNetwork(network, patterns, { epochs: 36, optimiser: "adam", rate: 0.015, batch: 16 });

const right = unheard.filter(({ sentence, event }) => `${understand(sentence)}` === `${event}`);
console.log(`${right.length} of ${unheard.length} new sentences are understood in full. Among them:`);
for (const sentence of SHOWN) {
  console.log(
    `  ${sentence}: ${understand(sentence).map((concept, at) => `${ROLES[at]}=${concept}`).join(" ")}`,
  );
}

const WATCHED = [["Agent", "girl"], ["Agent", "boy"], ["Theme", "girl"], ["Action", "pushed"], [
  "Instrument",
  "hands",
]];
const beliefs = WATCHED.map(([role, concept]) =>
  answers(SHOWN[0], role).map((output) => output[concepts.indexOf(concept)])
);
const labels = { rows: WATCHED.map((pair) => pair.join(" = ")), columns: SHOWN[0].split(" "), full: 1 };
const picture = await heatMapSvg(beliefs, { title: "What it believes after each word", ...labels });
Deno.writeTextFileSync("sentence_gestalt.svg", picture);
console.log("Wrote sentence_gestalt.svg");
