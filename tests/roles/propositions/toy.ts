// A toy proposition bank, with passives, control, relative clauses, a contraction and a verb with two senses.
import { parseRoleCorpus, trainRoleModel } from "../../../core.ts";
import { Random } from "../../../nets/random.ts";
import type { RoleModel } from "../../../roles/role_model.ts";

const PEOPLE = "editor waitress sailor farmer poet judge nurse pilot".split(" ");
const THINGS = "parcel letter basket ladder kettle".split(" ");
/** Each with its past, its participle and its objects. */
const VERBS: [string, string, string, string[]][] = [
  ["send", "sent", "sent", THINGS],
  ["steal", "stole", "stolen", THINGS],
  ["paint", "painted", "painted", THINGS],
  ["thank", "thanked", "thanked", PEOPLE],
  ["call", "called", "called", ["poet", "meeting"]],
];

interface Word {
  form: string;
  lemma: string;
  upos: string;
  relation: string;
  head?: Word;
  sense?: string;
  args: Map<Word, string>;
}

function sentence(random: Random): Word[] {
  const pick = <Item>(items: Item[]) => items[random.below(items.length)];
  const word = (form: string, upos: string, relation: string, head?: Word, lemma = form): Word => (
    { form, lemma, upos, relation, head, args: new Map() }
  );
  const phrase = (nouns: string[], relation: string, head: Word) => {
    const noun = word(pick(nouns), "NOUN", relation, head);
    return [word("the", "DET", "det", noun), noun];
  };
  const [lemma, past, participle, objects] = pick(VERBS);
  const shape = pick(["active", "passive", "control", "relative", "denial"]);
  const verb = word({ passive: participle, control: lemma, denial: lemma }[shape] ?? past, "VERB", "root");
  const [agent, theme] = [phrase(PEOPLE, "nsubj", verb), phrase(objects, "obj", verb)];
  Object.assign(verb, { lemma, sense: `${lemma}.0${theme[1].form === "meeting" ? 2 : 1}` });
  verb.args.set(agent[1], "ARG0").set(theme[1], "ARG1");
  const outer = (form: string, lemma: string) => {
    const root = agent[1].head = { ...word(form, "VERB", "root", undefined, lemma), sense: `${lemma}.01` };
    root.args.set(agent[1], "ARG0");
    return root;
  };
  const time = [];
  if (random.below(3) === 0) {
    const day = word(pick(["Friday", "Monday"]), "PROPN", "obl", verb);
    verb.args.set(day, "ARGM-TMP");
    time.push(word("on", "ADP", "case", day), day);
  }
  if (shape === "passive") {
    [agent[1].relation, theme[1].relation] = ["obl:agent", "nsubj:pass"];
    const [was, by] = [word("was", "AUX", "aux:pass", verb, "be"), word("by", "ADP", "case", agent[1])];
    return [...theme, was, verb, by, ...agent, ...time];
  }
  if (shape === "control") {
    const root = outer("promised", "promise");
    root.args.set(Object.assign(verb, { head: root, relation: "xcomp" }), "ARG2");
    return [...agent, root, word("to", "PART", "mark", verb), verb, ...theme, ...time];
  }
  if (shape === "relative") {
    const [root, who] = [outer("laughed", "laugh"), word("who", "PRON", "nsubj", verb)];
    Object.assign(verb, { head: agent[1], relation: "acl:relcl" }).args.set(who, "R-ARG0");
    return [...agent, who, verb, ...theme, ...time, root];
  }
  const denial = shape === "denial"
    ? [word("will", "AUX", "aux", verb), word("not", "PART", "advmod", verb)]
    : [];
  if (shape === "denial") verb.args.set(denial[1], "ARGM-NEG");
  return [...agent, ...denial, verb, ...theme, ...time];
}

/** The three layouts, by what stands between a word's form and the columns of its roles. */
export const LAYOUTS = {
  english: (
    lemma: string,
    upos: string,
    head: number,
    relation: string,
    sense?: string,
  ) => [lemma, upos, "_", "_", head, relation, "_", "_", sense ?? "_"],
  others: (
    lemma: string,
    upos: string,
    head: number,
    relation: string,
    sense?: string,
  ) => [lemma, upos, "_", "_", head, relation, sense ? "Y" : "_", sense ?? "_"],
  conll2009: (
    lemma: string,
    upos: string,
    head: number,
    relation: string,
    sense?: string,
  ) => [lemma, "_", upos, "_", "_", "_", head, "_", relation, "_", sense ? "Y" : "_", sense ?? "_"],
};

/** A file with the sentences from `first` on. They are the same each time. */
export function toyFile(count: number, first = 0, layout: keyof typeof LAYOUTS = "english"): string {
  return Array.from({ length: count }, (_, at) => {
    const words = sentence(new Random(1, first + at));
    const root = words.find(({ head }) => !head);
    words.push({ form: ".", lemma: ".", upos: "PUNCT", relation: "punct", head: root, args: new Map() });
    words[0].form = "The";
    const predicates = words.filter(({ sense }) => sense);
    const rows = words.flatMap((word, at) => {
      const { form, lemma, upos, head, relation, sense } = word;
      const roles = predicates.map((one) =>
        one.args.get(word) ?? (one === word && layout === "english" ? "V" : "_")
      );
      const row = [
        at + 1,
        form,
        ...LAYOUTS[layout](lemma, upos, words.indexOf(head!) + 1, relation, sense),
        ...roles,
      ];
      const isContracted = form === "will" && layout !== "conll2009";
      return isContracted ? [[`${at + 1}-${at + 2}`, "won't", ...Array(8).fill("_")], row] : [row];
    });
    const text = words.map(({ form }) => form).join(" ").replace("will not", "won't").replace(" .", ".");
    return `${layout === "conll2009" ? "" : `# text = ${text}\n`}${
      rows.map((row) => `${row.join("\t")}\n`).join("")
    }\n`;
  }).join("");
}

/** Settings that train in about a second. */
export const QUICK = { hidden: 16, epochs: 6, rate: 0.02 };

let trained: Promise<RoleModel> | undefined;

/** A network that has learned the first 150 sentences. */
export function toyModel(): Promise<RoleModel> {
  return trained ??= trainRoleModel(parseRoleCorpus(toyFile(150)), QUICK);
}
