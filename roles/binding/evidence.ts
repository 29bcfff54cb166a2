// Why the binding network gave each word its role, by leave-one-out: the sentence is read again without each piece of
// evidence, and what the role then loses against the runner-up is that piece's weight.
import { Inputs } from "./inputs.ts";
import { AND } from "./layout.ts";
import { type BindingModel, LEAST_CHANCE } from "./model.ts";
import { ALWAYS_SHOWN } from "./spelling.ts";
import { countTags, roleOf } from "./tags.ts";

const UNKNOWN_WORD = 0;

/** A role that a word may have. It is empty for a word outside every filler. */
export interface RoleChance {
  role: string;
  probability: number;
}

/** Something that the network was shown. */
export interface Evidence {
  /** Which word the word is, how it is spelled, its vector, the known fillers that it is part of, or another word of the sentence. */
  kind: "word" | "spelling" | "vector" | "gazetteer" | "context";
  /** The word that it is about. */
  at: number;
  /** How far the natural logarithm of the odds of the role against the runner-up falls without it. */
  weight: number;
}

/** Why one word got its role. */
export interface Reasons {
  chosen: RoleChance;
  runnerUp: RoleChance;
  /** The weightiest first, whether for or against. */
  evidence: Evidence[];
}

/** Gives the reasons for each word of a sentence. The model must have a role besides its intents. */
export function reasoner(model: BindingModel): (words: readonly string[]) => Reasons[] {
  const { roles, words: vocabulary } = model.inventory;
  const names = ["", ...roles.map((role) => role.replaceAll(AND, "+"))];
  const encoder = new Inputs(model.inventory, model.seal, model.vectors);
  const firstListed = encoder.size - countTags(roles.length);
  const isSpelling = (input: number) => input > vocabulary.length && input < firstListed;
  const without: Record<Evidence["kind"], (inputs: number[]) => number[]> = {
    word: ([, ...rest]) => [UNKNOWN_WORD, ...rest],
    spelling: (inputs) => inputs.filter((input, i) => i <= ALWAYS_SHOWN || !isSpelling(input)),
    vector: (inputs) => inputs.filter((input) => input >= 0),
    gazetteer: (inputs) => inputs.filter((input) => input < firstListed),
    context: () => [UNKNOWN_WORD],
  };
  return (words) => {
    const shown = encoder.encode(words);
    const read = (inputs: number[][]) => {
      const { tags, probabilities } = model.tagging(words, inputs);
      const chances = words.map((_, at) => {
        const byRole = names.map(() => 0);
        probabilities.row(at).forEach((chance, tag) => byRole[1 + roleOf(tag)] += chance);
        return byRole;
      });
      return { tags, chances };
    };
    const whole = read(shown);
    const trials = shown.flatMap((inputs, at) =>
      Object.entries(without).flatMap(([kind, leaveOut]) => {
        const fewer = leaveOut(inputs);
        if (fewer.join() === inputs.join()) return [];
        return { kind: kind as Evidence["kind"], at, chances: read(shown.with(at, fewer)).chances };
      })
    );
    return whole.chances.map((chances, word) => {
      const chosen = 1 + roleOf(whole.tags[word]);
      const [rival] = [...names.keys()].filter((role) => role !== chosen).sort((a, b) =>
        chances[b] - chances[a]
      );
      const logOdds = (chances: number[]) =>
        Math.log(Math.max(LEAST_CHANCE, chances[chosen]) / Math.max(LEAST_CHANCE, chances[rival]));
      const evidence = trials.filter(({ kind, at }) => (kind === "context") === (at !== word))
        .map(({ kind, at, chances: fewer }) => ({
          kind,
          at,
          weight: logOdds(chances) - logOdds(fewer[word]),
        }));
      return {
        chosen: { role: names[chosen], probability: chances[chosen] },
        runnerUp: { role: names[rival], probability: chances[rival] },
        evidence: evidence.sort((a, b) => Math.abs(b.weight) - Math.abs(a.weight)),
      };
    });
  };
}
