// Teach the translator a word that neither its grammars nor its mapper know. Each grammar is told only how the word
// inflects in its own language. That one translates the other, the mapper learns from a few sentences.
//
//   deno run -A examples/new_word.ts
import {
  conferenceModel,
  english,
  extendTransferModel,
  german,
  parsePairTable,
  type TransferModel,
  translate,
} from "../mod.ts";

const languages = {
  source: english("noun bicycle"),
  target: german("noun Fahrrad neut plural=Fahrräder"),
};

const lesson = parsePairTable(
  `english,german
I need a bicycle.,Ich brauche ein Fahrrad.
Where is the bicycle?,Wo ist das Fahrrad?
We have no bicycles.,Wir haben keine Fahrräder.`,
  languages,
);

// None of these is in the lesson. The last shows that the old words are still there.
const SENTENCES = [
  "Do you have a bicycle?",
  "The bicycle is expensive.",
  "Please send me the bicycles.",
  "I would like to register for the conference.",
];

function show(title: string, model: TransferModel): void {
  console.log(title);
  for (const sentence of SENTENCES) {
    const { text, warnings } = translate(model, sentence);
    console.log(`  ${sentence}\n    ${text || warnings.join("; ")}`);
  }
}

const model = await conferenceModel();
show("Before:", model);
show("After:", await extendTransferModel(model, lesson));
