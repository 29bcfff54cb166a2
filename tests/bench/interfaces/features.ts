// What tests/bench/interfaces.ts times.
import { join } from "node:path";
import { createNetwork, dense, modelBytes, Random } from "../../../mod.ts";
import { projectPath } from "../../support/program.ts";
import { column, linesIn, measureDeepstruct, textsOfTreebank } from "../measure.ts";

/** One thing that users wait for. */
export interface Feature {
  name: string;
  /** The commands that make its model. How well that is trained hardly matters here. */
  preparation?: string[][];
  model: string;
  /** Its inputs, and how some of them become a `file` if not a line each. */
  lines: string[];
  file?: string;
  write?(lines: string[]): string;
  /** The command, to which the file is added. */
  command?: string[];
  /** The body of an async function of `lib`, the model's `bytes`, and the file's `text` and `lines`. */
  script: string;
  usesValues?: boolean;
  /** The options of `serve`, and what is asked of it. */
  serving?: string[];
  requests?(lines: string[], text: string): [path: string, body: BodyInit][];
}

const exported = (model: string, ...training: string[]) => [
  [...training, "--out", `whole-${model}`],
  ["export", `whole-${model}`, "--out", model],
];

const predicting = (model: string) => ({
  model,
  command: ["roles", "predict", model],
  script: "lib.predictAllRoles(await lib.loadModel(bytes), lines);",
  requests: (lines: string[]) =>
    lines.map((text): [string, string] => ["/model/parse", JSON.stringify({ text })]),
});

const translating = (model: string) => ({
  model,
  command: ["translate", "--model", model],
  script: "const model = await lib.loadModel(bytes); for (const line of lines) lib.translate(model, line);",
  serving: ["--languages", "en,xx"],
  requests: (lines: string[]) =>
    lines.map((
      q,
    ): [string, BodyInit] => ["/translate", new URLSearchParams({ q, source: "auto", target: "xx" })]),
});

/** The features, with the public corpora in the folder `data`. Writes what they need to `cwd`. */
export async function featuresOn(data: string, cwd: string): Promise<Feature[]> {
  const distinct = (lines: string[]) => [...new Set(lines)];
  const banking = distinct(linesIn(join(data, "nlupp/train.jsonl")).map((line) => JSON.parse(line).text));
  const news = textsOfTreebank(join(data, "ud-pud/en_pud-ud-test.conllu"));
  const flights = distinct(column(linesIn(join(data, "ud-atis/train.tsv")), 0));
  const conference = column(linesIn(projectPath("data/conference/dev.tsv")).slice(1), 1);
  const [english, turkish] = ["en", "tr"].map((code) => join(data, `ud-atis/${code}_atis-ud-dev.conllu`));
  const grammar = join(data, "fcfg/german.fcfg");
  const generated = await measureDeepstruct(["generate", grammar, "--limit", "1000"], { cwd });
  const random = new Random(1);
  Deno.copyFileSync(grammar, join(cwd, "grammar.fcfg"));
  Deno.writeFileSync(
    join(cwd, "own"),
    modelBytes(createNetwork({ inputs: 105, layers: [dense(100), dense(61)] })),
  );
  return [{
    name: "An assistant",
    preparation: exported("assistant", "roles", "train", join(data, "rasa/nlu.yml")),
    lines: banking,
    ...predicting("assistant"),
  }, {
    name: "An assistant, with values",
    lines: banking,
    ...predicting("assistant"),
    command: ["roles", "predict", "assistant", "--format", "json", "--values", "en"],
    usesValues: true,
    serving: ["--values", "en"],
    script: `const withValues = await valueReader("en");
      for (const answer of lib.predictAllRoles(await lib.loadModel(bytes), lines)) withValues(answer, new Date());`,
  }, {
    name: "Propositions",
    preparation: exported("roles", "roles", "train", join(data, "propbank/en-train.conllu"), "--epochs", "3"),
    lines: news,
    ...predicting("roles"),
  }, {
    name: "A plain translator",
    preparation: exported("plain", "transfer", "train", join(data, "ud-atis/dev.tsv")),
    lines: flights,
    ...translating("plain"),
  }, {
    name: "A plain translator's JSON catalogue",
    lines: flights,
    ...translating("plain"),
    file: "en.json",
    write: (lines) => JSON.stringify({ ...lines }, null, 2),
    script: `lib.translateDocument(await lib.loadModel(bytes), text, { file: "en.json" });`,
    requests(_, text) {
      const form = new FormData();
      form.set("file", new File([text], "en.json"));
      form.set("source", "auto");
      form.set("target", "xx");
      return [["/translate_file", form]];
    },
  }, {
    name: "The bundled translator",
    preparation: exported("bundled", "transfer", "train"),
    lines: conference,
    ...translating("bundled"),
  }, {
    name: "A treebank's parser",
    preparation: exported("en", "language", "train", english, "--epochs", "8"),
    model: "en",
    lines: flights,
    command: ["language", "parse", "en"],
    script: "const model = await lib.loadModel(bytes); for (const line of lines) model.parse(line);",
  }, {
    name: "A treebank's combined translator",
    preparation: [
      ["language", "train", turkish, "--epochs", "8", "--out", "tr"],
      ...exported(
        "combined",
        "transfer",
        "train",
        english,
        turkish,
        "--source-language",
        "whole-en",
        "--target-language",
        "tr",
      ),
    ],
    lines: flights.slice(0, 300),
    ...translating("combined"),
  }, {
    name: "A feature grammar",
    model: "grammar.fcfg",
    lines: column(generated.stdout.trim().split("\n"), 0),
    command: ["parse", "grammar.fcfg"],
    script: `const grammar = lib.readGrammar(new TextDecoder().decode(bytes));
      for (const line of lines) [...lib.parse(grammar, line.split(" ")).trees()].map((tree) => lib.formatTree(tree));`,
  }, {
    name: "A network of your own",
    model: "own",
    lines: Array.from({ length: 1000 }, () => Array.from({ length: 105 }, () => random.below(2)).join(" ")),
    script: `const network = await lib.loadModel(bytes);
      for (const line of lines) network.run(line.split(" ").map(Number));`,
  }];
}
