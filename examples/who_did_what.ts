// The role study's two questions, put to a proposition network: at which word is the Agent decided, and are passives
// harder? It learns from made-up sentences in which passives are as rare as they are in real text. Given a model and a
// file of propositions to score it on, the script asks that model instead.
//
//   deno run -A examples/who_did_what.ts [SEED [MODEL PROPOSITIONS]]
import {
  createRoleLearner,
  heatMapSvg,
  type LabelledSentence,
  loadRoleModel,
  parseRoleCorpus,
  Random,
  readRoleCorpus,
  type RoleModel,
} from "../mod.ts";

const [seed, modelFile, testFile] = [Number(Deno.args[0] ?? 1), ...Deno.args.slice(1)] as const;
const [PASSIVES, EPOCHS] = [0.1, 10];

// A word is its form, part of speech, head and relation, and then its role for each predicate. ARG0 is the Agent.
const SHAPES = {
  active: "the DET 2 det _|N NOUN 3 nsubj ARG0|V VERB 0 root V|the DET 5 det _|N NOUN 3 obj ARG1",
  control: "the DET 2 det _ _|N NOUN 3 nsubj ARG0 ARG0|wanted VERB 0 root V _|to PART 5 mark _ _|" +
    "help VERB 3 xcomp ARG1 V|the DET 7 det _ _|N NOUN 5 obj _ ARG1",
  passive: "the DET 2 det _|N NOUN 4 nsubj:pass ARG1|was AUX 4 aux:pass _|V VERB 0 root V|by ADP 7 case _|" +
    "the DET 7 det _|N NOUN 4 obl ARG0",
  reduced:
    "the DET 2 det _ _|N NOUN 7 nsubj ARG1 ARG0|V VERB 2 acl V _|by ADP 6 case _ _|the DET 6 det _ _|" +
    "N NOUN 3 obl ARG0 _|laughed VERB 0 root _ V",
};
const WORDS: Record<string, string[]> = {
  N: ["girl", "boy", "teacher", "driver", "nurse", "farmer", "judge", "pilot"],
  V: ["pushed", "called", "thanked", "followed", "attacked"],
};
const random = new Random(seed);
const pick = <Item>(items: Item[]) => items[random.below(items.length)];

function corpus(count: number, passives: number): LabelledSentence[] {
  const sentences = Array.from({ length: count }, (_, at) => {
    const shapes = at < count * passives ? ["passive", "reduced"] as const : ["active", "control"] as const;
    return SHAPES[shapes[at % 2]].split("|").map((word, at) => {
      const [kind, upos, head, relation, ...roles] = word.split(" ");
      const form = pick(WORDS[kind] ?? [kind]);
      const sense = upos === "VERB" ? `${form}.01` : "_";
      return [at + 1, form, form, upos, "_", "_", head, relation, "_", "_", sense, ...roles].join("\t");
    }).join("\n");
  });
  return parseRoleCorpus(sentences.join("\n\n"));
}

/** The percentages of ARG0s and ARG1s that a model finds: of active verbs, and of those with "was" or "by" below them. */
function found(model: RoleModel, sentences: LabelledSentence[]): string {
  const hits: boolean[][] = [[], []];
  for (const { words, tree, frame } of sentences) {
    const answer = model.predict(words).frame;
    for (const verb of frame.filter(({ head }) => tree!.words[head!].upos === "VERB")) {
      const given = answer.find(({ head }) => head === verb.head)?.frame ?? [];
      const core = verb.frame?.filter(({ role }) => role === "ARG0" || role === "ARG1") ?? [];
      const isPassive = core.some(({ role, filler }) => role === "ARG0" && filler.startsWith("by ")) ||
        tree!.words.some(({ head, relation }) => head === verb.head! + 1 && relation === "aux:pass");
      hits[+isPassive].push(
        ...core.map((one) => given.some(({ head, role }) => head === one.head && role === one.role)),
      );
    }
  }
  const [active, passive] = hits.map((own) => Math.round(100 * own.filter(Boolean).length / own.length));
  return `${active}% of active verbs' arguments, ${passive}% of passive ones'`;
}

function learn(): RoleModel {
  const learner = createRoleLearner(corpus(200, PASSIVES), { seed, hidden: 16, rate: 0.01 }, EPOCHS);
  const test = corpus(100, 0.5);
  for (let epoch = 1; epoch <= EPOCHS; epoch++) {
    learner.trainEpoch();
    console.log(`Epoch ${epoch}: ${found(learner.model(), test)}`);
  }
  return learner.model();
}
const model = modelFile ? loadRoleModel(modelFile) : learn();
if (testFile) console.log(`It finds ${found(model, readRoleCorpus(testFile))}`);

// The network reads from both ends at once, so it is shown ever longer beginnings of a sentence.
const SHOWN = "the girl pushed by the boy laughed".split(" ");
const QUESTIONS = ["girl = ARG0", "girl = ARG1", "boy = ARG0"];
const beliefs = QUESTIONS.map((): number[] => []);
for (const last of SHOWN.keys()) {
  const heard = SHOWN.slice(0, last + 1);
  const roles = model.predict(heard).frame.find(({ head }) => head === 2)?.frame ?? [];
  const sure = new Map(roles.map(({ head, role, confidence }) => [`${SHOWN[head!]} = ${role}`, confidence]));
  QUESTIONS.forEach((question, row) => beliefs[row].push(sure.get(question) ?? 0));
  console.log(`${heard.join(" ").padEnd(36)}${[...sure.keys()].join(", ")}`.trim());
}
const labels = { title: 'The roles of "pushed", after each word', rows: QUESTIONS, columns: SHOWN, full: 1 };
Deno.writeTextFileSync("who_did_what.svg", await heatMapSvg(beliefs, labels));
console.log("Wrote who_did_what.svg");
