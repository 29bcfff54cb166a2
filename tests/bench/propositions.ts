// The proposition network on Universal Propositions beside CRFsuite, and the two networks on each other's corpora.
import { join, resolve } from "node:path";
import { loadRoleModel } from "../../host/model_files.ts";
import { readRoleCorpus } from "../../host/role_corpus.ts";
import { bareWord, textOf } from "../../languages/formats/parsed_sentence.ts";
import { trainRoleModel } from "../../models/kinds/roles.ts";
import { layOut } from "../../roles/binding/layout.ts";
import { isUnlabelled } from "../../roles/formats/propositions.ts";
import { ACTION, type Frame, type LabelledSentence } from "../../roles/frame.ts";
import { frameOf, type Proposition, propositionsOf } from "../../roles/propositions/proposition.ts";
import { scorePropositions } from "../../roles/propositions/scores.ts";
import { scoreRoles } from "../../roles/scoring.ts";
import { formatTable } from "../../tasks/terminal.ts";
import { inFolder, projectPath } from "../support/program.ts";
import { type Benchmark, measure, measureDeepstruct, printMeasurements, PYTHON } from "./measure.ts";
import { STRUCTURAL_CASES } from "./slots.ts";

type Corpus = readonly LabelledSentence[];

/** The test sentences are predicted so many times over, so that starting up counts for little. */
const REPEATS = 10;
/** The passes over COGS, after which the proposition network makes next to no error on sentences like those. */
const COGS_EPOCHS = 3;

const paths = (data: string) => ["en-train", "en-dev"].map((name) => join(data, `propbank/${name}.conllu`));

/** The F1 of predicates and of arguments. */
function scores(found: Proposition[][], test: Corpus): string[] {
  const predictions = found.map((own, at) => ({ frame: frameOf(test[at].tree!.words, own), unknown: [] }));
  const { predicates, arguments: args } = scorePropositions(predictions, test).found;
  return [predicates.f1.toFixed(1), args.f1.toFixed(1)];
}

function ownNetwork(data: string, vectors?: string) {
  const [training, dev] = paths(data);
  const test = readRoleCorpus(dev);
  const text = test.map(({ tree }) => `${textOf(tree!)}\n`).join("").repeat(REPEATS);
  const words = REPEATS * test.flatMap(({ words }) => words).length;
  return inFolder({ text }, async (cwd) => {
    const roles = (...args: string[]) => measureDeepstruct(["roles", ...args], { cwd });
    const trained = await roles("train", training, "--out", "m", ...vectors ? ["--vectors", vectors] : []);
    const predicted = await roles("predict", "m", "text", "--format", "json");
    printMeasurements([
      ["train", trained, `${(Deno.statSync(join(cwd, "m")).size / 1e6).toFixed(1)} MB`],
      [`predict ${words} words from text`, predicted, `${Math.round(words / predicted.seconds)} a second`],
    ]);
    const { found, given } = scoreRoles(loadRoleModel(join(cwd, "m")), test).propositions!;
    const figures = [found.predicates, found.arguments, given.arguments, given.senses, given.semantic];
    console.log(formatTable([
      ["predicates", "arguments", "given predicates: arguments", "senses", "both"],
      figures.map(({ f1 }) => f1.toFixed(1)),
    ]));
  });
}

function crfsuite(data: string) {
  const [training, test] = paths(data).map((path) => readRoleCorpus(path));
  const json = (corpus: Corpus) =>
    JSON.stringify(corpus.map(({ words, tree, frame }) => (
      { words, tags: tree!.words.map(({ upos }) => upos), propositions: propositionsOf(frame) }
    )));
  const files = { training: json(training.filter((one) => !isUnlabelled(one))), test: json(test) };
  return inFolder(files, async (cwd) => {
    const run = await measure(PYTHON, [projectPath("tests/bench/crf_propositions.py"), "training", "test"], {
      cwd,
    });
    printMeasurements([[
      "CRFsuite",
      run,
      `predicates and arguments: ${scores(JSON.parse(run.stdout), test).join(", ")}`,
    ]]);
  });
}

/** The binding network is given each argument's head word as its filler. */
async function bindingOnPropositions(data: string) {
  const [training, test] = paths(data).map((path) => readRoleCorpus(path));
  const heads = (frame: Frame, words: string[]): Frame =>
    frame.map(({ role, head, frame }) => ({
      role,
      filler: words[head!],
      span: { start: head!, end: head! + 1 },
      ...frame && { frame: heads(frame, words) },
    }));
  const model = await trainRoleModel(
    training.filter((one) => !isUnlabelled(one)).map(({ words, frame }) => ({
      words,
      frame: heads(frame, words),
      tagged: true,
    })),
    { recombine: false },
  );
  const found = test.map(({ words }) => {
    const { frame } = model.predict(words);
    const actions = frame.filter(({ role }) => role === ACTION);
    return actions.map(({ span, frame: own = [] }) => {
      const args = actions.length > 1 ? own : frame.filter(({ role }) => role !== ACTION);
      const roles = new Map(args.map(({ span, role }) => [span!.start, role]));
      return { at: span!.start, sense: "", args: [...roles].map(([at, role]) => ({ at, role })) };
    });
  });
  console.log(`The binding network, predicates and arguments: ${scores(found, test).join(", ")}`);
}

/** A logical form as a tree with propositions. A word that fills no role hangs on the next that does, or the last. */
function withTree(sentence: LabelledSentence): LabelledSentence {
  const { fillers } = layOut(sentence);
  const propositions = fillers.flatMap(({ start, borrowed }, index): Proposition[] => {
    const args = [...fillers.flatMap(({ head, role }, at) => head === index ? { at, role } : []), ...borrowed]
      .map(({ at, role }) => ({ at: fillers[at].start, role })).sort((a, b) => a.at - b.at);
    return args.length > 0 ? [{ at: start, sense: "any", args }] : [];
  });
  const words = sentence.words.map((form, at) => {
    const { start, head, role } = fillers.find(({ start }) => start >= at) ?? fillers.at(-1)!;
    const word = { ...bareWord(form), lemma: form.toLowerCase() };
    if (start !== at) return { ...word, upos: "X", head: start + 1, relation: "dep" };
    return {
      ...word,
      upos: "FILLER",
      head: (fillers[head]?.start ?? -1) + 1,
      relation: head < 0 ? "root" : role,
    };
  });
  const tokens = words.map(({ form }) => ({ form, words: 1, spaceAfter: true }));
  return { ...sentence, tree: { tokens, words }, frame: frameOf(words, propositions) };
}

/** A sentence counts as right if its arcs are. Lemmas and markers, which this network cannot give, are forgiven. */
async function propositionsOnCogs(data: string) {
  const [training, dev, test] = ["train", "dev", "gen-sample"].map((name) =>
    readRoleCorpus(join(data, `cogs/${name}.tsv`)).filter(({ entry }) => !entry).map(withTree)
  );
  const model = await trainRoleModel(training, { epochs: COGS_EPOCHS });
  const arcs = (frame: Frame) => JSON.stringify(propositionsOf(frame).map(({ at, args }) => [at, args]));
  const share = (corpus: Corpus) =>
    (100 * corpus.filter(({ words, frame }) => arcs(model.predict(words).frame) === arcs(frame)).length /
      corpus.length).toFixed(1);
  const isStructural = ({ group }: LabelledSentence) => STRUCTURAL_CASES.includes(group!);
  console.log(
    `The proposition network on COGS: ${share(dev)} on dev, ${
      share(test.filter((one) => !isStructural(one)))
    } on ` +
      `lexical cases, ${share(test.filter(isStructural))} on structural ones`,
  );
}

const PARTS = { own: ownNetwork, crfsuite, binding: bindingOnPropositions, cogs: propositionsOnCogs };

const benchmark: Benchmark = {
  operands: "PUBLIC_DATA [own|crfsuite|binding|cogs] [VECTORS]",
  description: "The proposition network on propbank/, beside CRFsuite and the binding network, and on cogs/",
  async run([data, only, vectors]) {
    for (const [name, part] of Object.entries(PARTS)) {
      if ((only ?? name) === name) await part(resolve(data), vectors && resolve(vectors));
    }
  },
};

export default benchmark;
