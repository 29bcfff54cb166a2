// Stores a small model of every sort in today's format, whole and exported, with its answers. It is run once, when a
// format is released:
//
//   deno run -A tests/support/store_models.ts [FOLDER] [--overwrite]
import { parseArgs } from "node:util";
import { existsSync } from "node:fs";
import { textOf } from "../../languages/formats/parsed_sentence.ts";
import * as library from "../../mod.ts";
import { FORMAT_VERSION } from "../../nets/codec.ts";
import { toyTreebanks } from "../languages/learned/toy.ts";
import { toyFile } from "../roles/propositions/toy.ts";
import { answersOf } from "./answers.ts";
import { projectPath } from "./program.ts";

/** A model's name, the model, and the sentences whose answers are recorded. */
type Entry = [name: string, model: library.Model, sentences: string[]];

/** Role networks do not keep their corpora, so these are stored beside them. */
const CORPORA = ["roles.tsv", "nlu.yml"];
const EARLIER = projectPath("tests/fixtures/models/v2");

async function* roleNetworks(): AsyncGenerator<Entry> {
  const [animals, requests] = CORPORA.map((name) => library.readRoleCorpus(`${EARLIER}/${name}`));
  const sentences = ["the dog chased the cat", "The cat saw the waitress.", "A zebra saw the cat!"];
  for (const net of ["srn", "modified", "binding"] as const) {
    yield [net, await library.trainRoleModel(animals, { net, hidden: 8, epochs: 30 }), sentences];
  }
  yield ["assistant", await library.trainRoleModel(requests, { hidden: 8, epochs: 20 }), [
    "fly me to NYC tomorrow!",
    "I need a flight from Paris to Cape Town",
    "hello there 👋",
  ]];
  const propositions = library.parseRoleCorpus(toyFile(40));
  yield ["propositions", await library.trainRoleModel(propositions, { hidden: 8, epochs: 12, rate: 0.02 }), [
    "The editor promised to send the parcel on Friday.",
    "The zebra won't thank the poet who stole the kettle.",
  ]];
}

async function* translators(): AsyncGenerator<Entry> {
  const [source, target] = ["spanish", "swedish"].map((name) =>
    library.loadLanguage(projectPath(`examples/grammars/${name}.fcfg`))
  );
  const corpus = library.readPairTable(`${EARLIER}/pairs.tsv`, { source, target });
  const sentences = ["El hombre duerme.", "Un perro durmió.", "Una niña grande duerme."];
  for (const net of ["paper", "factored"] as const) {
    yield [net, await library.trainTransferModel(corpus, { net, hidden: 8, epochs: 60 }), sentences];
  }
  const pairs = library.readSentencePairs([`${EARLIER}/pairs.tsv`]);
  const plain = await library.trainPlainModel(pairs, { hidden: 6, epochs: 10 });
  yield ["plain", plain, sentences];
  const correction = { source: "¡Hola, señor García!", target: "Hej, herr García!" };
  yield ["corrected-plain", library.extendPlainModel(plain, [correction]), [correction.source, ...sentences]];
}

async function* learnedLanguages(): AsyncGenerator<Entry> {
  const treebanks = toyTreebanks(40);
  const settings = { hidden: 6, epochs: 6, rate: 0.02 };
  const source = await library.trainLanguage(treebanks.source, settings);
  const target = await library.trainLanguage(treebanks.target, settings);
  const sentences = ["The king sees the goats.", "The sailors help the small zebra."];
  yield ["language", source, sentences];
  const pairs = treebanks.source.slice(0, 15)
    .map((sentence, at) => ({ source: textOf(sentence), target: textOf(treebanks.target[at]) }));
  yield ["combined", await library.trainCombinedModel(pairs, { source, target }, settings), sentences];
}

async function* builtNetworks(): AsyncGenerator<Entry> {
  const words = ["the", "waitress", "sleeps"];
  const network = library.createNetwork({ inputs: words, layers: [library.elman(4), library.dense(words)] });
  const sequence = words.map((input, at) => ({ input, target: words[(at + 1) % words.length] }));
  await library.trainNetwork(network, [sequence], { epochs: 30 });
  yield ["network", network, ["the waitress sleeps", "sleeps the"]];
}

const { values: { overwrite }, positionals } = parseArgs({
  args: Deno.args,
  options: { overwrite: { type: "boolean" } },
  allowPositionals: true,
});
const [folder = projectPath(`tests/fixtures/models/v${FORMAT_VERSION}`)] = positionals;
if (existsSync(folder) && !overwrite) {
  console.error(`${folder} exists. If its format has not been released, replace it with --overwrite.`);
  Deno.exit(1);
}

const files = new Map<string, Uint8Array>(
  CORPORA.map((name) => [name, Deno.readFileSync(`${EARLIER}/${name}`)]),
);
const answers: Record<string, object[]> = {};
const missing = new Set(Object.values(library.KINDS).flatMap(({ names }) => names));
for (const entries of [roleNetworks, translators, learnedLanguages, builtNetworks]) {
  for await (const [name, model, sentences] of entries()) {
    missing.delete(model.kind);
    const forms = { [name]: library.modelBytes(model), [`exported-${name}`]: library.exportModel(model) };
    for (const [form, bytes] of Object.entries(forms)) {
      files.set(`${form}.safetensors`, bytes);
      answers[form] = answersOf(library, await library.loadModel(bytes), sentences);
    }
  }
}
if (missing.size > 0) throw new Error(`this script makes no model of the kinds ${[...missing].join(", ")}`);

Deno.mkdirSync(folder, { recursive: true });
for (const [name, bytes] of files) Deno.writeFileSync(`${folder}/${name}`, bytes);
Deno.writeTextFileSync(`${folder}/answers.json`, JSON.stringify(answers) + "\n");
