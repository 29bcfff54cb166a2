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
