// Small corpora made by rule, for the tests of the binding network.
import { Random } from "../../nets/random.ts";
import { parseRoleCorpus } from "../../roles/formats/corpus.ts";

const CITIES = ["Oslo", "New York", "Köln", "Rio de Janeiro", "Lima", "Cape Town", "Paris", "San José"];
const DAYS = ["Monday", "tomorrow", "next Friday", "today"];

function picker(seed: number) {
  const random = new Random(seed);
  return <T>(items: readonly T[]) => items[random.below(items.length)];
}

/** A table of requests, each with an intent and fillers of one or more words. */
export function travelTable(count: number, seed = 1) {
  const pick = picker(seed);
  return Array.from({ length: count }, () => {
    const from = pick(CITIES);
    const [to, day] = [pick(CITIES.filter((city) => city !== from)), pick(DAYS)];
    return pick([
      `Fly from ${from} to ${to}.\tAction=book from=${from} to=${to}\n`,
      `I need a seat to ${to} from ${from} ${day}\tAction=book to=${to} from=${from} day=${day}\n`,
      `Will it rain in ${to} ${day}?\tAction=weather city=${to} day=${day}\n`,
      `What is the weather like in ${to}?\tAction=weather city=${to}\n`,
    ]);
  }).join("");
}

/** A phrase or clause, and its logical form. */
export type Pair = [text: string, form: string];

const NOUNS = ["cat", "dog", "girl", "box", "hill", "baker", "cake", "tree", "boat", "mouse"];

/** Makes sentences in the notation of COGS. */
export function formMaker(seed: number) {
  const pick = picker(seed);
  const phrase = (depth = 0, noun = pick(NOUNS)): Pair => {
    const [text, form] = pick([[`a ${noun}`, noun], [`the ${noun}`, `* ${noun}`]]);
    if (depth === 0) return [text, form];
    const [preposition, inner] = [pick(["on", "near"]), phrase(depth - 1)];
    return [`${text} ${preposition} ${inner[0]}`, `${form} ( nmod . ${preposition} = ${inner[1]} )`];
  };
  const transitive = ([s, subject]: Pair, [o, object]: Pair): Pair => {
    const [past, verb] = pick([["saw", "see"], ["pushed", "push"], ["painted", "paint"]]);
    return [`${s} ${past} ${o}`, `${verb} ( agent = ${subject} , theme = ${object} )`];
  };
  const control = ([s, subject]: Pair, verb = pick(["sleep", "run", "sing"])): Pair => [
    `${s} wanted to ${verb}`,
    `want ( agent = ${subject} , xcomp = ${verb} ( agent = ${subject} ) )`,
  ];
  const embed = (clause: Pair, depth: number): Pair => {
    if (depth === 0) return clause;
    const [[s, subject], [text, form]] = [phrase(), embed(clause, depth - 1)];
    return [`${s} said that ${text}`, `say ( agent = ${subject} , ccomp = ${form} )`];
  };
  return { pick, phrase, transitive, control, embed };
}

/** Rows in which no noun occurs twice, only objects have modifiers, and nothing nests more than twice. */
export function shallowForms(count: number) {
  const { pick, phrase, transitive, control, embed } = formMaker(1);
  const rows = ["yak\tLAMBDA a . yak ( a )", "cat\tLAMBDA a . cat ( a )", "dog\tLAMBDA a . dog ( a )"];
  while (rows.length < count) {
    const clause = pick([1, 2, 3]) === 1 ? control(phrase()) : transitive(phrase(), phrase(pick([0, 1, 2])));
    const [text, form] = embed(clause, pick([0, 0, 1, 2]));
    const nouns = text.split(" ").filter((word) => NOUNS.includes(word));
    if (new Set(nouns).size === nouns.length) rows.push(`${text} .\t${form}`);
  }
  return parseRoleCorpus(rows.join("\n"));
}

/** A sentence with its logical form, and the place of the word for each filler, in the order of the form. */
export interface Placed {
  text: string;
  form: string;
  places: number[];
}

interface Term {
  filler: string;
  word: { text: string };
  args: [role: string, term: Term][];
}

/**
 * Makes sentences in which frames share fillers: by relative clauses, control and "and". So few `nouns` and verbs make
 * words come twice. A shared filler is written where its role is, and not where its word is.
 */
export function sharingMaker(seed: number, nouns = NOUNS) {
  const pick = picker(seed);
  const verbs = [["saw", "see"], ["pushed", "push"], ["froze", "freeze"], ["painted", "paint"]];
  const plain = (...texts: string[]) => texts.map((text) => ({ text }));
  type Part = [words: Term["word"][], term: Term];
  /** `gap` is the noun that a relative clause is about. */
  const clause = (depth: number, gap?: Term, most = 2): Part => {
    const [past, lemma] = pick(verbs);
    const missing = gap && pick(["agent", "theme"]);
    const deep = missing === "agent" ? "theme" : missing ? "agent" : pick(["agent", "theme"]);
    const [agents, themes] = ["agent", "theme"].map((role): Part[] =>
      role === missing ? [[[], gap!]] : [phrase(role === deep ? depth : 0)]
    );
    const isControl = pick([true, false, false]);
    if (isControl && !gap) { for (let more = pick([0, most - 1]); more > 0; more--) agents.push(phrase(0)); }
    const subject = agents.flatMap(([words], at) => [...at > 0 ? plain("and") : [], ...words]);
    const args = agents.map(([, term]): [string, Term] => ["agent", term]);
    const word = { text: isControl ? lemma : past };
    const verb: Term = { filler: lemma, word, args: [...args, ["theme", themes[0][1]]] };
    if (!isControl) return [[...subject, word, ...themes[0][0]], verb];
    const want: Term = { filler: "want", word: { text: "wanted" }, args: [...args, ["xcomp", verb]] };
    return [[...subject, want.word, ...plain("to"), word, ...themes[0][0]], want];
  };
  const phrase = (depth: number): Part => {
    const [article, word] = [pick(["a", "the"]), { text: pick(nouns) }];
    const noun: Term = { filler: `${article === "the" ? "* " : ""}${word.text}`, word, args: [] };
    if (depth === 0) return [[...plain(article), word], noun];
    const [words, verb] = clause(depth - 1, noun);
    return [[...plain(article), word, ...plain("that"), ...words], { ...noun, args: [["nmod", verb]] }];
  };
  /** Relative clauses nest to `depth`, and control may have `most` subjects. */
  return (depth: number, most?: number): Placed => {
    const [words, root] = clause(depth, undefined, most);
    const places: number[] = [];
    const written = ({ filler, word, args }: Term): string => {
      places.push(words.indexOf(word));
      const inner = args.map(([role, term]) => `${role} = ${written(term)}`).join(" , ");
      return inner ? `${filler} ( ${inner} )` : filler;
    };
    return { text: `${words.map(({ text }) => text).join(" ")} .`, form: written(root), places };
  };
}
