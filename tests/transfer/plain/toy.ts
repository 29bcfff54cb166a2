// An invented pair of languages. The second puts its verb last and its adjectives after the noun, and has no articles.
import { Random } from "../../../nets/random.ts";
import type { PlainPair } from "../../../transfer/plain/corpus.ts";
import { trainPlainModel } from "../../../models/kinds/plain.ts";
import type { PlainModel } from "../../../transfer/plain/translator.ts";

const wordsOf = (list: string) => list.split(" ").map((entry) => entry.split(":"));
const NOUNS = wordsOf(
  "dog:Kuri:犬 teacher:Malimo:先生 child:Toto:子供 horse:Farasu:馬 farmer:Kulima:農家 bird:Dege:鳥",
);
const VERBS = wordsOf("sees:onaka:見る follows:fuata:追う calls:itwa:呼ぶ feeds:lishe:養う");
const ADJECTIVES = wordsOf("small:dogo:小さい old:zeeni:古い happy:furahi:嬉しい");

/** Distinct pairs, the same ones each time. `unspaced` writes the second language in a script without spaces. */
export function toyPairs(count: number, unspaced = false): PlainPair[] {
  const random = new Random(1);
  const pick = (words: string[][]) => {
    const [source, ...targets] = words[random.below(words.length)];
    return { source, target: targets[+unspaced] };
  };
  const join = (...words: string[]) => words.join(unspaced ? "" : " ");
  const phrase = (): PlainPair => {
    const [noun, adjective, kind] = [pick(NOUNS), pick(ADJECTIVES), random.below(10)];
    const copied = [
      "{user}",
      "%s",
      `Pat${"aeiou"[random.below(5)]}${"klmnprstv"[random.below(9)]}${"aeiou"[random.below(5)]}`,
    ][kind];
    if (copied) return { source: copied, target: copied };
    if (kind < 6) {
      return {
        source: `the ${adjective.source} ${noun.source}`,
        target: join(noun.target, adjective.target),
      };
    }
    return { source: `the ${noun.source}`, target: noun.target };
  };
  const pairs = new Map<string, string>();
  while (pairs.size < count) {
    const [subject, verb, object, number] = [phrase(), pick(VERBS), phrase(), random.below(1000)];
    const [mark, own] = random.below(4) === 0 ? ["?", "\u00a0?"] : [".", "."];
    const times = number < 200
      ? { source: ` ${number} times`, target: [unspaced ? "回" : "mara", `${number}`] }
      : { source: "", target: [] };
    const source = `${subject.source} ${verb.source} ${object.source}${times.source}${mark}`;
    const ending = unspaced ? (mark === "?" ? "？" : "。") : own;
    pairs.set(
      source[0].toUpperCase() + source.slice(1),
      join(subject.target, object.target, ...times.target, verb.target) + ending,
    );
  }
  return [...pairs].map(([source, target]) => ({ source, target }));
}

/** Settings that train in a fraction of a second. */
export const QUICK = { hidden: 18, rate: 0.02, epochs: 4 };

let trained: Promise<PlainModel> | undefined;

/** A translator trained on the first 200 pairs. */
export function toyModel(): Promise<PlainModel> {
  return trained ??= trainPlainModel(toyPairs(200), QUICK);
}
